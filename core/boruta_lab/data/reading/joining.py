"""Bring the target in from a second table, by an identifier that the two share."""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import takewhile
from typing import NamedTuple

import numpy as np
import pandas as pd

from boruta_lab.data.features import has_kind
from boruta_lab.data.identifiers import can_be_id, has_id_name, is_serial, row_names
from boruta_lab.data.names import counted, find_name, folded, quoted, unique_names, words
from boruta_lab.data.targets import label_of
from boruta_lab.errors import InputError

_MOST_KEYS = 30
_ONLY_COUNTS = {"no", "nr", "row", "index", "idx", "obs", "unnamed", "column", "x", "n"}
_ABOUT_AS_GOOD = 0.9
_CHOOSE = "choose the key of each file (join_on)."


class _Kind(IntEnum):
    MEASUREMENT = 0
    NUMBER = 1  # a running number, or whole numbers that may be one
    NAMED_COUNT = 2  # called an id, but it counts the rows
    IDENTIFIER = 3


class _Key(NamedTuple):
    name: str
    kind: _Kind
    values: pd.Series  # as text, numbered from 0


class _Match(NamedTuple):
    own: _Key
    their: _Key
    rows: pd.Series  # for each of our rows, the position of theirs; NaN for none
    loosely: bool

    @property
    def rank(self) -> tuple[_Kind, bool]:
        return min(self.own.kind, self.their.kind), folded(self.own.name) == folded(self.their.name)

    @property
    def matched(self) -> int:
        return int(self.rows.count())


class Joined(NamedTuple):
    table: pd.DataFrame
    key: str
    their_key: str
    columns: tuple[str, ...]  # those that came from the second table
    note: str


def join_target(
    table: pd.DataFrame, other: pd.DataFrame, join_on: str | None, target_key: str | None
) -> Joined:
    """Every row of `table` stays, in its order. Row positions are never used as a key.

    `join_on` may name the key of either table.
    """
    other = other.drop_duplicates() if isinstance(other.index, pd.RangeIndex) else other
    if join_on is not None and not target_key and not _has(table, join_on) and _has(other, join_on):
        join_on, target_key = None, join_on
    own, theirs = _keys(table, join_on), _keys(other, target_key)
    best = _best_match(own, theirs, is_told=bool(join_on or target_key))
    keys = best.their.values
    if len(twice := keys[keys.duplicated() & keys.notna()]):
        raise InputError(
            f"The target file has different rows for {quoted(twice.iloc[0])}: "
            "keep one row per identifier."
        )
    brought = other.drop(columns=best.their.name, errors="ignore").reset_index(drop=True)
    if brought.columns.empty:
        raise InputError("The target file has only identifiers: add the target column to it.")
    names = unique_names([*table.columns, *brought.columns])[table.shape[1] :]
    brought = brought.reindex(best.rows.fillna(-1).astype(int)).set_axis(table.index)
    spelling = ", apart from endings and punctuation" * best.loosely
    note = (
        f"Joined the target file on {quoted(best.own.name)} = its {quoted(best.their.name)}"
        f"{spelling}: {best.matched:,} of {counted(len(table), 'row')} found a match."
    )
    joined = pd.concat([table, brought.set_axis(names, axis=1)], axis=1)
    return Joined(joined, best.own.name, best.their.name, tuple(names), note)


def key_names(table: pd.DataFrame) -> list[str]:
    """The row names, and the columns that could be identifiers."""
    names = table.columns[~has_kind(table, "fb")]
    named = filter(has_id_name, table.columns[:_MOST_KEYS])
    chosen = [table.columns[0], *named, *names[:_MOST_KEYS], *names[-_MOST_KEYS:]]
    return list(dict.fromkeys([*row_names(table), *chosen]))


def names_a_sample(name: str, table: pd.DataFrame) -> bool:
    """Is this heading of a target file really one of the table's identifiers?"""
    keys = (key for key in _keys(table, None) if key.kind == _Kind.IDENTIFIER)
    return any(key.values.is_unique and (key.values == folded(name)).any() for key in keys)


def _best_match(own: list[_Key], theirs: list[_Key], is_told: bool) -> _Match:
    matches = list(_matches(own, theirs, is_told))
    named = [[key for key in keys if key.kind == _Kind.IDENTIFIER] for keys in (own, theirs)]
    named = [[key for key in keys if 2 * key.values.nunique() > len(key.values)] for keys in named]
    best = max(matches, key=lambda match: (match.rank, match.matched), default=None)
    if all(named) and (best is None or (best.rank[0] <= _Kind.NUMBER and not is_told)):
        ours, their = (
            f"{quoted(k.name)} has {quoted(k.values.dropna().iloc[0])}" for k, *_ in named
        )
        raise InputError(
            f"The two files share no identifier: {ours}, and the target file's {their}. "
            f"Spell them alike, or {_CHOOSE}"
        )
    if best is None:
        raise InputError(
            "The two files share no identifier: give both a column that names each sample, "
            f"or {_CHOOSE}"
        )
    for rival in matches:
        as_good = rival.rank == best.rank and rival.matched >= _ABOUT_AS_GOOD * best.matched
        if as_good and (rival.rows - best.rows).abs().gt(0).any():
            one, other = (f"{quoted(m.own.name)} = {quoted(m.their.name)}" for m in (best, rival))
            raise InputError(f"The files can be joined on {one} or on {other}: {_CHOOSE}")
    return best


def _matches(own: list[_Key], theirs: list[_Key], is_told: bool) -> Iterator[_Match]:
    for their in (key for key in theirs if 2 * key.values.nunique() > len(key.values)):
        for ours in own:
            match = _Match(ours, their, _positions(ours.values, their.values), False)
            kind, same_name = match.rank
            half = min(len(ours.values), len(their.values)) / 2
            if kind == _Kind.IDENTIFIER and match.matched < half:
                match = max([match, *_loose_matches(ours, their)], key=lambda each: each.matched)
            if same_name or (is_told and kind > _Kind.NUMBER):
                fits = match.matched > 0
            else:  # two counts agree whatever they count
                fits = 2 * match.matched > half and kind == _Kind.IDENTIFIER
                fits |= match.matched > half and (is_told or kind == _Kind.NAMED_COUNT)
            if fits:
                yield match


def _positions(ours: pd.Series, theirs: pd.Series) -> pd.Series:
    firsts = theirs.dropna().drop_duplicates()
    return ours.map(pd.Series(firsts.index, firsts, float))


def _loose_matches(own: _Key, their: _Key) -> Iterator[_Match]:
    """One side may name files, as in data/S01.bam, or have been through R, as in X1.2 for 1-2."""
    plain = own.values, their.values
    bare = [values.str.replace(r"^.*[/\\]", "", regex=True) for values in plain]
    endings = [_shared_ending(values) for values in bare]
    pairs = [plain]
    # S1_a.bam is S1_a, but S1_tumour is not S1_normal.
    if endings[0].startswith(endings[1]) or endings[1].startswith(endings[0]):
        pairs.append((bare[0].str.removesuffix(endings[0]), bare[1].str.removesuffix(endings[1])))
    for pair in pairs:
        ours, theirs = map(_evenly_punctuated, pair)
        if (ours.nunique(), theirs.nunique()) == (own.values.nunique(), their.values.nunique()):
            yield _Match(own, their, _positions(ours, theirs), True)


def _shared_ending(values: pd.Series) -> str:
    from_the_end = zip(*map(reversed, values.dropna()), strict=False)
    shared = takewhile(lambda letters: len(set(letters)) == 1, from_the_end)
    return re.sub(r"^\d+", "", "".join(letters[0] for letters in shared)[::-1])


def _evenly_punctuated(values: pd.Series) -> pd.Series:
    return values.str.replace(r"^x(\d)", r"\1", regex=True).str.replace(r"[ ._-]", "_", regex=True)


def _has(table: pd.DataFrame, name: str) -> bool:
    return folded(name) in map(folded, [*row_names(table), *table.columns])


def _keys(table: pd.DataFrame, told: str | None) -> list[_Key]:
    index = row_names(table)
    if told is None:
        names = key_names(table)
    else:
        names = [find_name(told, dict.fromkeys([*index, *table.columns]))]
    keys = []
    for name in names:
        column = table[name] if name in table.columns else index[name]
        kind = _Kind.IDENTIFIER if told else _kind_of(column, name in index)
        if kind > _Kind.MEASUREMENT:
            keys.append(_Key(name, kind, _spelled(column)))
    return keys


def _kind_of(column: pd.Series, is_index: bool) -> _Kind:
    if not column.count() or not (can_be_id(column) or column.dtype.kind == "M"):
        return _Kind.MEASUREMENT
    if column.dtype.kind in "OM" or is_serial(column):
        return _Kind.IDENTIFIER
    name = str(column.name)
    if is_index or (has_id_name(name) and not set(words(name)[:1]) <= _ONLY_COUNTS):
        counts = (np.diff(column.to_numpy(np.float64)) == 1).all()
        return _Kind.NAMED_COUNT if counts else _Kind.IDENTIFIER
    return _Kind.NUMBER if column.nunique() > _ABOUT_AS_GOOD * len(column) else _Kind.MEASUREMENT


def _spelled(column: pd.Series) -> pd.Series:
    """7, 7.0 and 007 are one identifier, and so are S1 and s1."""
    values = column.astype(object).map(lambda value: folded(label_of(value)), na_action="ignore")
    return values.astype("str").str.replace(r"^0+(\d+)$", r"\1", regex=True).reset_index(drop=True)
