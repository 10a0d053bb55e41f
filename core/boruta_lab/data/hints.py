"""Things worth a second look: a likely code for missing, a column that gives the target away."""

import numpy as np

from boruta_lab.data.names import counted, listed, quoted
from boruta_lab.data.problem import Problem

_SAMPLED_CELLS = 3_000_000
_LEAST_ROWS = 30


def giveaways(problem: Problem) -> list[str]:
    """Columns that nearly settle the target alone: sorted by one, neighbours share a target."""
    if problem.n_rows < _LEAST_ROWS:
        return []
    count = int(np.clip(_SAMPLED_CELLS // problem.n_columns, 200, 5000))
    # Shuffled, so that ties in a column do not inherit the order of a sorted table.
    rows = np.random.default_rng(0).permutation(problem.n_rows)[:count]
    values = problem.as_numbers(rows)
    order = np.argsort(values, axis=0, kind="stable")
    settles = problem.kind.is_given_away(problem.target[rows], order)
    return [problem.names[at] for at in np.flatnonzero(settles)]


def missing_code_hint(code: str, names: list[str]) -> str:
    return (
        f"{code} may be a code for missing, in {counted(len(names), 'column')}: {listed(names, 3)}."
    )


def giveaway_hint(names: list[str]) -> str:
    return (
        f"The target is nearly given away by {listed(names)}: leave out a column that is made "
        "from the target, or known only after it."
    )


def towering_hint(name: str) -> str:
    return f"{quoted(name)} towers over the other columns. Is it known before the outcome?"
