"""What is done once per run, before any round: rows are drawn and weighted, the target ranked."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from boruta_lab.data.covariates import covariate_basis, without_covariates
from boruta_lab.data.duplicates import distinct_rows
from boruta_lab.data.names import counted, quoted
from boruta_lab.data.problem import Problem
from boruta_lab.data.target_kinds import class_position
from boruta_lab.data.weights import rows_left
from boruta_lab.learners.settings import ForestSettings, rows_per_round
from boruta_lab.runtime.threads import one_blas_thread
from boruta_lab.sampling.samples import sample_rows

_RARE = 0.25  # of the weight


class Adjustment(NamedTuple):
    note: str  # explains it to a user; empty for what the user asked for
    method: str  # states it in a paper


_Step = tuple[Problem, Adjustment | None]


def prepare(problem: Problem, settings: ForestSettings) -> Problem:
    """The problem as the learners see it. Its notes say what this step did, and only that."""
    problem, made = adjusted(problem, settings)
    return replace(problem, notes=tuple(each.note for each in made if each.note))


def adjusted(problem: Problem, settings: ForestSettings) -> tuple[Problem, list[Adjustment]]:
    made = []
    steps = (_merge_duplicates, _sample, _respond, _rank_target, _weigh_classes, _adjust, _slice)
    for step in steps:
        problem, adjustment = step(problem, settings)
        made += [adjustment] if adjustment else []
    return problem, made


def _merge_duplicates(problem: Problem, settings: ForestSettings) -> _Step:
    if not settings.merge_duplicates or len(kept := distinct_rows(problem)) == problem.n_rows:
        return problem, None
    repeats = counted(problem.n_rows - len(kept), "repeated row")
    return problem.take(kept), Adjustment(
        f"Left out {repeats}: exact copies make noise look real.",
        "Exact duplicates of a row were counted once.",
    )


def _sample(problem: Problem, settings: ForestSettings) -> _Step:
    if settings.sample_frac == 1:
        return problem, None
    rows = sample_rows(problem, settings.sample_frac, settings.random_state)
    method = f"One random sample of {100 * settings.sample_frac:g}% of the rows was drawn."
    return problem.take(rows), Adjustment("", method)


def _slice(problem: Problem, settings: ForestSettings) -> _Step:
    """The rounds draw the slices: this only tells of them."""
    if (size := rows_per_round(settings, problem.n_rows)) == problem.n_rows:
        return problem, None
    also = "for curves and for effects that depend on one of the strongest"
    return problem, Adjustment(
        f"Each round's forest grows on {size:,} fresh rows. The score alone sees all rows, and "
        f"looks {also} columns too.",
        f"Each round's forest was grown on a fresh sample of {size:,} rows. The tests of single "
        f"features used all rows, and also looked {also} features.",
    )


def _respond(problem: Problem, _: ForestSettings) -> _Step:
    """From the rows at hand alone, so that a fold knows nothing of its test rows."""
    if problem.outcome is None:
        return problem, None
    method = "The learner's target was the log-rank score: the event less the Nelson–Aalen hazard."
    return replace(problem, target=problem.kind.response_of(problem.outcome)), Adjustment(
        "", method
    )


def _adjust(problem: Problem, _: ForestSettings) -> _Step:
    if problem.covariates is None:
        return problem, None
    with one_blas_thread():
        basis = covariate_basis(problem.covariates)
        target, weights = problem.kind.adjusted(problem.target, problem.weights, basis)
        features = without_covariates(problem.features, basis, weights)
    how = "overlap weights from a logistic" if problem.classes else "the residuals of a linear"
    method = (
        f"The analysis was adjusted for {', '.join(map(quoted, problem.covariates.columns))}, by "
        f"{how} model with splines. Numeric features that followed these were residualised too."
    )
    adjusted = replace(problem, features=features, target=target, weights=weights)
    note = ""
    if problem.classes and weights is not None and (left := rows_left(weights)):
        note = (
            f"The covariates all but rule out some class in most rows. Only about {left:,.0f} rows "
            "can be compared across all classes, so little can be confirmed: set one class against "
            "the rest, or adjust for less."
        )
    return adjusted, Adjustment(note, method)


def _rank_target(problem: Problem, settings: ForestSettings) -> _Step:
    if problem.classes or settings.rank_target is False:
        return problem, None
    note = "The target's ranks are used in place of its values."
    if settings.rank_target == "if_heavy_tailed":
        if not problem.kind.is_heavy_tailed(problem.target):
            return problem, None
        note = "The target is heavy-tailed, so its ranks are used: a few rows would decide all."
    ranks = pd.Series(problem.target).rank().to_numpy()
    return replace(problem, target=ranks), Adjustment(note, "The target was replaced by its ranks.")


def _weigh_classes(problem: Problem, settings: ForestSettings) -> _Step:
    if not problem.classes:
        return problem, None
    weights = np.ones(problem.n_rows) if problem.weights is None else problem.weights
    totals = np.bincount(problem.target, weights)
    balanced = replace(problem, weights=weights / totals[problem.target])
    if settings.class_weight == "balanced":
        return balanced, Adjustment("", "Classes were weighted to equal totals.")
    if settings.class_weight is None:
        # Only for two classes: among many, a tiny one would drown out all that the others tell.
        share = totals.min() / totals.sum()
        if not (settings.balance_rare and len(totals) == 2 and 0 < share < _RARE):
            return problem, None
        if rows_left(weights) and np.bincount(problem.target).min() >= _RARE * problem.n_rows:
            return problem, None  # a few heavy rows are the cause, and the problem's notes say so
        of = "" if problem.weights is None else " of the weight"
        return balanced, Adjustment(
            f"One class is rare ({share:.1%}{of}), so the two classes are given equal weight.",
            "As one class was rare, the two classes were weighted to equal totals.",
        )
    by_class = np.ones(len(problem.classes))
    for label, weight in settings.class_weight:
        by_class[class_position(problem.classes, label)] = weight
    weighted = replace(problem, weights=weights * by_class[problem.target])
    return weighted, Adjustment("", "Classes were weighted.")
