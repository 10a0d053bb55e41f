"""What surrounds the data: empty rows and columns, totals, remarks and row names."""

import re

import numpy as np
import pandas as pd

from boruta_lab.arrays import Mask
from boruta_lab.data.features import has_kind, replace_columns
from boruta_lab.data.names import counted, quoted
from boruta_lab.data.numbers import parse_number

_LOOKED_AT = 60  # columns; a total shows in the first few
_MOST_FOOTER_ROWS = 12
_DISTINCT_NAMES = 0.5  # of the rows; a draw with replacement leaves 63%
_FIRST_DRAWN = 10  # such a draw hardly ever misses all of the first ten rows
_TOTAL = re.compile(
    r"(?:grand |sub-?|overall )?totals?|sum|summe|gesamt(?:summe|ergebnis)?|insgesamt|somme"
    r"|total g[ée]n[ée]ral|totale|totaal|合[计計]|总计|総計|итого"
)
_SAYS_TOTAL = r"\b(?:sub)?total\b|summe\b|ergebnis\b|[合小][计計]"
_SUMMARY = re.compile(r"mean|average|avg|median|min|max|std|sd|count|all|mittelwert|平均")
_INDEX_NAME = re.compile(r"|Unnamed: 0")


def empty_rows(table: pd.DataFrame) -> Mask:
    empty = np.ones(len(table), dtype=bool)
    for position in range(table.shape[1]):
        empty &= table.iloc[:, position].isna().to_numpy()
        if not empty.any():
            break
    return empty


def repeated_headers(table: pd.DataFrame, names: list[str]) -> Mask:
    """Rows that spell out the names again, as where two files were pasted together."""
    same = np.full(len(table), table.shape[1] > 1 and not has_kind(table, "iufb").any())
    for position, name in enumerate(names):
        if not same.any():
            break
        same &= (table.iloc[:, position].fillna("") == name).to_numpy()
    return same


def labelled_subtotals(table: pd.DataFrame) -> Mask:
    """Rows marked as totals, where the table ends in one and the first adds up those above."""
    front = table.iloc[:, :_LOOKED_AT]
    for _, column in front.iloc[:, :3].items():
        last = column.iloc[-_MOST_FOOTER_ROWS:].dropna()
        if column.dtype == "str" and last.str.contains(_SAYS_TOTAL, case=False).any():
            marked = column.str.contains(_SAYS_TOTAL, case=False).to_numpy(bool)
            if marked.sum() > 1 and _matches(front, int(marked.argmax()), "sum", least_factor=1):
                return marked
    return np.zeros(len(table), dtype=bool)


def count_footer(table: pd.DataFrame) -> int:
    """How many of the last rows are totals or remarks."""
    front = table.iloc[:, :_LOOKED_AT]
    count = 0
    while count < min(_MOST_FOOTER_ROWS, len(table) - 2):
        at = len(table) - count - 1
        if not (_is_remark(table, front, at) or _is_summary(front, at)):
            break
        count += 1
    return count


def count_summary_labels(labels: list[str]) -> int:
    """How many of the last rows are named as totals, or like HTSeq's `__no_feature`."""
    count = 0
    for label in labels[: -_MOST_FOOTER_ROWS - 1 : -1]:
        if not (label.startswith("__") or _TOTAL.fullmatch(label.strip(" :*").lower())):
            break
        count += 1
    return count


def _is_remark(table: pd.DataFrame, front: pd.DataFrame, at: int) -> bool:
    cells = front.iloc[at].dropna()
    if len(cells) != 1 or table.shape[1] < 3 or not isinstance(cells.iloc[0], str):
        return False
    text, above = cells.iloc[0], front[cells.index[0]].iloc[:at]
    is_prose = bool(re.search(r"[ :*`]", text)) and parse_number(text) is None
    return is_prose and table.iloc[at].count() == 1 and not (above == text).any()


def _is_summary(front: pd.DataFrame, at: int) -> bool:
    row = front.iloc[at]
    labels = {
        cell.strip(" :*").lower()
        for name, cell in row.iloc[:3].items()
        if isinstance(cell, str)
        and re.match(r"\W*[^\W\d]", cell)
        and (_TOTAL.match(cell.strip(" *").lower()) or _SUMMARY.match(cell.lower()))
        and not (front[name].iloc[:at] == cell).any()
    }
    if any(map(_TOTAL.fullmatch, labels)):
        return True
    if any(map(_SUMMARY.fullmatch, labels)) and (row.hasnans or _matches(front, at, "mean")):
        return True
    return _matches(front, at, "sum") >= (1 if labels or row.count() == 1 else 2)


def _matches(front: pd.DataFrame, at: int, statistic: str, least_factor: int = 2) -> int:
    """In how many number columns the row holds that statistic of those above; 0 if in few."""
    hits = tried = 0
    for name in front.columns[has_kind(front, "iuf")][:8]:
        values = front[name].to_numpy()
        near = values[max(0, at - 200) : at]
        if np.isnan(values[at]):
            continue
        tried += 1
        # A sum dwarfs its neighbours. Checking that first spares a pass over a long table.
        if (
            statistic == "sum"
            and not (abs(values[at]) > least_factor * np.abs(near[near == near])).all()
        ):
            continue
        with np.errstate(invalid="ignore"):
            exact = front[name].iloc[:at].agg(statistic)
        hits += bool(exact) and bool(np.isclose(values[at], exact, rtol=1e-3))
    return hits if 2 * hits >= tried else 0


def drop_rows(table: pd.DataFrame, dropped: Mask) -> pd.DataFrame:
    """Whole numbers that only a dropped row's empty cell made floating-point are whole again."""
    if not dropped.any():
        return table
    floats = table.columns[has_kind(table, "f")]
    suspects = floats[np.isnan(table[dropped][floats].to_numpy(np.float64)).any(axis=0)]
    table = table[~dropped]
    values = table[suspects].to_numpy(np.float64)
    whole = ((values == np.rint(values)) & (np.abs(values) < 2**53)).all(axis=0)
    restored = pd.DataFrame(values[:, whole].astype(np.int64), table.index, suspects[whole])
    return replace_columns(table, restored)


def unnamed_and_empty(table: pd.DataFrame, names: list[str]) -> list[int]:
    blank = [at for at, name in enumerate(names) if not name.strip()]
    empty = table.iloc[:, blank].isna().all().to_numpy()
    return [at for at, is_empty in zip(blank, empty, strict=True) if is_empty]


def take_row_names(table: pd.DataFrame, first_name: str) -> tuple[pd.DataFrame, str | None]:
    """Move R's row names or pandas' index out of the columns. Also returns a note."""
    table = table.reset_index(drop=True)
    first = table.iloc[:, 0]
    if table.shape[1] < 2 or not _INDEX_NAME.fullmatch(first_name.strip()) or first.hasnans:
        return table, None
    counts_up = first.dtype.kind in "iu" and (first.diff() == 1).mean() > 0.8
    if not counts_up and not _names_rows(first):
        return table, None
    rest = table.iloc[:, 1:]
    if first.is_unique and not (counts_up and first.max() <= len(first)):
        rest = rest.set_axis(pd.Index(first.array))
    return rest, "The unnamed first column holds row names, so it is not a feature."


def _names_rows(column: pd.Series) -> bool:
    if column.dtype.kind not in "iuf":
        return column.dtype == "str" and column.is_unique
    if column.nunique() < _DISTINCT_NAMES * len(column):
        return False
    # Rows drawn with replacement repeat a number in pandas. R calls them 12, 12.1 and 12.2, and
    # reshaped rows 1.1, 1.2 and 2.1.
    before_point = np.floor(column)
    is_whole = column == before_point
    if is_whole.all() and column.is_unique:
        return True
    copies = is_whole.mean() > _DISTINCT_NAMES and before_point.isin(column).all()
    starts_low = 0 <= column.min() < _FIRST_DRAWN
    in_order = before_point.is_monotonic_increasing and before_point.nunique() > 1
    return bool((copies and starts_low) or (in_order and not is_whole.all()))


def subtotal_note(lines: pd.Index) -> str:
    count = counted(len(lines), "row")
    return f"Left out {count} of subtotals and totals, the first on line {lines[0]}."


def footer_note(dropped: pd.DataFrame) -> str:
    start = next(iter(dropped.iloc[0].dropna()), "")
    return (
        f"Left out {counted(len(dropped), 'row')} of totals or remarks at the bottom, "
        f"from line {dropped.index[0]} ({quoted(start)})."
    )
