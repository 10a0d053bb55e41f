"""Add one column of noise, and keep the columns that are more important than it."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from boruta_lab.arrays import Array, Floats, Mask
from boruta_lab.data.names import unique_names
from boruta_lab.data.problem import Problem
from boruta_lab.learners.settings import ForestSettings
from boruta_lab.progress import CancelToken
from boruta_lab.studies.baselines.importances import fitted_importances
from boruta_lab.studies.baselines.trial import Pick, Picking, Trial

DRAWS = 5
NOISES: Mapping[str, Callable[[np.random.Generator, int], Array]] = {
    "normal": lambda rng, rows: rng.normal(size=rows),
    "exponential": lambda rng, rows: rng.exponential(size=rows),
    "uniform": lambda rng, rows: rng.uniform(size=rows),
    "binary": lambda rng, rows: rng.integers(2, size=rows),
}


@dataclass(frozen=True, eq=False)
class NoisePicks:
    picked: Mapping[str, Mask]  # by distribution: draws × columns; the pick is the first draw


def pick_above_noise(trial: Trial) -> Picking:
    started = time.perf_counter()
    problem, chosen = trial.prepared(), trial.options.noise
    picked = _above_noise(trial, problem, chosen, 0)
    seconds = time.perf_counter() - started
    if not trial.detailed:
        return Pick(picked)
    every: list[Mask] = []
    for noise in NOISES:
        for draw in range(DRAWS):
            yield len(every) / (len(NOISES) * DRAWS)
            known = (noise, draw) == (chosen, 0)
            every.append(picked if known else _above_noise(trial, problem, noise, draw))
    by_noise = dict(zip(NOISES, np.reshape(every, (len(NOISES), DRAWS, -1)), strict=True))
    return Pick(picked, detail=NoisePicks(by_noise), seconds=seconds)


def importances_beside_noise(
    problem: Problem, forest: ForestSettings, noise: str, draw: int, cancel_token: CancelToken
) -> Floats:
    """Of a prepared problem's columns, then of the noise column."""
    # A stream of its own: the seed alone could repeat a made-up table's first column.
    rng = np.random.default_rng([forest.random_state, draw, list(NOISES).index(noise), 1])
    name = unique_names([*problem.names, "noise"])[-1]
    added = pd.Series(NOISES[noise](rng, problem.n_rows), problem.features.index, name=name)
    features = pd.concat([problem.features, added], axis=1)
    (importance,) = fitted_importances(
        replace(problem, features=features, truth=None), forest, 1, cancel_token
    )
    return importance


def _above_noise(trial: Trial, problem: Problem, noise: str, draw: int) -> Mask:
    importance = importances_beside_noise(
        problem, trial.settings().forest, noise, draw, trial.cancel_token
    )
    return np.asarray(importance[:-1] > importance[-1])
