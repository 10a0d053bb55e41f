"""The current table with everything that was said or guessed about it."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from boruta_lab.arrays import Mask
from boruta_lab.caching import cached_property
from boruta_lab.data.arrays_in import named_frame
from boruta_lab.data.directions import Directions
from boruta_lab.data.duplicates import copy_labels
from boruta_lab.data.hints import giveaway_hint, giveaways, missing_code_hint
from boruta_lab.data.names import counted, find_name, listed, quoted
from boruta_lab.data.options import ReadOptions
from boruta_lab.data.problem import Problem
from boruta_lab.data.reading.causes import likely_causes
from boruta_lab.data.reading.cells import read_cells
from boruta_lab.data.reading.files import Reading, read_with_report
from boruta_lab.data.reading.missing_codes import likely_missing_codes, masked
from boruta_lab.data.reading.sources import stamps_of
from boruta_lab.data.role_choices import RoleChoices, changed_roles
from boruta_lab.data.roles import Roles, guess_roles, guess_target
from boruta_lab.data.table_problem import problem_from_table
from boruta_lab.data.weights import weight_note
from boruta_lab.errors import InputError

_WIDE = 500
_CHEAP_TO_COPY = 50_000_000


class TargetFile(NamedTuple):
    name: str
    source: bytes | Path


class EarlierReading(NamedTuple):
    """Saved runs are of a table that this release no longer makes of their file."""

    difference: str
    features: tuple[str, ...]
    table: str  # the saved records, as JSON, to be saved again as they are
    roles: str


@dataclass(frozen=True, eq=False)
class Dataset:
    """Each `with_` method returns a changed copy, or raises InputError and changes nothing."""

    name: str
    source: bytes | Path | None = field(repr=False)  # None for a built-in example
    options: ReadOptions
    reading: Reading = field(repr=False)
    roles: Roles
    truth: frozenset[str] | None = None  # the relevant columns, where they are known
    target_file: TargetFile | None = field(default=None, repr=False)
    choices: RoleChoices = field(default_factory=RoleChoices, repr=False)
    stamps: Hashable = field(default=(), repr=False)  # differ once a file on disk has changed
    earlier: EarlierReading | None = field(default=None, repr=False)  # any change ends it

    @property
    def table(self) -> pd.DataFrame:
        return self.reading.table

    @cached_property
    def problem(self) -> Problem:
        """Raises InputError where `error` is set."""
        if self.earlier:
            raise InputError(self.earlier.difference)
        table, target = self.table, self.roles.target
        if codes := self.reading.special_codes.get(target):
            table = masked(table, [target], codes)[0]
        try:
            problem = problem_from_table(table, self.roles, self.reading.used)
        except InputError as error:
            raise InputError(" ".join([str(error), *likely_causes(self.reading, target)])) from None
        if self.truth is None:
            return problem
        return replace(problem, truth=np.array([name in self.truth for name in problem.names]))

    @cached_property
    def error(self) -> str | None:
        """Why no selection can run yet: a file opens even if its guessed target is unusable."""
        try:
            _ = self.problem
        except InputError as error:
            return str(error)
        return None

    @property
    def needs_target(self) -> bool:
        """Nobody chose this target, and it will not do."""
        is_guess = self.choices.target != self.roles.target and not self.earlier
        return bool(is_guess and self.error and self.table.shape[1] > 1)

    @property
    def has_runs(self) -> bool:
        """Can verdicts be shown, new ones or those that were saved?"""
        return bool(self.earlier) or not self.error

    @property
    def feature_names(self) -> tuple[str, ...]:
        return self.earlier.features if self.earlier else self.problem.names

    @property
    def roles_in_force(self) -> dict[str, str]:
        """`roles.by_column()`, and a column that was found to name the groups."""
        found = None if self.error else self.problem.structure
        label = found.label_column if found else None
        if label is None or label in self.problem.names or label not in self.table.columns:
            return self.roles.by_column()
        return {label: "group"} | self.roles.by_column()

    @property
    def summary(self) -> str:
        problem, others = self.problem, len(self.roles_in_force) - 1
        rest = f" {counted(others, 'column')} {'has' if others == 1 else 'have'} another role."
        return (
            f"{counted(problem.n_columns, 'feature')} may explain {quoted(problem.target_name)} "
            f"({problem.kind.summary}), in {counted(problem.n_rows, 'row')}.{rest * bool(others)}"
        )

    @property
    def truth_mask(self) -> Mask | None:
        return None if self.truth is None else self.problem.truth

    @property
    def notes(self) -> tuple[str, ...]:
        """All that was done between the file and the Problem."""
        if self.earlier:
            return ()
        return (*self.reading.notes, *(() if self.error else self.problem.notes))

    @cached_property
    def missing_codes(self) -> dict[str, list[str]]:
        """Likely ones that are still values, but for those that are kept apart on purpose."""
        if self.source is None:
            return {}
        return likely_missing_codes(self.table, self.reading.special_codes)

    @cached_property
    def directions(self) -> Directions:
        return Directions(self.problem)

    @cached_property
    def giveaways(self) -> list[str]:
        return [] if self.error else giveaways(self.problem)

    @property
    def weight_note(self) -> str | None:
        weights = None if self.error else self.problem.weights
        return None if weights is None else weight_note(weights)

    def repeated_rows(self) -> pd.DataFrame:
        """Each copy of an earlier row and that row, both counted from 1 in `table`."""
        labels, places = copy_labels(self.problem), self.problem.features.index.to_numpy() + 1
        firsts = places[np.unique(labels, return_index=True)[1]][labels]
        copies = places != firsts
        return pd.DataFrame({"Row": places[copies], "Copy of row": firsts[copies]})

    @property
    def hints(self) -> list[str]:
        """What deserves a second look, in sentences. Nothing was changed for these."""
        hints = [missing_code_hint(code, names) for code, names in self.missing_codes.items()]
        return [*hints, giveaway_hint(self.giveaways)] if self.giveaways else hints

    def cells(self, wanted: Collection[str] | None = None) -> tuple[pd.DataFrame, list[str]]:
        """The table as its file spells it, and the names that the file gives its columns."""
        wanted = set(self.table.columns if wanted is None else wanted)
        if self.source is None:
            names = [name for name in self.table.columns if name in wanted]
            return self.table[names], names
        return read_cells(self.source, self.options, self.reading, wanted)

    def column_of(self, feature: str) -> str:
        """The column that a feature comes from: "day (month)" comes from "day"."""
        return feature if feature in self.table.columns else feature.rpartition(" (")[0]

    def find_column(self, name: str) -> str:
        try:
            return find_name(name, self.table.columns)
        except InputError as error:
            readings = filter(None, (self.reading, self.reading.target_reading))
            others = [s for each in readings for s in each.sheets if s != each.used.sheet]
            hint = f" It may be on another sheet: {listed(others)}." * bool(others)
            raise InputError(
                " ".join([f"{error}{hint}", *likely_causes(self.reading, name)])
            ) from None

    def guessed_roles(self, target: str, rows: str = "auto") -> Roles:
        if self.source is None:
            return Roles(target, rows=rows)
        roles = guess_roles(self.table, target, rows)
        extra = dict.fromkeys(self.reading.index_columns, "the file's index")
        extra |= dict.fromkeys(self.reading.joined, "from the target file")
        if (key := self.reading.used.join_on) in self.table.columns:
            extra[str(key)] = "identifier"
        taken = roles.by_column()
        extra = {name: why for name, why in extra.items() if name not in taken}
        return replace(roles, left_out=(*roles.left_out, *extra.items()))

    def role_changes(self) -> dict[str, list[str]]:
        """For each role, the columns that were given it against the guess."""
        guessed = self.guessed_roles(self.roles.target, self.roles.rows)
        changes: dict[str, list[str]] = {}
        kept = dict.fromkeys(self.roles.kept, "feature")
        for name, role in (changed_roles(guessed, self.roles) | kept).items():
            changes.setdefault(role, []).append(name)
        return changes

    def with_target(self, target: str) -> "Dataset":
        target = self.find_column(target)
        chosen = replace(self, choices=replace(self.choices, target=target), earlier=None)
        if target == self.roles.target:
            return chosen.checked()
        return replace(chosen._guessed_again(target, self.roles), truth=None).checked()

    def with_roles(self, roles: Roles) -> "Dataset":
        old, choices = self.roles, self.choices
        if (roles.target, roles.rows) != (old.target, old.rows):
            old = self.guessed_roles(roles.target, roles.rows)
            choices = RoleChoices(roles.target, {}, choices.by_target)
        return replace(self, roles=roles, choices=choices.after(old, roles), earlier=None).checked()

    def with_role(self, names: list[str], role: str) -> "Dataset":
        changed = self.with_roles(self.roles.assign(names, role))
        label = changed.problem.structure and changed.problem.structure.label_column
        if role == "feature" and label in names and label not in changed.roles.kept:
            return changed.with_roles(replace(changed.roles, kept=(*changed.roles.kept, label)))
        return changed

    def with_rows(self, rows: str) -> "Dataset":
        """Independent rows have no guessed group or time order either. Chosen ones stay."""
        return self._guessed_again(self.roles.target, replace(self.roles, rows=rows)).checked()

    def with_options(self, options: ReadOptions) -> "Dataset":
        return self._read_again(options, self.target_file)

    def with_target_file(
        self, target_file: TargetFile | None, options: ReadOptions | None = None
    ) -> "Dataset":
        """`options` may say how the two files are joined. Otherwise that is guessed afresh."""
        options = options or self.options.without_target_file()
        return self._read_again(options, target_file)

    def checked(self) -> "Dataset":
        if self.error:
            raise InputError(self.error)
        return self

    def _read_again(self, options: ReadOptions, target_file: TargetFile | None) -> "Dataset":
        if self.source is None:
            raise InputError("A built-in example has no file to read again.")
        fresh = open_dataset(self.source, self.name, options, target_file=target_file)
        choices = self.choices
        if target_file is not self.target_file:
            choices = replace(choices, target=None)
        same_cells = target_file == self.target_file and all(
            getattr(options, name) == getattr(self.options, name)
            for name in ("sheet", "transpose", "target_options")
        )
        targets = (choices.target, self.roles.target if same_cells else None, fresh.roles.target)
        target = next(name for name in targets if name in fresh.table.columns)
        fresh = replace(fresh, choices=choices)._guessed_again(str(target), self.roles)
        return fresh if self.error or fresh.needs_target or not same_cells else fresh.checked()

    def _guessed_again(self, target: str, old: Roles) -> "Dataset":
        """Guess afresh, then repeat the user's own choices wherever they apply."""
        columns = self.table.columns
        roles = replace(
            self.choices.applied(self.guessed_roles(target, old.rows), columns),
            window=old.window if old.window and old.window[0] in columns else None,
            date_parts=old.date_parts,
            kept=tuple(name for name in old.kept if name in columns),
        )
        return replace(self, roles=roles, earlier=None)


def open_dataset(
    source: bytes | Path,
    name: str,
    options: ReadOptions | None = None,
    target: str | None = None,
    target_file: TargetFile | None = None,
) -> Dataset:
    """An upload is passed as bytes. Only the command line may pass a Path."""
    options = options or ReadOptions()
    second = target_file.source if target_file else None
    stamps = stamps_of((source, second))
    reading = read_with_report(source, options, name, second)
    if reading.table.shape[1] > _WIDE and reading.table.size < _CHEAP_TO_COPY:
        # The parser keeps each column apart. A copy joins them, which speeds up every later step.
        reading = replace(reading, table=reading.table.copy())
    table = reading.table
    dataset = Dataset(name, source, options, reading, Roles(""), None, target_file, stamps=stamps)
    if target is not None:
        return dataset.with_target(target)
    guess = guess_target(table[list(reading.joined)] if reading.joined else table)
    return replace(dataset, roles=dataset.guessed_roles(guess))


def dataset_from_frame(
    frame: pd.DataFrame, name: str, target: str, truth: Any = None, task: str = "auto"
) -> Dataset:
    """Every column but the target is a feature. `truth` is a mask over them, or their names."""
    table = named_frame(frame)
    if truth is not None and np.asarray(truth).dtype == bool:
        truth = table.columns.drop(target)[np.asarray(truth)]
    known = None if truth is None else frozenset(truth)
    return Dataset(name, None, ReadOptions(), Reading(table), Roles(target, task), known).checked()
