"""Row samples that keep the table's make-up: every class, whole groups, unbroken time."""

import numpy as np

from boruta_lab.arrays import Ints
from boruta_lab.data.problem import Problem

LEAST_ROWS = 10
_LEAST_GROUPS = 4
_SMALL_STRATUM = 10  # pairs and other small strata are only useful whole


def whole_units(problem: Problem) -> Ints | None:
    """Labels of the rows that must stay together in a sample or a fold, if any."""
    if problem.groups is not None:
        return problem.groups
    if problem.strata is not None and problem.n_rows < _SMALL_STRATUM * len(set(problem.strata)):
        return problem.strata
    return None


def sample_rows(problem: Problem, fraction: float, seed: int) -> Ints:
    """Sorted row positions. With one seed, a larger stratified sample contains a smaller one."""
    rng = np.random.default_rng([seed, 0])
    fraction = min(1.0, max(fraction, LEAST_ROWS / problem.n_rows))
    if (units := whole_units(problem)) is not None:
        unit = np.unique(units, return_inverse=True)[1]
        turn = rng.permutation(unit.max() + 1)[unit]
        wanted = max(_LEAST_GROUPS, round(fraction * (unit.max() + 1)))
        return _with_every_class(problem, turn, wanted)
    if problem.order is not None:
        age = np.argsort(np.argsort(problem.order, kind="stable"))
        wanted = round(fraction * problem.n_rows)
        start = int(rng.random() * (problem.n_rows - wanted + 1))
        return _with_every_class(problem, (age - start) % problem.n_rows, wanted)
    layer = np.unique(problem.kind.strata(problem.target, problem.strata), return_inverse=True)[1]
    sizes = np.bincount(layer)
    shuffled = np.lexsort((rng.random(problem.n_rows), layer))
    place = np.arange(problem.n_rows) - (np.cumsum(sizes) - sizes)[layer[shuffled]]
    return np.sort(shuffled[place < np.maximum(1, np.round(fraction * sizes))[layer[shuffled]]])


def _with_every_class(problem: Problem, turn: Ints, wanted: int) -> Ints:
    """Rows whose turn comes before `wanted`, plus the first turn of any class that is left out."""
    kept, labels = turn < wanted, problem.kind.must_appear(problem.target)
    for absent in np.setdiff1d(labels, labels[kept]):
        kept |= turn == turn[labels == absent].min()
    return np.flatnonzero(kept)
