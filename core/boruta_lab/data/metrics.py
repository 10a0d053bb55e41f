"""Held-out scores: how well guesses of a target fit rows that the model never saw."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from boruta_lab.arrays import Array, Floats
from boruta_lab.data.survival import log_rank_scores

_PAIRS_AT_ONCE = 4_000_000


class Side(NamedTuple):
    """The training rows or the test rows."""

    target: Array
    weights: Floats | None
    outcome: Floats | None = None  # where the target was made from more than one column


# From a response for the training rows to a guess per test row: a number, or each class's chance.
Predict = Callable[[Array], Floats]


@dataclass(frozen=True)
class Metric:
    """Higher is better, and 1 is perfect."""

    name: str
    chance: float
    meaning: str
    score: Callable[[Side, Side, Predict], float]
    error: Callable[[Side, Side, Predict], float] | None = None  # in the target's own units


def _auc(train: Side, test: Side, predict: Predict) -> float:
    seen, asked = np.unique(train.target), np.unique(test.target)
    if len(seen) < 2 or len(asked) < 2:
        return AUC.chance
    by_class = dict(zip(seen.tolist(), predict(train.target).T, strict=True))
    weights = np.ones(len(test.target)) if test.weights is None else test.weights

    def of_class(label: int) -> float:
        """Mann and Whitney's count. scikit-learn's checks take longer than the model."""
        level, is_own = np.unique(by_class[label], return_inverse=True)[1], test.target == label
        own, others = (np.bincount(level, weights * side) for side in (is_own, ~is_own))
        return float((own * (others.cumsum() - others / 2)).sum() / (own.sum() * others.sum()))

    return float(np.mean([of_class(k) if k in by_class else AUC.chance for k in asked.tolist()]))


def _guessed_amounts(train: Side, predict: Predict) -> Floats:
    centre = np.average(train.target, weights=train.weights)
    scale = np.abs(train.target - centre).max() or 1.0  # the model takes tiny gains for none
    return np.asarray(centre + scale * predict((train.target - centre) / scale))


def _r_squared(train: Side, test: Side, predict: Predict) -> float:
    guesses = _guessed_amounts(train, predict), np.average(train.target, weights=train.weights)
    scale = np.ptp(test.target) or 1.0
    error, baseline = (
        np.average(((test.target - guess) / scale) ** 2, weights=test.weights) for guess in guesses
    )
    return float(1 - error / baseline) if baseline else R_SQUARED.chance


def _rank_r_squared(train: Side, test: Side, predict: Predict) -> float:
    ladder = np.sort(train.target)

    def ranked(side: Side) -> Side:
        ranks = ladder.searchsorted(side.target) + ladder.searchsorted(side.target, "right")
        return Side(ranks / 2, side.weights)

    return _r_squared(ranked(train), ranked(test), predict)


def _mean_error(train: Side, test: Side, predict: Predict) -> float:
    misses = np.abs(test.target - _guessed_amounts(train, predict))
    return float(np.average(misses, weights=test.weights))


def _c_index(train: Side, test: Side, predict: Predict) -> float:
    """Harrell's. A row that is censored at the time of an event counts as having outlived it."""
    assert train.outcome is not None and test.outcome is not None
    if not train.outcome[:, 1].any():
        return C_INDEX.chance
    risk, (time, event) = predict(log_rank_scores(train.outcome)), test.outcome.T
    weights = np.ones(len(time)) if test.weights is None else test.weights
    pairs = right = 0.0
    for rows in np.array_split(np.flatnonzero(event), 1 + len(time) ** 2 // _PAIRS_AT_ONCE):
        own = time[rows, None]
        later = (time > own) | ((time == own) & (event == 0))
        pairs += weights[rows] @ later @ weights
        right += weights[rows] @ (later * (1 + np.sign(risk[rows, None] - risk)) / 2) @ weights
    return float(right / pairs) if pairs else C_INDEX.chance


def gini(auc: float) -> float:
    return 2 * auc - 1


AUC = Metric("AUC", 0.5, "how often a row of one class is ranked above a row of the other", _auc)
MEAN_AUC = Metric("mean AUC", 0.5, "the AUC of each class against the rest, averaged", _auc)
R_SQUARED = Metric(
    "R²",
    0.0,
    "the share of squared error saved over guessing the training mean",
    _r_squared,
    _mean_error,
)
RANK_R_SQUARED = Metric(
    "R² of ranks",
    0.0,
    "R² on the target's ranks, since a few extreme rows would decide a plain R²",
    _rank_r_squared,
    _mean_error,
)
C_INDEX = Metric(
    "C-index",
    0.5,
    "how often, of two rows, the one with the earlier event is given the higher risk",
    _c_index,
)
