"""Things worth a second look: a likely code for missing, a column that gives the target away."""

import numpy as np
import pandas as pd

from boruta_lab.arrays import Ints, Mask
from boruta_lab.data.names import counted, listed
from boruta_lab.data.problem import Problem

_SAMPLED_CELLS = 3_000_000
_LEAST_ROWS = 30
_GIVES_AWAY = {"classification": 0.9, "regression": 0.97}


def giveaways(problem: Problem) -> list[str]:
    """Columns that nearly settle the target alone: sorted by one, neighbours share a target."""
    if problem.n_rows < _LEAST_ROWS:
        return []
    count = int(np.clip(_SAMPLED_CELLS // problem.n_columns, 200, 5000))
    # Shuffled, so that ties in a column do not inherit the order of a sorted table.
    rows = np.random.default_rng(0).permutation(problem.n_rows)[:count]
    values = problem.as_numbers(rows)
    order = np.argsort(values, axis=0, kind="stable")
    return [problem.names[at] for at in np.flatnonzero(_settles(problem, rows, order))]


def _settles(problem: Problem, rows: Ints, order: Ints) -> Mask:
    target = problem.target[rows]
    if problem.task == "classification":
        shares = np.bincount(target) / len(target)
        by_chance = 1 - (shares**2).sum()
        # Even a perfect column changes class once between each two classes.
        changes = (np.diff(target[order], axis=0) != 0).sum(axis=0) - (shares > 0).sum() + 1
        unlike = changes / len(target)
        if by_chance * len(target) < 10:  # too few of the rarer class to tell
            return np.zeros(problem.n_columns, dtype=bool)
    else:
        ranks = pd.Series(target).rank().to_numpy()
        by_chance = 2 * ranks.var()
        unlike = (np.diff(ranks[order], axis=0) ** 2).mean(axis=0)
    return np.asarray(unlike < (1 - _GIVES_AWAY[problem.task]) * by_chance)


def missing_code_hint(code: str, names: list[str]) -> str:
    return (
        f"{code} may be a code for missing, in {counted(len(names), 'column')}: {listed(names, 3)}."
    )


def giveaway_hint(names: list[str]) -> str:
    return (
        f"The target is nearly given away by {listed(names)}: leave out a column that is made "
        "from the target, or known only after it."
    )
