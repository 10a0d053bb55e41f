"""A comparison as tables."""

import numpy as np
import pandas as pd

from boruta_lab.arrays import Ints
from boruta_lab.selection.picks import score_picks
from boruta_lab.studies.baselines.comparison import Comparison

LEFT_OUT, TENTATIVE, PICKED = range(3)


def summary_table(comparison: Comparison) -> pd.DataFrame:
    """One row per method, and one for keeping everything. `spread` is the folds' deviation."""
    problem = comparison.problem
    entries = [(o.title, o.pick.picked, o.seconds, o.scores) for o in comparison.outcomes]
    everything = np.ones(problem.n_columns, bool)
    entries.append(("All columns", everything, np.nan, comparison.all_columns_scores))
    rows = []
    for title, picked, seconds, scores in entries:
        row = {"method": title, "picked": int(picked.sum())}
        if problem.truth is not None:
            picks = score_picks(picked, problem.truth)
            row |= {"right": picks.found, "wrong": picks.false, "missed": picks.missed}
        by_fold = pd.Series(scores, dtype=float)
        rows.append(row | {"seconds": seconds, "score": by_fold.mean(), "spread": by_fold.std()})
    return pd.DataFrame(rows)


def states(comparison: Comparison) -> Ints:
    """Methods × columns: PICKED, TENTATIVE or LEFT_OUT."""
    grid = PICKED * comparison.picked.astype(int)
    for row, outcome in zip(grid, comparison.outcomes, strict=True):
        if outcome.pick.tentative is not None:
            row[outcome.pick.tentative] = TENTATIVE
    return np.asarray(grid)


def most_picked_first(comparison: Comparison) -> Ints:
    return np.argsort(-states(comparison).sum(axis=0), kind="stable")


def grid_table(comparison: Comparison) -> pd.DataFrame:
    """One row per column, one column per method."""
    words = np.array(["", "tentative", "picked"])[states(comparison)]
    titles = [outcome.title for outcome in comparison.outcomes]
    table = pd.DataFrame(
        {"feature": comparison.problem.names, "votes": comparison.picked.sum(axis=0)}
        | dict(zip(titles, words, strict=True))
    )
    if comparison.problem.truth is not None:
        table["truth"] = np.where(comparison.problem.truth, "useful", "noise")
    return table.iloc[most_picked_first(comparison)].reset_index(drop=True)
