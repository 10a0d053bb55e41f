"""Turn a saved file back into a table, settings, runs and choices. No forest is grown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import TypeVar

import numpy as np

from boruta_lab.analysis.analysis import versions
from boruta_lab.analysis.final_list import Choices, Cut
from boruta_lab.analysis.history import LONGEST_NAME, MOST_RUNS, Run, run_of
from boruta_lab.analysis.origin import Files, Origin
from boruta_lab.analysis.precedent import Precedent
from boruta_lab.analysis.result import Result
from boruta_lab.analysis.saved import layout
from boruta_lab.analysis.saved.archive import SavedArchive, refusing_damage, require
from boruta_lab.analysis.saved.migrations import settings_of
from boruta_lab.analysis.saved.roles import roles_without_cells
from boruta_lab.analysis.saved.studies import SavedStudies, study_from
from boruta_lab.analysis.saved.table import saved_table
from boruta_lab.data.names import counted, quoted
from boruta_lab.selection.evidence import Evidence, Round
from boruta_lab.selection.rules import judge
from boruta_lab.selection.settings import MAX_ROUNDS, Settings
from boruta_lab.studies.kept_rounds import MOST_SELECTIONS, Kept

T = TypeVar("T")

_MOST_SPARE_SHADOWS = 16  # a narrow table has more shadows than columns
_MOST_RECORDS = MOST_RUNS + 1


@dataclass(frozen=True, eq=False)
class Opened:
    origin: Origin
    settings: Settings
    runs: tuple[Run, ...]
    choices: Choices
    cut: Cut
    studies: SavedStudies
    notes: tuple[str, ...]

    @property
    def shown(self) -> Run | None:
        """The run that was on screen."""
        return next((run for run in self.runs if run.key == (self.origin.key, self.settings)), None)


def open_saved(content: bytes, files: Files = ()) -> Opened:
    """`files` are the table and any target file, for an analysis saved without them."""
    archive = SavedArchive(content)
    manifest = archive.manifest
    with refusing_damage():
        lists = (manifest.problems, manifest.runs, manifest.studies)
        require(max(map(len, lists)) <= _MOST_RECORDS, "It holds too many runs.")
        rounds = max(len(manifest.evidence) - _MOST_RECORDS, len(manifest.selections))
        require(rounds <= MOST_SELECTIONS, "It holds too many runs.")
        require(manifest.problems, "It names no target.")
        require(manifest.cut.size is None or manifest.cut.size > 0, "Its list has no size.")
        settings = settings_of(manifest.settings)
        evidence = [_evidence(archive, position) for position in range(len(manifest.evidence))]
    table = saved_table(archive, files)
    with refusing_damage():
        origins = [table.under_roles(record) for record in manifest.problems]
        notes = table.differences(origins[0], manifest.problems[0])
        runs = [_run(manifest, record, evidence, origins) for record in manifest.runs]
        saved_codes = [
            archive.array(layout.verdicts_member(position), layout.SMALL, len(run.code))
            for position, run in enumerate(runs)
        ]
        studies = _studies(manifest, evidence, origins[0])
    changed = sum((run.code != code).any() for run, code in zip(runs, saved_codes, strict=True))
    notes = (*_notes(manifest, changed), *notes)
    return Opened(origins[0], settings, tuple(runs), manifest.choices, manifest.cut, studies, notes)


def saved_precedent(content: bytes) -> Precedent:
    """What a saved analysis can pass on to another file, with or without its own data."""
    archive = SavedArchive(content)
    manifest = archive.manifest
    with refusing_damage():
        problem, settings = _item(manifest.problems, 0), settings_of(manifest.settings)
        verdicts = None
        for run in manifest.runs:
            if (
                run.settings == manifest.settings
                and not _item(manifest.evidence, run.evidence).problem
            ):
                verdicts = judge(_evidence(archive, run.evidence).first(run.rounds), settings.rule)
        roles, unknown = roles_without_cells(problem.roles)
    if unknown and all(file.inside for file in manifest.table.files):
        roles, unknown = open_saved(content).origin.dataset.roles, ()
    table = manifest.table
    lists = manifest.choices, manifest.cut, verdicts
    return Precedent(table.name, table.options, roles, problem.features, settings, *lists, unknown)


def _studies(
    manifest: layout.Manifest, evidence: Sequence[Evidence], origin: Origin
) -> SavedStudies:
    if origin.dataset.error:  # they are of a table that is read differently now
        return SavedStudies()
    selections = []
    for record in manifest.selections:
        settings, rounds = settings_of(record.settings), _item(evidence, record.evidence)
        require(manifest.evidence[record.evidence].problem == 0, "A study has another's rounds.")
        _check_rounds(rounds, settings)
        selections.append(Kept(record.rows, settings, rounds, record.seconds))
    return SavedStudies(
        [study_from(each, origin.dataset.problem) for each in manifest.studies], selections
    )


def _check_rounds(evidence: Evidence, settings: Settings) -> None:
    require((evidence.alone is not None) == settings.forest.score_alone, "A run lacks its scores.")
    if not settings.rule.drops_columns:
        whole = replace(evidence)  # a copy, so that its arrays are not kept
        require(
            not (np.isnan(whole.real).any() or np.isnan(whole.shadow).any()),
            "A round is incomplete.",
        )


def _notes(manifest: layout.Manifest, changed_runs: int) -> tuple[str, ...]:
    notes = []
    if (writer := manifest.written_by.get("boruta-lab")) != versions()["boruta-lab"]:
        notes.append(f"Version {quoted(writer)} saved this: a new run may grow other forests.")
    if changed_runs:
        notes.append(
            f"This version's rule gives other verdicts than were saved in "
            f"{counted(changed_runs, 'run')}."
        )
    return tuple(notes)


def _evidence(archive: SavedArchive, position: int) -> Evidence:
    record = archive.manifest.evidence[position]
    names = _item(archive.manifest.problems, record.problem).features
    n_rounds, n_columns, counts = len(record.shadows), len(names), record.shadows
    require(1 <= n_rounds <= MAX_ROUNDS and n_columns, "It has too few or too many rounds.")
    require(
        1 <= min(counts) <= max(counts) <= n_columns + _MOST_SPARE_SHADOWS, "Shadows are amiss."
    )
    require(record.settled_after is None or record.settled_after > 0, "It ends before it starts.")
    require(1 <= record.rows <= archive.manifest.table.rows, "Its count of rows is wrong.")

    def part(name: str, kind: str, count: int) -> np.ndarray:
        return archive.array(layout.evidence_member(position, name), kind, count)

    real = part("real", record.number_type, n_rounds * n_columns).reshape(n_rounds, n_columns)
    shadow = part("shadow", record.number_type, sum(counts))
    shadow_of = part("shadow_of", layout.POSITIONS, sum(counts))
    kinds = part("kinds", layout.SMALL, n_columns) if record.has_kinds else None
    gone = np.isnan(real)
    numbers = np.isfinite(shadow).all() and not np.isinf(real).any()
    require(numbers and not gone[0].any() and (gone[1:] >= gone[:-1]).all(), "A number is amiss.")
    require(0 <= shadow_of.min() <= shadow_of.max() < n_columns, "A shadow has no column.")
    require(kinds is None or kinds.min() >= 0, "A column's kind is unknown.")
    ends = list(accumulate(counts))[:-1]
    of_shadows, alone = [shadow, shadow_of], None
    if record.has_alone:
        alone = part("alone", layout.SURPRISES, n_columns)
        of_shadows.append(part("shadow_alone", layout.SURPRISES, sum(counts)))
        require(np.isfinite(np.append(alone, of_shadows[-1])).all(), "A number is amiss.")
    rounds = map(Round, real, *(np.split(values, ends) for values in of_shadows))
    return Evidence(
        names, tuple(rounds), record.rows, record.notes, kinds, alone, record.settled_after
    )


def _run(
    manifest: layout.Manifest,
    record: layout.RunRecord,
    evidence: Sequence[Evidence],
    origins: Sequence[Origin],
) -> Run:
    settings = settings_of(record.settings)
    whole = _item(evidence, record.evidence)
    require(1 <= record.rounds <= min(len(whole), settings.max_iter), "A run lacks its rounds.")
    require(0 <= record.number < 10**9 and 0 <= record.seconds < 10**9, "A run is mislabelled.")
    result = Result(settings, replace(whole.first(record.rounds)), record.seconds)
    _check_rounds(result.evidence, settings)
    run = run_of(origins[manifest.evidence[record.evidence].problem], result)
    name = record.name[:LONGEST_NAME]
    return replace(
        run, number=record.number, name=name, pinned=record.pinned, stopped=record.stopped
    )


def _item(items: Sequence[T], position: int) -> T:
    require(0 <= position < len(items), "It points to a part that it lacks.")
    return items[position]
