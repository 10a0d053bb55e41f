"""The L1 linear model: a lasso, or one L1 logistic regression per class."""

import math
from typing import Any, Self

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Lasso, LogisticRegression

from boruta_lab.arrays import Array, Floats
from boruta_lab.quiet import silenced

# Of the penalty that would keep all noise out. Some shadows must get in, or there is no bar.
_PENALTY_SHARE = 0.3
_EVENNESS = 4.0  # of the random row weights: their deviation is half their mean


class L1Model:
    """Expects standardised columns, and a standardised target where that is a number."""

    def __init__(self, classifies: bool, seed: int) -> None:
        self._classifies, self._seed = classifies, seed

    def fit(self, X: Array, y: Array, sample_weight: Floats | None = None) -> Self:
        penalty = _PENALTY_SHARE * math.sqrt(2 * math.log(max(2, X.shape[1])) / len(y))
        # Like a forest's bootstrap: fitted alike in every round, a lucky column would always hit.
        weights = np.random.default_rng(self._seed).gamma(_EVENNESS, 1 / _EVENNESS, len(y))
        weights *= 1 if sample_weight is None else sample_weight
        with silenced(ConvergenceWarning):  # a rough fit ranks as well
            if self._classifies:
                labels = np.unique(y)
                sides = [y == label for label in (labels[1:] if len(labels) == 2 else labels)]
                fits = [self._logistic(X, side, weights, penalty) for side in sides]
            else:
                lasso = Lasso(penalty, selection="random", tol=1e-3, random_state=self._seed)
                fits = [lasso.fit(X, y, weights)]
        self.coef_ = np.vstack([fit.coef_ for fit in fits])
        return self

    def _logistic(self, X: Array, side: Array, weights: Floats, penalty: float) -> Any:
        share = np.average(side, weights=weights)
        spread = math.sqrt(max(share * (1 - share), 1e-12))
        return LogisticRegression(
            C=1 / (len(side) * penalty * spread),
            l1_ratio=1,
            solver="liblinear",
            intercept_scaling=10,  # liblinear penalises the intercept too
            tol=1e-3,
            random_state=self._seed,
        ).fit(X, side, weights)
