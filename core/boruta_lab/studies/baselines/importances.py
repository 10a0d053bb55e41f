"""Plain importances, with no shadows: what the simpler methods rank by."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

import numpy as np

from boruta_lab.arrays import Floats
from boruta_lab.data.problem import Problem
from boruta_lab.learners.factory import make_learner
from boruta_lab.learners.settings import ForestSettings
from boruta_lab.progress import CancelToken
from boruta_lab.sampling.shadows import RoundPlan


def plain_plan(problem: Problem, seed: int, fit: int = 0) -> RoundPlan:
    """Every column and no shadow."""
    own_seed = int(np.random.SeedSequence([seed, fit, 1]).generate_state(1)[0] >> 1)
    unshuffled = np.arange(problem.n_rows, dtype=np.uint32)[None]
    return RoundPlan(
        np.arange(problem.n_columns), np.empty(0, np.int64), unshuffled, own_seed, problem.n_rows
    )


def fitted_importances(
    problem: Problem, settings: ForestSettings, fits: int, cancel_token: CancelToken
) -> Iterator[Floats]:
    """Each column's importance in a prepared problem, once per seed."""
    with closing(
        make_learner(problem, replace(settings, look_ahead=False), cancel_token, -1)
    ) as learner:
        for fit in range(fits):
            cancel_token.raise_if_cancelled()
            yield learner.score(plain_plan(problem, settings.random_state, fit))
