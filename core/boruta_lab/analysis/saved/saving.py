"""Write an analysis as one file: a zip of JSON and plain arrays."""

import hashlib
import io
import zipfile
from collections.abc import Hashable, Sequence
from weakref import WeakKeyDictionary

import msgspec
import numpy as np

from boruta_lab.analysis.analysis import versions
from boruta_lab.analysis.final_list import Choices, Cut
from boruta_lab.analysis.history import Run
from boruta_lab.analysis.origin import Origin
from boruta_lab.analysis.saved import layout
from boruta_lab.analysis.saved.roles import roles_record
from boruta_lab.analysis.saved.studies import SavedStudies, study_record
from boruta_lab.data.dataset import Dataset
from boruta_lab.data.limits import unpacked_limit
from boruta_lab.data.names import quoted
from boruta_lab.data.reading.sources import load
from boruta_lab.errors import InputError
from boruta_lab.selection.evidence import Evidence
from boruta_lab.selection.settings import Settings

Members = dict[str, bytes]
_DIGESTS: WeakKeyDictionary[Hashable, tuple[str, list[str]]] = WeakKeyDictionary()


def data_fits(origin: Origin) -> bool:
    sizes = (len(s) if isinstance(s, bytes) else len(load(s)) for _, s in origin.files)
    return sum(sizes) <= 0.6 * layout.MOST_FILE_BYTES  # the rest is for the rounds


def saved_bytes(
    origin: Origin,
    settings: Settings,
    runs: Sequence[Run],
    choices: Choices,
    cut: Cut,
    studies: SavedStudies,
    with_data: bool,
) -> bytes:
    """`runs` are on the table of `origin`, under any roles."""
    members: Members = {}
    problems = {origin.key: _problem_record(origin.dataset, origin.dataset.feature_names)}
    for run in runs:
        if run.origin.key not in problems:
            problems[run.origin.key] = _problem_record(run.origin.dataset, run.evidence.names)
    longest = {_rounds_key(run): run for run in sorted(runs, key=lambda run: len(run.evidence))}
    rounds = [(run.evidence, list(problems).index(run.origin.key)) for run in longest.values()]
    rounds += [(kept.evidence, 0) for kept in studies.selections]
    manifest = layout.Manifest(
        format=layout.FORMAT,
        version=layout.VERSION,
        written_by=versions(),
        table=_table_record(origin, with_data, members),
        problems=tuple(problems.values()),
        settings=_parameters(settings),
        evidence=tuple(_evidence_record(*each, at, members) for at, each in enumerate(rounds)),
        runs=tuple(_run_record(run, list(longest).index(_rounds_key(run))) for run in runs),
        choices=dict(choices),
        cut=cut,
        studies=tuple(map(study_record, studies.finished)),
        selections=tuple(
            layout.SelectionRecord(
                kept.rows, _parameters(kept.settings), round(kept.seconds, 3), at
            )
            for at, kept in enumerate(studies.selections, len(longest))
        ),
    )
    for position, run in enumerate(runs):
        members[layout.verdicts_member(position)] = run.code.astype(layout.SMALL).tobytes()
    text = msgspec.json.format(msgspec.json.encode(manifest), indent=1)
    return _packed({layout.MANIFEST: text, **members})


def _rounds_key(run: Run) -> Hashable:
    return run.origin.key, run.settings.evidence_key


def _problem_record(dataset: Dataset, features: tuple[str, ...]) -> layout.ProblemRecord:
    if dataset.earlier:
        return layout.ProblemRecord(msgspec.json.decode(dataset.earlier.roles), features)
    return layout.ProblemRecord(roles_record(dataset.roles, dataset.table), features)


def _table_record(origin: Origin, with_data: bool, members: Members) -> layout.TableRecord:
    dataset = origin.dataset
    if not origin.files and origin.example is None:
        raise InputError("Only an analysis of a file or of a built-in example can be saved.")
    origin.check_unchanged()
    digest, sums = _digests(origin) if origin.files else (None, [])
    files = []
    for position, (name, source) in enumerate(origin.files):
        if with_data:
            members[layout.data_member(position)] = content = bytes(load(source))
        file_sum = hashlib.sha256(content).hexdigest() if with_data else sums[position]
        files.append(layout.FileRecord(name, file_sum, with_data))
    if dataset.earlier:
        record = msgspec.json.decode(dataset.earlier.table, type=layout.TableRecord)
        return msgspec.structs.replace(record, files=tuple(files))
    return layout.TableRecord(
        name=files[0].name if files else dataset.name,
        rows=len(dataset.table),
        columns=dataset.table.shape[1],
        example=origin.example,
        recipe=origin.recipe,
        files=tuple(files),
        digest=digest,
        options=dataset.options,
        read_as=dataset.reading.used,
    )


def _digests(origin: Origin) -> tuple[str, list[str]]:
    """Of the table and of each file. An autosave asks often, and a large table takes seconds."""
    if (reading := origin.dataset.reading) not in _DIGESTS:
        sums = [hashlib.sha256(load(source)).hexdigest() for _, source in origin.files]
        _DIGESTS[reading] = layout.table_digest(reading.table), sums
    return _DIGESTS[reading]


def _evidence_record(
    evidence: Evidence, problem: int, position: int, members: Members
) -> layout.EvidenceRecord:
    rounds = evidence.rounds
    record = layout.EvidenceRecord(
        problem=problem,
        rows=evidence.n_rows,
        notes=evidence.notes,
        number_type="<f4" if rounds[0].real.dtype == np.float32 else "<f8",
        shadows=tuple(len(played.shadow) for played in rounds),
        has_kinds=evidence.kinds is not None,
        has_alone=evidence.alone is not None,
        settled_after=evidence.settled_after,
    )
    types = {
        "real": record.number_type,
        "shadow": record.number_type,
        "shadow_of": layout.POSITIONS,
    }
    if evidence.alone is not None:
        types["shadow_alone"] = layout.SURPRISES
        alone = evidence.alone.astype(layout.SURPRISES)
        members[layout.evidence_member(position, "alone")] = alone.tobytes()
    for part, kind in types.items():
        values = np.concatenate([getattr(played, part) for played in rounds])
        members[layout.evidence_member(position, part)] = values.astype(kind).tobytes()
    if evidence.kinds is not None:
        kinds = evidence.kinds.astype(layout.SMALL)
        members[layout.evidence_member(position, "kinds")] = kinds.tobytes()
    return record


def _run_record(run: Run, evidence: int) -> layout.RunRecord:
    return layout.RunRecord(
        number=run.number,
        name=run.name,
        pinned=run.pinned,
        stopped=run.stopped,
        seconds=round(run.seconds, 3),
        settings=_parameters(run.settings),
        evidence=evidence,
        rounds=len(run.evidence),
    )


def _parameters(settings: Settings) -> layout.Parameters:
    """All of them, so that a default that changes later changes no saved run."""
    for name, value in settings.parameters.items():
        if not isinstance(value, str | int | float | None):
            raise InputError(f"Only a plain value of {name} can be saved, not {quoted(value)}.")
    return settings.parameters


def _packed(members: Members) -> bytes:
    """Never gives a file that opening would refuse."""
    size = sum(map(len, members.values()))
    for method in (zipfile.ZIP_DEFLATED, zipfile.ZIP_STORED):
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for name, content in members.items():
                archive.writestr(zipfile.ZipInfo(name), content, method, compresslevel=1)
        if size <= unpacked_limit(file.tell()):
            break
    if (
        file.tell() > layout.MOST_FILE_BYTES
        or size > layout.MOST_UNPACKED_BYTES
        or len(members[layout.MANIFEST]) > layout.MOST_MANIFEST_BYTES
    ):
        raise InputError("This is too large for one file: leave the data out, or delete some runs.")
    return file.getvalue()
