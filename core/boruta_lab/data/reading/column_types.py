"""Types for all the columns of a table, and a record of how they were found."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pandas as pd

from boruta_lab.data.dates import DATE_TYPE, dates_from_numbers, looks_like_date, looks_like_time
from boruta_lab.data.features import has_kind, replace_columns
from boruta_lab.data.names import find_name, folded
from boruta_lab.data.numbers import guess_decimal, parse_number
from boruta_lab.data.options import ReadOptions
from boruta_lab.data.reading.missing_codes import declared_note, masked
from boruta_lab.data.reading.text_column import Habits, TextColumn
from boruta_lab.data.spellings import BLANKS
from boruta_lab.data.targets import label_of

_LONG = 5000  # rows; past this, a column of all-different cells is not looked at one by one
_THREADS = 4
_ISO_DATE = r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)?"


def type_columns(
    table: pd.DataFrame, given: ReadOptions, used: ReadOptions, stored: bool = False
) -> tuple[pd.DataFrame, ReadOptions, list[str]]:
    """The typed table, `used` with the decimal mark and date order filled in, and notes.

    With `stored`, the file's format has types of its own, and only those that were given change.
    """
    habits = Habits(
        decimal=used.decimal,
        day_first=given.day_first,
        decimal_is_given=given.decimal is not None,
        day_first_is_given=given.day_first is not None,
        point_is_usual=used.separator != ";",
        missing=frozenset(map(folded, given.missing)),
    )
    wanted = {find_name(name, table.columns): kind for name, kind in given.types}

    def look_at(column: pd.Series) -> pd.Series | TextColumn:
        name = str(column.name)
        quick = None if name in wanted or habits.missing or stored else _quick_type(column)
        kind = wanted.get(name, "category" if stored else None)
        return TextColumn(column, habits, kind) if quick is None else quick

    names = table.columns[~has_kind(table, "iufbMm")]
    if stored:
        names = names[[_needs_a_look(table[name], name in wanted, habits) for name in names]]
    columns = [table[name].astype("str") for name in names]
    with ThreadPoolExecutor(_THREADS) as pool:  # Arrow counts a long column without the GIL
        looks = pool.map(look_at, columns) if len(table) > _LONG else map(look_at, columns)
        seen = dict(zip(names, looks, strict=True))
    texts = {name: each for name, each in seen.items() if isinstance(each, TextColumn)}
    changed = {name: each for name, each in seen.items() if isinstance(each, pd.Series)}
    if habits.decimal is None:
        habits.decimal = guess_decimal(text.numbers for text in texts.values())
    if habits.day_first is None:
        orders = (text.day_first for text in texts.values())
        habits.day_first = next((order for order in orders if order is not None), None)
    for name, text in texts.items():
        typed = text.typed()
        if typed is not text.column or table[name].dtype != typed.dtype:
            changed[name] = typed
        habits.missing_cells.update(text.declared_cells())
    table = replace_columns(table, changed)
    notes = [f"{what}: {_some(columns)}." for what, columns in habits.notes.items()]
    if given.missing:
        table, note = _mask_declared(table, given.missing, habits)
        notes.append(note)
    recast = {n: _recast(table[n], kind) for n, kind in wanted.items() if n not in texts}
    used = replace(used, decimal=habits.decimal, day_first=habits.day_first)
    return replace_columns(table, recast), used, notes


def _needs_a_look(stored: pd.Series, is_retyped: bool, habits: Habits) -> bool:
    """Text is tidied, unless it is nearly all different. Other types wait for the user's word."""
    if is_retyped or (habits.missing and stored.dtype.kind == "O"):
        return True
    return stored.dtype == "str" and (len(stored) < _LONG or not stored.iloc[:_LONG].is_unique)


def _quick_type(column: pd.Series) -> pd.Series | None:
    """Long columns of ISO times or identifiers, without a step of Python for each row."""
    if len(column) < _LONG:
        return None
    sample = column.iloc[:: len(column) // 2000].dropna()
    if len(sample) and sample.str.fullmatch(_ISO_DATE).all():
        try:
            return column.astype("timestamp[us][pyarrow]").astype(DATE_TYPE)
        except ValueError:
            return None
    some = [cell.strip() for cell in sample.iloc[:50]]
    if len(sample) < 1000 or not sample.is_unique:
        return None
    if any(parse_number(cell) or looks_like_date(cell) or looks_like_time(cell) for cell in some):
        return None
    short = column[column.str.len() <= max(map(len, BLANKS))].head(_LONG * 20)
    blanks = [cell for cell in short.unique() if folded(str(cell)) in BLANKS]
    return column.str.strip().mask(column.isin(blanks)) if blanks else column.str.strip()


def _mask_declared(
    table: pd.DataFrame, codes: tuple[str, ...], habits: Habits
) -> tuple[pd.DataFrame, str]:
    """Text columns have lost the codes already, and counted them."""
    written = {code: parse_number(code) for code in codes}
    values = {code: each.value(habits.decimal or ".") for code, each in written.items() if each}
    numeric = table.columns[has_kind(table, "iuf")].tolist() if values else []
    table, cells = masked(table, numeric, list(values.values()))
    counts = {code: habits.missing_cells[folded(code)] for code in codes}
    return table, declared_note(counts | {c: counts[c] + cells[v] for c, v in values.items()})


def _recast(column: pd.Series, kind: str) -> pd.Series:
    if kind == "category":
        return column.map(label_of, na_action="ignore").astype("str")
    if kind == "date" and column.dtype.kind in "iuf":
        return dates_from_numbers(column)
    return column


def _some(columns: list[str], most: int = 5) -> str:
    more = f" and {len(columns) - most:,} more" if len(columns) > most else ""
    return ", ".join(columns[:most]) + more
