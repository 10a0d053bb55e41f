"""Boruta itself: our three methods, and the real BorutaPy package as an outside check."""

import itertools
import time
from contextlib import closing
from typing import Any

import numpy as np

from boruta_lab.arrays import Array, Floats
from boruta_lab.data.problem import Problem
from boruta_lab.learners.models import ModelRequest, sklearn_forest
from boruta_lab.learners.round_matrix import evenly_spread, standardised
from boruta_lab.progress import CancelToken, Progress
from boruta_lab.runtime import workers
from boruta_lab.runtime.threads import thread_count
from boruta_lab.selection.prepare import prepare
from boruta_lab.selection.rules import judge
from boruta_lab.selection.settings import Settings
from boruta_lab.studies.baselines.trial import Pick, Picking, Trial

_CELLS_WORTH_THREADS = 50_000


def pick_by_method(method: str, trial: Trial) -> Picking:
    settings = trial.settings(method=method)
    start = Progress(None, 0, 1)
    steps = trial.kept.play(trial.problem, settings, trial.cancel_token, start, rows=trial.rows)
    while True:
        try:
            yield next(steps).done
        except StopIteration as end:
            verdicts = judge(end.value.evidence, settings.rule)
            return Pick(verdicts.confirmed, verdicts.tentative, seconds=end.value.seconds)


def package_settings(trial: Trial) -> Settings:
    return trial.settings(method="borutapy", estimator="sklearn_forest", importance="impurity")


def pick_by_package(trial: Trial) -> Picking:
    settings = package_settings(trial)
    problem = prepare(trial.problem, settings.forest)
    target = problem.target if problem.classes else standardised(problem.target)
    threads = thread_count() if problem.features.size > _CELLS_WORTH_THREADS else 1
    seed = settings.forest.random_state % 2**32
    request = ModelRequest(settings.forest, problem.classes, problem.n_columns, seed, threads)
    rows = _plain_numbers(problem, trial.cancel_token), target, problem.weights
    with closing(
        workers.reports_of(trial.cancel_token, _run_package, request, settings, *rows)
    ) as reports:
        for report in reports:
            if isinstance(report, int):
                yield report / settings.max_iter
    assert isinstance(report, Pick)
    return report


def _plain_numbers(problem: Problem, cancel_token: CancelToken) -> Array:
    """The package takes neither text nor gaps: levels are numbered, and a gap is the least."""
    numbers = np.empty((problem.n_columns, problem.n_rows), np.float32)
    for place, (_, column) in enumerate(problem.features.items()):
        cancel_token.raise_if_cancelled()
        values = np.asarray(column.cat.codes if problem.is_category[place] else column, float)
        missing = np.isnan(values)
        present = np.zeros(0) if missing.all() else evenly_spread(values[~missing])
        numbers[place, ~missing], numbers[place, missing] = present, present.min(initial=0) - 1
    return numbers.T


def _run_package(
    report: workers.Report,
    request: ModelRequest,
    settings: Settings,
    X: Array,
    y: Array,
    weights: Floats | None,
) -> Pick:
    from boruta import BorutaPy

    forest, rounds = sklearn_forest(request), itertools.count()
    plain_fit = forest.fit

    def reporting_fit(*rows: Array) -> Any:  # the package fits the forest once a round
        report(next(rounds))
        return plain_fit(*rows, sample_weight=weights)

    forest.fit = reporting_fit
    started = time.perf_counter()
    fitted = BorutaPy(
        forest,
        n_estimators=settings.forest.n_estimators,
        perc=settings.rule.perc,
        alpha=settings.rule.alpha,
        two_step=settings.rule.correction != "bonferroni",
        max_iter=settings.max_iter + 1,  # it plays one round fewer than this
        random_state=request.seed,
    ).fit(X, y)
    # With no column rejected, `support_` is true throughout, even for the tentative ones.
    confirmed = fitted.support_ & ~fitted.support_weak_
    seconds = time.perf_counter() - started
    return Pick(confirmed, fitted.support_weak_, seconds=seconds)
