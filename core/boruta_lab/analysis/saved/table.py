"""A saved analysis's table, read as it was then, and how this release would read it instead."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace

from msgspec import json, structs

from boruta_lab.analysis.origin import Files, Origin, example_origin, read_files
from boruta_lab.analysis.saved import layout
from boruta_lab.analysis.saved.archive import SavedArchive, refusing_damage, require
from boruta_lab.analysis.saved.migrations import example_key, roles_of_version_1, ways_to_read
from boruta_lab.analysis.saved.roles import roles_from
from boruta_lab.data.dataset import Dataset, EarlierReading, TargetFile
from boruta_lab.data.names import counted, listed, quoted
from boruta_lab.data.options import ReadOptions
from boruta_lab.data.reading.sources import load
from boruta_lab.data.roles import Roles
from boruta_lab.errors import InputError

_GUESSES = {
    "sheet": "sheet",
    "skip_rows": "count of rows above the header",
    "header_rows": "count of header rows",
    "skip_footer": "count of rows below the data",
    "join_on": "key",
}


class OtherTableError(InputError):
    """The file is sound, but its table is not inside it and was not given."""


@dataclass(frozen=True, eq=False)
class SavedTable:
    record: layout.TableRecord
    version: int
    today: Dataset | str  # as this release reads it by itself, or why it refuses to
    origin: Origin  # with the saved cells if they can be had, and otherwise with today's
    has_saved_cells: bool = True

    def under_roles(self, record: layout.ProblemRecord) -> Origin:
        if not self.has_saved_cells:
            return Origin(self._as_earlier(record))
        roles = roles_from(record.roles, self.origin.dataset.table)
        if self.version == 1:
            roles = roles_of_version_1(roles, self.origin.dataset)
        origin = self.origin.with_roles(roles)
        require(origin.dataset.problem.names == record.features, "Its columns are not the table's.")
        return origin.unloaded()

    def differences(self, origin: Origin, record: layout.ProblemRecord) -> tuple[str, ...]:
        """For the user, where `origin` is as saved but a fresh upload would not be."""
        dataset = origin.dataset
        if dataset.earlier:
            return (dataset.earlier.difference,)
        same_cells = isinstance(self.today, Dataset) and self.today.table is dataset.table
        found = [] if same_cells or origin.example else self._in_reading(dataset.feature_names)
        if self.version == 1:
            found += _in_roles(dataset, roles_from(record.roles, dataset.table))
        opening = f"The analysis opens as it was saved. Uploaded again, {quoted(self.record.name)}"
        return (f"{opening} would now be read differently.", *found) if found else ()

    def _in_reading(self, features: tuple[str, ...]) -> list[str]:
        if isinstance(self.today, str):
            return [f"It is refused: {self.today}"]
        record, table, found = self.record, self.today.table, []
        if table.shape != (record.rows, record.columns):
            found.append(
                f"It has {counted(len(table), 'row')} × {counted(table.shape[1], 'column')}, "
                f"and had {record.rows:,} × {record.columns:,}."
            )
        if gone := [name for name in features if self.today.column_of(name) not in table.columns]:
            found.append(f"It has no column {listed(gone)}.")
        for name, what in _GUESSES.items():
            now, then = (getattr(each, name) for each in (self.today.reading.used, record.read_as))
            if now != then and None not in (now, then):
                now, then = (quoted(v) if isinstance(v, str) else v for v in (now, then))
                found.append(f"Its {what} is {now}, and was {then}.")
        if self.today.reading.format == "parquet":
            found.append("Its columns keep the types that the file stores.")
        done_then = self.origin.dataset.reading.notes if self.has_saved_cells else ()
        found += [note for note in self.today.reading.notes if note not in done_then]
        return found or ["Some of its cells have other values."]

    def _as_earlier(self, record: layout.ProblemRecord) -> Dataset:
        """Today's table, with the saved roles that still fit it, standing in for the saved one."""
        dataset = self.origin.dataset
        plain: dict[str, object] = dict(
            record.roles, positive=None, without_classes=[], window=None
        )
        saved = roles_from(plain, dataset.table)
        if len(dataset.table) == self.record.rows:  # the roles that point to a row still can
            with suppress(KeyError):
                saved = roles_from(record.roles, dataset.table)
        with suppress(InputError):
            dataset = dataset.with_target(saved.target)
            kept = {name: role for name, role in saved.by_column().items() if role != "target"}
            choices = replace(dataset.choices.after(saved, saved), by_column=kept)
            roles = choices.applied(dataset.roles, dataset.table.columns)
            dataset = dataset.with_roles(
                replace(roles, window=saved.window, date_parts=saved.date_parts)
            )
        difference = (
            f"These are the saved verdicts, from when {quoted(self.record.name)} was read "
            f"differently. {' '.join(self._in_reading(record.features))}"
        )
        files = tuple(structs.replace(file, inside=False) for file in self.record.files)
        table = structs.replace(self.record, files=files)
        records = (json.encode(each).decode() for each in (table, record.roles))
        return replace(dataset, earlier=EarlierReading(difference, record.features, *records))


def _in_roles(dataset: Dataset, as_written: Roles) -> list[str]:
    """What is guessed or found now, and was not then."""
    roles = dataset.roles
    guessed = dataset.guessed_roles(roles.target)
    found = [
        f"{quoted(name)} is left out ({why})."
        for name, why in guessed.left_out
        if name in dataset.feature_names and why == "identifier"
    ]
    if guessed.time and not roles.time:
        found.append(f"{quoted(guessed.time)} is the follow-up time of an event, and no feature.")
    if roles.window and as_written.window != roles.window and dataset.reading.used.day_first:
        found.append(f"The window on {quoted(roles.window[0])} is read day first, like its dates.")
    if roles.rows == "independent":
        with suppress(InputError):
            problem = dataset.with_roles(replace(roles, rows="auto")).problem
            if problem.structure:
                found.append(
                    f"Its rows are not independent: it has {problem.structure.description}, so "
                    "the saved verdicts may confirm noise."
                )
    return found


def saved_table(archive: SavedArchive, given: Files) -> SavedTable:
    record, version = archive.manifest.table, archive.manifest.version
    with refusing_damage():
        if record.example is not None:
            origin = example_origin(example_key(record.example, version), record.recipe)
            return SavedTable(record, version, origin.dataset, origin)
        require(len(record.files) in (1, 2), "It names no table.")
        if all(file.inside for file in record.files):
            inside = tuple(
                (file.name, archive.member(layout.data_member(position)))
                for position, file in enumerate(record.files)
            )
            if _are_the_files(inside, record) and (table := _read(inside, record, version)):
                return table
            raise InputError("Its table is not the one that was saved.")
    if len(given) >= len(record.files):
        # Two files that are uploaded together come in either order.
        for files in dict.fromkeys(each[: len(record.files)] for each in (given, given[::-1])):
            if table := _read(files, record, version):
                return table
    raise OtherTableError(
        f"This analysis belongs to {'another' if given else 'a'} table that is not inside it: "
        f"{listed(file.name for file in record.files)}, with {counted(record.rows, 'row')} × "
        f"{counted(record.columns, 'column')}. Give that table, with its cells unchanged."
    )


def table_names(content: bytes) -> str:
    return listed(file.name for file in SavedArchive(content).manifest.table.files)


def _are_the_files(files: Files, record: layout.TableRecord) -> bool:
    sums = [hashlib.sha256(load(source)).hexdigest() for _, source in files]
    return sums == [file.sha256 for file in record.files]


def _read(files: Files, record: layout.TableRecord, version: int) -> SavedTable | None:
    """None unless these are the saved cells, or the very bytes that once gave them."""
    today = _attempt(files, record.options)
    readable: list[Dataset] = []
    for options in dict.fromkeys(ways_to_read(record, version)):
        dataset = today if options == record.options else _attempt(files, options)
        if isinstance(dataset, Dataset):
            readable.append(dataset)
            masks_more = version == 1 and dataset.reading.special_codes
            if not masks_more and layout.table_digest(dataset.table) == record.digest:
                return SavedTable(record, version, today, Origin(dataset))
    if not _are_the_files(files, record):
        return None
    # Two files that cannot be joined any more are still worth their first.
    alone = record.options.without_target_file()
    stand_in = readable[0] if readable else read_files(files[:1], alone)
    second = TargetFile(*files[1]) if files[1:] else None
    return SavedTable(record, version, today, Origin(replace(stand_in, target_file=second)), False)


def _attempt(files: Files, options: ReadOptions) -> Dataset | str:
    try:
        return read_files(files, options)
    except InputError as error:
        return str(error)
