"""Columns that name rows instead of describing them, and others that no forest can use."""

import re

import numpy as np
import pandas as pd

from boruta_lab.data.features import as_feature, has_kind
from boruta_lab.data.names import words
from boruta_lab.data.numbers import parse_number

ROW_NAMES = "(row names)"
_ENTITY = (
    "customer|cust|client|patient|subject|subj|participant|respondent|user|member|person|student"
    "|employee|household|account|acct|donor|animal|mouse|device|player|speaker|individual|kunde"
)
_RECORD = "sample|record|row|case|order|invoice|serial|transaction|passenger|ticket|loan|obs|phone"
_ID_NAME = re.compile(
    rf"(?:.* )?(?:id|pid|uid|uuid|guid|identifier|mrn|sku)(?: \d+)?|id .*|.*(?:编号|番号)"
    rf"|(?:.* )?(?:{_ENTITY}|{_RECORD})n? ?(?:id|no|nr|num|number|nummer|key|code|ref)"
    rf"|{_ENTITY}|sample|record|row|index|idx|key|no|nr|obs|unnamed \d+(?: \d+)?"
)
_NAMES_ENTITY = re.compile(rf"(?:.* )?(?:{_ENTITY})n? ?(?:id|no|nr|num|number|key|code|name)?")
_ALSO_MEASURED = {"no", "index"}  # nitric oxide, or a score
_COUNTS_SOMETHING = {"year", "age", "day", "week", "month", "hour", "time", "dose", "rank", "x"}
_PLACES = {"x", "y", "east", "north", "easting", "northing", "utm", "lat", "lon", "pos", "position"}
_LEAST_SERIAL = 100_000
_SERIAL_SPAN = 0.05  # of the lowest number
_FIRST_ROWS = 40
_NEARLY_ALL = 0.9
_LEAST_GROUPS = 8
_MOST_ROWS_PER_GROUP = 20  # unless the name says that it is a customer, a patient or the like


def has_id_name(name: str) -> bool:
    return _ID_NAME.fullmatch(" ".join(words(name))) is not None


def can_be_id(column: pd.Series) -> bool:
    """Text or whole numbers: a continuous measurement is never an identifier."""
    if column.dtype.kind == "f":
        return bool((column.dropna() % 1 == 0).all())
    return column.dtype.kind in "iuO"


def is_named_id(column: pd.Series) -> bool:
    named = has_id_name(str(column.name)) and can_be_id(column)
    return named and column.nunique() > _NEARLY_ALL * column.count()


def identifier_columns(table: pd.DataFrame) -> list[str]:
    """Those that surely name the rows. In a user's own frame, a plain count may be meant."""
    return [
        name
        for name, reason in unusable_columns(table).items()
        if reason == "identifier" or (reason == "row number" and has_id_name(name))
    ]


def row_names(table: pd.DataFrame) -> pd.DataFrame:
    """The levels of the index as columns, with dates as numbers. None where it only counts."""
    levels = pd.DataFrame(index=pd.RangeIndex(len(table)))
    if not isinstance(table.index, pd.RangeIndex):
        for at, name in enumerate(table.index.names):
            label = ROW_NAMES + f" {at + 1}" * (table.index.nlevels > 1) if name is None else name
            levels[str(label)] = as_feature(pd.Series(table.index.get_level_values(at)))
    return levels


def unusable_columns(table: pd.DataFrame) -> dict[str, str]:
    """Why each should be left out. The first rows clear most number columns at one stroke."""
    numeric = has_kind(table, "iufb")
    first = table.iloc[:_FIRST_ROWS].loc[:, numeric].to_numpy(np.float64)
    with np.errstate(invalid="ignore"):
        steps = np.diff(first, axis=0)
        whole = ~(first % 1 > 0).any(axis=0)
    flat = (first == first[:1]).all(axis=0) | np.isnan(first).all(axis=0)
    suspect = ~numeric
    suspect[numeric] = flat | (steps == 1).all(axis=0)
    for at in np.flatnonzero(numeric)[whole]:
        suspect[at] |= has_id_name(table.columns[at])
    with np.errstate(invalid="ignore"):
        suspect[numeric] |= whole & (first.min(axis=0, initial=np.inf) >= _LEAST_SERIAL)
    reasons = {name: _reason(table[name], table.columns[0]) for name in table.columns[suspect]}
    return {name: reason for name, reason in reasons.items() if reason}


def _reason(column: pd.Series, first_name: str) -> str | None:
    known = int(column.count())
    if not known:
        return "empty"
    if column.dtype.kind in "iuf":
        if known == len(column) and column.min() == column.max():
            return "constant"
        if _is_row_number(column, column.name == first_name):
            return "row number"
        return "identifier" if is_named_id(column) or is_serial(column) else None
    distinct = column.nunique()
    if distinct == 1 and known == len(column):  # one value and blanks is a flag
        return "constant"
    if column.dtype.kind != "O" or known < 10 or 2 * distinct <= known:
        return None
    sample = column.dropna().iloc[:200].astype("str")
    if sample.str.count(" ").mean() >= 3:
        return "free text"
    if distinct <= _NEARLY_ALL * known:
        return None
    numbers = filter(None, map(parse_number, sample))
    measured = sum(bool(number.unit) or not number.digits.isdigit() for number in numbers)
    return "mixed numbers, units or words" if 2 * measured > len(sample) else "identifier"


def is_serial(column: pd.Series) -> bool:
    """Long whole numbers that all differ, but only in their last digits: no amount does that."""
    values = column.dropna()
    low, high = float(values.min()), float(values.max())
    if len(values) < _FIRST_ROWS // 2 or low < _LEAST_SERIAL or high - low > _SERIAL_SPAN * low:
        return False
    is_time = any(start <= low and high < 2.5 * start for start in (1e9, 1e12, 1e15, 1e18))
    is_day = low >= 19e6 and high < 21e6 and bool((values % 100).between(1, 31).all())
    is_place = not _PLACES.isdisjoint(words(str(column.name)))
    if is_place or is_day or (is_time and high - low > 60 * len(values)):
        return False
    return can_be_id(values) and values.is_unique


def _is_row_number(column: pd.Series, is_first: bool) -> bool:
    if not (np.diff(column.to_numpy(np.float64)) == 1).all():
        return False
    start, name = column.iloc[0], str(column.name)
    if start % 1 or not _COUNTS_SOMETHING.isdisjoint(words(name)):
        return name == "X" and is_first and start == 1  # R's name for row names read back in
    return start in (0, 1) or (is_first and not 1800 <= start <= 2100 and start > 100)


def repeating_identifier(table: pd.DataFrame, excluded: set[str]) -> str | None:
    """A customer or a patient with several rows."""
    candidates: list[tuple[bool, int, str]] = []
    for name in filter(has_id_name, table.columns.drop(list(excluded))):
        column = table[name]
        known, distinct = int(column.count()), column.nunique()
        is_entity = _NAMES_ENTITY.fullmatch(" ".join(words(name))) is not None
        small = distinct >= 20 and known <= _MOST_ROWS_PER_GROUP * distinct
        repeats = _LEAST_GROUPS <= distinct <= 0.98 * known and 2 * known > len(column)
        if " ".join(words(name)) in _ALSO_MEASURED:  # then only rows that lie together tell
            repeats = repeats and column.ne(column.shift()).sum() < 1.5 * distinct
        if repeats and (is_entity or small) and can_be_id(column):
            candidates.append((not is_entity, len(candidates), name))
    return min(candidates)[2] if candidates else None
