"""What is done once per run, before any round: rows are drawn and weighted, the target ranked."""

from dataclasses import replace

import numpy as np
import pandas as pd

from boruta_lab.data.duplicates import distinct_rows
from boruta_lab.data.names import counted
from boruta_lab.data.problem import Problem
from boruta_lab.data.rows import sample_rows
from boruta_lab.data.weights import weight_note
from boruta_lab.errors import InputError
from boruta_lab.selection.settings import ForestSettings

_HEAVY_TAILS = 9.0  # the kurtosis of an exponential distribution; a normal one has 3
_RARE = 0.25  # of the weight


def prepare(problem: Problem, settings: ForestSettings) -> Problem:
    """The problem as the learners see it. Its notes say what this step did, and only that."""
    problem = replace(problem, notes=())
    if settings.merge_duplicates and len(kept := distinct_rows(problem)) < problem.n_rows:
        note = (
            f"Left out {counted(problem.n_rows - len(kept), 'repeated row')}: "
            "exact copies make noise look real."
        )
        problem = replace(problem.take(kept), notes=(note,))
    if settings.sample_frac < 1:
        problem = problem.take(sample_rows(problem, settings.sample_frac, settings.random_state))
    return _weigh_classes(_rank_target(problem, settings), settings)


def _rank_target(problem: Problem, settings: ForestSettings) -> Problem:
    if problem.task != "regression" or settings.rank_target is False:
        return problem
    note = "The target's ranks are used in place of its values."
    if settings.rank_target == "auto":
        if not is_heavy_tailed(problem):
            return problem
        note = "The target is heavy-tailed, so its ranks are used: a few rows would decide all."
    ranks = pd.Series(problem.target).rank().to_numpy()
    return replace(problem, target=ranks, notes=(*problem.notes, note))


def is_heavy_tailed(problem: Problem) -> bool:
    if problem.task != "regression":
        return False
    scaled = problem.target / (np.abs(problem.target).max() or 1)
    squares = (scaled - scaled.mean()) ** 2
    return bool((squares**2).mean() > _HEAVY_TAILS * squares.mean() ** 2)


def _weigh_classes(problem: Problem, settings: ForestSettings) -> Problem:
    if problem.task == "regression":
        return problem
    weights = np.ones(problem.n_rows) if problem.weights is None else problem.weights
    totals = np.bincount(problem.target, weights)
    balanced = replace(problem, weights=weights / totals[problem.target])
    if settings.class_weight == "balanced":
        return balanced
    if settings.class_weight is None:
        # Only for two classes: among many, a tiny one would drown out all that the others tell.
        share = totals.min() / totals.sum()
        if not (settings.balance_rare and len(totals) == 2 and 0 < share < _RARE):
            return problem
        if weight_note(weights) and np.bincount(problem.target).min() >= _RARE * problem.n_rows:
            return problem  # a few heavy rows are the cause, and the problem's notes say so
        of = "" if problem.weights is None else " of the weight"
        note = f"One class is rare ({share:.1%}{of}), so the two classes are given equal weight."
        return replace(balanced, notes=(*problem.notes, note))
    by_class = np.ones(len(problem.classes))
    for label, weight in settings.class_weight:
        by_class[class_position(problem.classes, label)] = weight
    return replace(problem, weights=weights * by_class[problem.target])


def class_position(classes: tuple[str, ...], label: object) -> int:
    spellings = [str(label)]
    if isinstance(label, int | float | np.number):
        spellings += [f"{label:g}", str(float(label)), *([str(label == 1)] * (label in (0, 1)))]
    for spelling in spellings:
        if spelling in classes:
            return classes.index(spelling)
    raise InputError(f"class_weight names {label!r}, which is not a class of the target.")
