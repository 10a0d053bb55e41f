"""A demonstration of a mistake: selecting on all rows, and cross-validating afterwards.

This is the only score in the product that comes from rows which a selection saw.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from boruta_lab.arrays import Mask
from boruta_lab.data.arrays_in import make_problem
from boruta_lab.data.problem import Problem
from boruta_lab.progress import CancelToken, Progress
from boruta_lab.sampling.folds import FOLDS, make_folds
from boruta_lab.selection.settings import Settings
from boruta_lab.selection.verdicts import Verdicts
from boruta_lab.studies.fold_scores import FoldScores, FoldStudy
from boruta_lab.studies.kept_rounds import KeptRounds, name_rows
from boruta_lab.studies.scoring import metric_for

CHOICES = ("wrong: selected on all rows", "right: selected in each fold")
MOST_KEPT = 10


@cache
def wide_noise() -> Problem:
    """60 × 2,000 of pure noise, where the mistake is at its worst."""
    features = np.random.default_rng(0).normal(size=(60, 2000))
    return make_problem(features, np.arange(60) % 2, truth=np.zeros(2000, bool))


def leak_steps(
    problem: Problem, settings: Settings, cancel_token: CancelToken | None = None
) -> Iterator[Progress[FoldScores]]:
    """Both ways keep the best-ranked columns, since on noise the guarded method confirms none."""
    kept = KeptRounds()
    folds = make_folds(problem, seed=settings.forest.random_state)
    result, total = FoldScores(metric_for(problem), CHOICES, folds), len(folds) + 1
    saw_all = yield from kept.select(problem, settings, cancel_token, Progress(result, 0, total))
    for done, fold in enumerate(folds, 1):
        so_far = Progress(result, done, total)
        honest = yield from kept.select(
            problem.take(fold.train), settings, cancel_token, so_far, 0.9, name_rows(fold.train)
        )
        result = result.plus_fold(problem, (_best(saw_all), _best(honest)), cancel_token)
        yield Progress(result, done + 1, total)


def _best(verdicts: Verdicts) -> Mask:
    n_columns = len(verdicts.names)
    kept = verdicts.best_first[: min(MOST_KEPT, max(1, n_columns // 2))]
    return np.isin(np.arange(n_columns), kept)


@dataclass(frozen=True)
class Leak(FoldStudy):
    name, action = "leak", "Show the mistake"
    question = "What if columns were chosen before the folds?"

    def steps(self, cancel_token: CancelToken) -> Iterator[Progress[FoldScores]]:
        return leak_steps(self.problem, self.settings, cancel_token)

    @property
    def seconds(self) -> float:
        return (FOLDS + 1) * self.run_seconds

    def finding(self, result: FoldScores) -> str:
        wrong, right = result.mean
        return (
            f"Selected before cross-validation, the top {result.mean_columns[0]:.0f} appear to "
            f"score {result.metric.name} {wrong:.2f}. Selected inside each fold, they score "
            f"{right:.2f}. Chance is {result.metric.chance:g}."
        )

    def notes(self, result: FoldScores) -> tuple[str, ...]:
        return (
            "Never report the upper score. Every other score in Boruta Lab comes from rows that "
            "the selection did not see.",
        )
