"""One text column and the type it really has. Each distinct cell is looked at once."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
import pandas as pd

from boruta_lab.arrays import Array, Mask
from boruta_lab.caching import cached_property
from boruta_lab.data import dates
from boruta_lab.data.names import counted, quoted
from boruta_lab.data.numbers import Written, decimal_shown, parse_number
from boruta_lab.data.spellings import BLANKS, FALSE, GAPS, NO, TRUE, YES
from boruta_lab.errors import InputError

_SAMPLE = 60
_MOST_REMEMBERED = 50_000
_CODE = re.compile(r"0\d{2,}|\d{17,}")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00\x1a\u200b\ufeff]")
_EXCEL_TEXT = re.compile(r'="(.*)"')


@dataclass
class Habits:
    """How the whole file writes things, for the columns that do not show it themselves."""

    decimal: str | None = None
    day_first: bool | None = None
    decimal_is_given: bool = False
    day_first_is_given: bool = False
    point_is_usual: bool = True  # false where semicolons hint at a decimal comma
    missing: frozenset[str] = frozenset()
    missing_cells: Counter[str] = field(default_factory=Counter)  # for each of those codes
    notes: dict[str, list[str]] = field(default_factory=dict)  # what happened -> to which columns
    # The columns of a wide file share most of their cells, so each is parsed once.
    parse_number: Callable[[str], Written | None] = field(
        default_factory=lambda: lru_cache(_MOST_REMEMBERED)(parse_number)
    )
    _dates: dict[bool, dict[str, int]] = field(default_factory=lambda: {False: {}, True: {}})

    def parse_dates(self, cells: list[str], day_first: bool) -> Array:
        known = self._dates[day_first]
        if len(known) > _MOST_REMEMBERED:
            known.clear()
        if new := [cell for cell in cells if cell not in known]:
            known.update(
                zip(new, dates.parse_dates(new, day_first).view(np.int64).tolist(), strict=True)
            )
        return np.array([known[cell] for cell in cells], np.int64).view(dates.DATE_TYPE)

    def note(self, what: str, column: str) -> None:
        self.notes.setdefault(what, []).append(column)


class TextColumn:
    def __init__(self, column: pd.Series, habits: Habits, wanted: str | None = None) -> None:
        self.column, self.habits, self.wanted = column, habits, wanted
        self.name = quoted(column.name)
        self.codes, distinct = column.array.factorize()
        self.raw: list[str] = distinct.tolist()
        self.cells = [_tidy(cell) for cell in self.raw]
        self.lower = [cell.casefold() for cell in self.cells]
        self.known = np.array([c not in GAPS and c not in habits.missing for c in self.lower], bool)
        self.counts = np.bincount(self.codes + 1, minlength=len(self.cells) + 1)[1:]
        commonest = np.argsort(-self.counts * self.known, kind="stable")[: self.known.sum()]
        self.sample = [self.cells[at] for at in commonest[:_SAMPLE]]

    @cached_property
    def numbers(self) -> list[Written | None]:
        """Each distinct cell as a number. Empty where this is plainly no number column."""
        if self.wanted != "number":
            parsed = sum(self.habits.parse_number(cell) is not None for cell in self.sample)
            is_code = any(map(_CODE.fullmatch, self.sample)) and "".join(self.sample).isdigit()
            if self.wanted == "category" or not parsed or 2 * parsed < len(self.sample):
                return []
            if is_code and not self.wanted:
                self.habits.note("Kept as codes, for their leading zeros or length", self.name)
                return []
        pairs = zip(self.cells, self.known, strict=True)
        return [self.habits.parse_number(cell) if known else None for cell, known in pairs]

    @cached_property
    def has_dates(self) -> bool:
        found = sum(map(dates.looks_like_date, self.sample))
        if found and all(map(dates.looks_like_time, self.sample)):  # 18.00.00 fits both
            return not np.isnat(dates.parse_dates(self.sample, day_first=True)).any()
        return self.wanted in (None, "date") and found > 0 and 2 * found >= len(self.sample)

    @cached_property
    def day_first(self) -> bool | None:
        return dates.day_first_shown(self.cells) if self.has_dates else None

    def declared_cells(self) -> Counter[str]:
        """How often each declared code for missing stands here."""
        cells = Counter[str]()
        for at in np.flatnonzero(~self.known).tolist():
            if self.lower[at] in self.habits.missing:
                cells[self.lower[at]] += int(self.counts[at])
        return cells

    def typed(self) -> pd.Series:
        if not self.sample and self.wanted != "category" and len(set(self.lower) - BLANKS) < 2:
            return self._spread(np.full(len(self.cells), np.nan), np.nan)
        for attempt in (self._as_flags, self._as_dates, self._as_times, self._as_numbers):
            if (typed := attempt()) is not None:
                return typed
        if self.wanted == "date":
            raise InputError(
                f"{self.name} holds {quoted(self.sample[0])}, which is no date: "
                "choose another type."
            )
        return self._as_labels()

    def _spread(self, by_cell: Array, missing: object) -> pd.Series:
        values = np.append(by_cell, np.array([missing], by_cell.dtype))[self.codes]
        return pd.Series(values, self.column.index, copy=False)

    def _as_flags(self) -> pd.Series | None:
        words = {cell.casefold() for cell in self.sample}
        if self.wanted or not words or not words <= YES | NO or words <= {"0", "1"}:
            return None
        # Plain yes/no stays text, so that a target's classes keep their names.
        spellings = max(len(words & YES), len(words & NO))
        if not words <= TRUE | FALSE and (spellings == 1 or words <= set("tfyn01")):
            return None
        flags = self._spread(np.where(self.known, [c in YES for c in self.lower], np.nan), np.nan)
        return flags.astype("boolean" if flags.hasnans else bool)

    def _as_dates(self) -> pd.Series | None:
        if not self.has_dates:
            return None
        values = self.habits.parse_dates(self.cells, self._choose_day_first())
        values[~self.known] = "NaT"
        return self._spread(values, "NaT") if self._accept(~np.isnat(values), "date") else None

    def _choose_day_first(self) -> bool:
        habits = self.habits
        example = next(filter(dates.has_open_order, self.sample), None)
        if example is None:
            return False
        choice = habits.day_first
        if not habits.day_first_is_given and self.day_first is not None:
            choice = self.day_first
        if choice is None:
            choice = habits.day_first = self._day_first_from_rows(example)
        habits.note(f"Dates read with the {'day' if choice else 'month'} first", self.name)
        return choice

    def _day_first_from_rows(self, example: str) -> bool:
        """No day is above 12. The rows may still follow the calendar in just one reading."""
        both = [self._spread(dates.parse_dates(self.cells, way), "NaT") for way in (False, True)]
        both = [reading.dropna() for reading in both]
        in_order = [r.is_monotonic_increasing or r.is_monotonic_decreasing for r in both]
        if in_order[0] != in_order[1]:
            return in_order[1]
        if both[0].rank().equals(both[1].rank()):  # the same to a forest: take the evener steps
            longest = [r.sort_values().diff().max() for r in both]
            return bool(longest[1] < longest[0])
        raise InputError(
            f"The dates in {self.name}, such as {quoted(example)} on line {self._line(example)}, "
            "may have the day or the month first: choose the date order (day_first)."
        )

    def _as_times(self) -> pd.Series | None:
        if self.wanted not in (None, "date") or not any(map(dates.looks_like_time, self.sample)):
            return None
        values = dates.parse_times(self.cells)
        return self._spread(values, "NaT") if self._accept(~np.isnat(values), "time") else None

    def _as_numbers(self) -> pd.Series | None:
        numbers = [number for number in self.numbers if number]
        if not numbers and self.wanted != "number":
            return None
        units = Counter(number.unit for number in numbers if number.unit)
        bounds = any(number.is_bound for number in numbers)
        if not self.wanted and (len(units) > 1 or (bounds and len(numbers) <= 10)):
            return None  # 2 days and 2 weeks, $ and €, or bands such as <50 and >50
        if not self._accept(np.array([n is not None for n in self.numbers], bool), "number"):
            return None
        decimal = self._choose_decimal(numbers)
        values = np.array([n.value(decimal) if n else np.nan for n in self.numbers], np.float64)
        if units:
            self.habits.note(f"Read as numbers, without {quoted(next(iter(units)))}", self.name)
        if bounds:
            self.habits.note("Values such as <5 read as their bound", self.name)
        typed = self._spread(values, np.nan)
        plain = not any(decimal in number.digits or number.power for number in numbers)
        is_whole = plain and self.codes.min() >= 0 and (np.abs(values) < 2**53).all()
        is_whole = is_whole and (values % 1 == 0).all()
        typed = typed.astype(np.int64) if is_whole else typed
        return dates.dates_from_numbers(typed) if self.wanted == "date" else typed

    def _choose_decimal(self, numbers: list[Written]) -> str:
        habits = self.habits
        own = None if habits.decimal_is_given else decimal_shown(numbers)
        open_ones = [number.digits for number in numbers if number.is_ambiguous]
        if own or habits.decimal or not open_ones:
            return own or habits.decimal or "."
        # If every number has one mark, the two readings differ in scale only.
        if not habits.point_is_usual and len(open_ones) < len(numbers):
            raise InputError(
                f"In {self.name}, {quoted(open_ones[0])} may have a decimal mark or a thousands "
                "mark: choose the decimal mark (decimal)."
            )
        decimal = "," if not habits.point_is_usual and "," in open_ones[0] else "."
        value = Written(open_ones[0], ".,").value(decimal)
        habits.note(f"{quoted(open_ones[0])} read as {value:g}", self.name)
        return decimal

    def _accept(self, parsed: Mask, kind: str) -> bool:
        """May the cells that did not parse be called slips? They become missing, with a note."""
        bad = self.known & ~parsed
        slips, cells = int(self.counts[bad].sum()), int(self.counts[self.known].sum())
        if not slips:
            return True
        # Among few values, as in 0, 1, 2, 3+, a word is one more category unless it is a one-off.
        many_values = parsed.sum() > 10
        few = slips <= max(1, cells * (0.05 if many_values else 0.002)) and cells >= 8
        if not (few or (many_values and bad.sum() <= 3) or (self.wanted and parsed.any())):
            if self.wanted == "number":
                raise InputError(f"{self.name} holds no numbers: choose another type.")
            return False
        first = self.cells[int(bad.argmax())]
        where = f"{counted(slips, 'cell')}, such as {quoted(first)} on line {self._line(first)}"
        self.habits.note(f"Not a {kind}, so read as missing", f"{self.name} ({where})")
        return True

    def _line(self, cell: str) -> int:
        return int(self.column.index[(self.codes == self.cells.index(cell)).argmax()])

    def _as_labels(self) -> pd.Series:
        """Labels that differ only in how they were typed take their commonest spelling."""
        keys = self.cells if self._case_matters() else list(map(_label_key, self.lower))
        spelling: dict[str, str] = {}
        for at in np.argsort(-self.counts, kind="stable").tolist():
            spelling.setdefault(keys[at], self.cells[at])
        absent = BLANKS | self.habits.missing
        labels = [
            None if low in absent else spelling[key]
            for key, low in zip(keys, self.lower, strict=True)
        ]
        if labels == self.raw:
            return self.column
        if len(set(labels) - {None}) < sum(label is not None for label in labels):
            self.habits.note(
                "Merged labels that differ only in case, spaces or a full stop", self.name
            )
        values = pd.array(labels, dtype="str").take(self.codes, allow_fill=True)
        return pd.Series(values, self.column.index)

    def _case_matters(self) -> bool:
        """The genotypes AA, Aa and aa differ in case on purpose."""
        if len(set(self.lower)) == len(set(self.cells)) or max(map(len, self.cells)) > 2:
            return False
        return {"AA", "Aa", "aa"} <= {
            "".join("A" if letter.isupper() else "a" for letter in cell)
            for cell in self.cells
            if len(cell) == 2 and cell[0].lower() == cell[1].lower()
        }


def _label_key(label: str) -> str:
    """The same for full-width letters, and with a full stop after the word."""
    key = label if label.isascii() else unicodedata.normalize("NFKC", label)
    return key[:-1] if key[-1:] == "." and key[-2:-1].isalpha() else key


def _tidy(cell: str) -> str:
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    if cell.startswith('="') and (guarded := _EXCEL_TEXT.fullmatch(cell)):
        cell = guarded[1]
    return " ".join(cell.split())
