"""The search for structure, from the surest sign to the faintest."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np
import pandas as pd

from boruta_lab.arrays import Ints
from boruta_lab.data.duplicates import copy_labels
from boruta_lab.data.problem import Problem, Structure, StructureKind
from boruta_lab.data.structure.clumps import find_clumps
from boruta_lab.data.structure.levels import LEAST_GROUPS
from boruta_lab.data.structure.markers import edge_columns, find_marker
from boruta_lab.data.structure.neighbours import (
    cut_into_runs,
    even_run_length,
    independent_stretches,
    neighbours_are_alike,
)
from boruta_lab.data.structure.scores import Scores
from boruta_lab.runtime.threads import one_blas_thread

_LEAST_ROWS = 3 * LEAST_GROUPS
_SAMPLED_ROWS = 8000
_SAMPLED_SHARE = 0.05  # of a long table, so that the sample holds pairs from its small groups
_STRETCH = 100
_MOST_CLOCKS = 3


def with_structure(problem: Problem, identifiers: pd.DataFrame) -> Problem:
    """The problem with any groups or series that it shows and was not told of.

    `identifiers` are columns that are no features but may name the groups.
    """
    if problem.groups is not None or (found := _search(problem, identifiers)).structure is None:
        return problem
    # Exact copies look like subjects, but have a cure of their own.
    copies = copy_labels(problem)
    firsts = np.unique(copies, return_index=True)[1]
    if len(firsts) < problem.n_rows:
        found = _search(problem.take(firsts), identifiers.iloc[firsts]).take(copies)
    if found.structure is None:
        return problem
    notes = (*problem.notes, _note(found.structure, problem.n_rows))
    return replace(
        problem, groups=found.groups, order=found.order, structure=found.structure, notes=notes
    )


def _note(structure: Structure, n_rows: int) -> str:
    return (
        f"Found {structure.description}: the {n_rows:,} rows count as {structure.worth}, in "
        'shadows, samples and folds. Setting rows to "independent" overrules this.'
    )


@one_blas_thread()
def _search(problem: Problem, identifiers: pd.DataFrame) -> Problem:
    if problem.n_rows < _LEAST_ROWS:
        return problem
    rows = _sample(problem.n_rows)
    scores = Scores.of(problem, rows)
    if not scores.features.size:
        return problem
    if marker := find_marker(problem, identifiers, rows, scores):
        kind: StructureKind = "stem" if marker.cut else "label" if marker.is_label else "value"
        return _grouped(problem, marker.labels(), Structure(kind, str(marker.column.name)))
    if problem.order is not None:
        return problem
    if found := _along(problem, np.arange(problem.n_rows), scores, None):
        return found
    for name, order in islice(_clocks(problem, identifiers), _MOST_CLOCKS):
        if found := _along(problem, order, Scores.of(problem, order[rows]), name):
            return found
    if (clumps := find_clumps(problem, scores)) is not None:
        return _grouped(problem, clumps, Structure("clumps"))
    return problem


def _along(problem: Problem, order: Ints, scores: Scores, clock: str | None) -> Problem | None:
    """Runs or a series in this order of the rows. `scores` are those of its sample."""
    sample, places = _sample(len(order)), order.argsort()
    length = even_run_length(problem, order[sample], sample, scores)
    runs: Ints | None = np.arange(len(order)) // length if length else None
    if neighbours_are_alike(problem, order[sample], scores):
        if (cut := cut_into_runs(problem, order)) is None:
            structure = Structure("series", clock, independent_stretches(problem, order))
            return replace(problem, order=places.astype(float), structure=structure)
        runs = cut if runs is None else runs
    return None if runs is None else _grouped(problem, runs[places], Structure("runs", clock))


def _sample(n_rows: int) -> Ints:
    """Unbroken stretches from all over the table."""
    wanted = max(_SAMPLED_ROWS, int(_SAMPLED_SHARE * n_rows))
    if n_rows <= wanted:
        return np.arange(n_rows)
    starts = np.linspace(0, n_rows - _STRETCH, wanted // _STRETCH, dtype=int)
    return np.asarray((starts[:, None] + np.arange(_STRETCH)).ravel())


def _clocks(problem: Problem, identifiers: pd.DataFrame) -> Iterator[tuple[str, Ints]]:
    """Dates and counters that tick evenly but are out of order, each with the order they give."""
    places = edge_columns(problem)
    first = problem.as_numbers(slice(_STRETCH), places)
    with np.errstate(invalid="ignore"):  # a time is a whole number of seconds
        ticks = (np.abs(first * 86400 - np.rint(first * 86400)) < 1e-4).all(axis=0)
    ordered = np.sort(first, axis=0)
    ticks &= ~problem.is_category[places] & (ordered[1:] > ordered[:-1]).all(axis=0)
    columns = [problem.features.iloc[:, at] for at in places[ticks]]
    columns += [column for _, column in identifiers.items() if column.dtype.kind in "iuf"]
    for column in columns:
        times = column.to_numpy(np.float64, na_value=np.nan)
        gaps = np.diff(np.sort(times))
        even = np.isclose(gaps, np.median(gaps), rtol=0.15).mean() > 0.7 and gaps.min() > 0
        if even and not (column.is_monotonic_increasing or column.is_monotonic_decreasing):
            yield str(column.name), times.argsort()


def _grouped(problem: Problem, labels: Ints, structure: Structure) -> Problem:
    # Nothing says that rows with no label belong together.
    groups = pd.factorize(np.where(labels < 0, -1 - np.arange(len(labels)), labels))[0]
    return replace(
        problem, groups=groups, structure=replace(structure, units=int(groups.max()) + 1)
    )
