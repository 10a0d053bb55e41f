"""Numbers that stand for "missing", such as -200 or 9999: declared, unmistakable or only likely."""

import re
from collections import Counter
from collections.abc import Container, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from boruta_lab.arrays import Floats
from boruta_lab.data.features import has_kind, replace_columns
from boruta_lab.data.names import counted, listed

_SAMPLED_CELLS = 3_000_000
_MOST_CODES = 6  # in one column
_FAR = 0.4  # no other value comes nearer than this share of a code
_NINES = [10.0**digits - 1 for digits in range(2, 11)]
_LOW_CODES = [*(-nines for nines in [9.0, *_NINES]), -99.9, -999.9, -888, -777, -32768]
_CODE_LIKE = re.compile(r"-[1-9]|-?(?:([6-9])\1+|9+[5-8])(?:\.9+)?|-[1-9]00+|-32768")
_SURE_ALONE = re.compile(r"-999+(?:\.9+)?|-32768")
_SURE_SHARE = 0.02  # of the number columns; among thousands, two can agree by chance


class Codes(NamedTuple):
    read_as_missing: dict[str, list[str]]  # for each code, its columns
    kept_apart: dict[str, list[float]]  # for each column with several codes, those codes
    notes: list[str]


def likely_missing_codes(table: pd.DataFrame, settled: Container[str] = ()) -> dict[str, list[str]]:
    """For each code, the columns where it repeats far from all else."""
    likely: dict[str, list[str]] = {}
    for name, codes in _codes_by_column(table).items():
        if name not in settled:
            likely.setdefault(_spelled(codes[0]), []).append(name)
    return likely


def mask_sure_codes(table: pd.DataFrame) -> tuple[pd.DataFrame, Codes]:
    """A column with several codes keeps them: "refused" and "never asked" can each tell."""
    by_column = _codes_by_column(table)
    counts = Counter(code for codes in by_column.values() for code in codes)
    least = max(2, _SURE_SHARE * has_kind(table, "iuf").sum())
    sure = [
        code
        for code, count in counts.items()
        if count >= least + (abs(code) < 100) or _SURE_ALONE.fullmatch(_spelled(code))
    ]
    apart = {n: codes for n, codes in by_column.items() if len(codes) > 1 and {*codes} & {*sure}}
    found = Codes({}, apart, [])
    if apart:
        spelled = sorted({code for codes in apart.values() for code in codes})
        found.notes.append(
            f"Kept the special codes {', '.join(map(_spelled, spelled))} apart, as values, in "
            f"{listed(apart, 3)}. In a target they are missing."
        )
    done = set(apart)
    for code in sorted(sure, key=lambda code: -counts[code]):
        numbers = table.loc[:, has_kind(table, "iuf") & ~table.columns.isin(done)]
        ends = numbers.min() if code < 0 else numbers.max()
        names = [n for n in ends.index[ends == code] if _stand_apart(table[n].to_numpy(), [code])]
        if names and abs(code) >= 9:
            table, cells = masked(table, names, [code])
            done.update(names)
            found.read_as_missing[_spelled(code)] = names
            found.notes.append(
                f"Read {_spelled(code)} as a code for missing: {counted(cells[code], 'cell')} in "
                f"{counted(len(names), 'column')} ({listed(names, 3)})."
            )
    return table, found


def masked(
    table: pd.DataFrame, names: list[str], codes: list[float]
) -> tuple[pd.DataFrame, dict[float, int]]:
    """The table without these codes in these number columns, and the cells of each code."""
    hit = table[names].isin(codes).any().to_numpy()
    numbers = table[names].loc[:, hit]
    values = numbers.to_numpy(np.float64)
    cells = {code: int((values == code).sum()) for code in codes}
    cleaned = np.where(np.isin(values, codes), np.nan, values)
    return replace_columns(table, pd.DataFrame(cleaned, table.index, numbers.columns)), cells


def declared_note(cells: Mapping[str, int]) -> str:
    each = (f"{listed([code])} in {counted(count, 'cell')}" for code, count in cells.items())
    return f"Declared missing: {', '.join(each)}."


def _codes_by_column(table: pd.DataFrame) -> dict[str, list[float]]:
    numeric = has_kind(table, "iuf")
    step = max(1, table.size // _SAMPLED_CELLS)
    values = table.iloc[::step].loc[:, numeric].to_numpy(np.float64)
    names = table.columns[numeric]
    low, high = np.fmin.reduce(values, axis=0), np.fmax.reduce(values, axis=0)
    with np.errstate(invalid="ignore"):
        low_is_round = np.isin(low, _LOW_CODES) | ((low < 0) & (low % 100 == 0))
    found: dict[str, list[float]] = {}
    for sign, is_round in (-1, low_is_round), (1, np.isin(high, _NINES)):
        for at in np.flatnonzero(is_round).tolist():
            if codes := _outermost_codes(values[:, at], sign):
                found.setdefault(names[at], []).extend(codes)
    return found


def _outermost_codes(values: Floats, sign: int) -> list[float]:
    """The most values from one end that all look like codes, and together stand apart."""
    distinct = np.unique(values[~np.isnan(values)])[::-sign]
    best: list[float] = []
    for count, code in enumerate(distinct[:_MOST_CODES].tolist(), 1):
        if not _CODE_LIKE.fullmatch(_spelled(code)) or code * sign < 0:
            break
        if _stand_apart(distinct, distinct[:count].tolist()):
            best = distinct[:count].tolist()
    return best if np.isin(values, best).sum() > 1 else []


def _stand_apart(values: Floats, codes: list[float]) -> bool:
    others = values[~np.isin(values, codes) & ~np.isnan(values)]
    nearest = min(codes, key=abs)
    if -9 <= nearest < 0:  # a small one is a code only where nothing else is negative
        runs_up_to_zero = nearest == -1 and len(codes) > 3
        return bool(len(np.unique(others)) > 1 and others.min() >= 0 and not runs_up_to_zero)
    return bool(len(np.unique(others)) > 2 and (others / nearest < _FAR).all())


def _spelled(code: float) -> str:
    return f"{code:.12g}"
