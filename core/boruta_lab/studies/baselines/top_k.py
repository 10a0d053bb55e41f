"""Keep the K most important columns, where K is given or chosen by cross-validation."""

from dataclasses import dataclass

import numpy as np

from boruta_lab.arrays import Floats, Ints
from boruta_lab.sampling.folds import make_folds
from boruta_lab.studies.baselines.importances import fitted_importances
from boruta_lab.studies.baselines.trial import Pick, Picking, Trial, best
from boruta_lab.studies.fold_scores import FoldScores
from boruta_lab.studies.scoring import metric_for

SIZES_TRIED = 12
INNER_FOLDS = 4


@dataclass(frozen=True, eq=False)
class SeedSpread:
    fits: Floats  # seeds × columns
    k: int

    @property
    def mean(self) -> Floats:
        return np.asarray(self.fits.mean(axis=0))

    @property
    def spread(self) -> Floats:
        return np.asarray(self.fits.std(axis=0, ddof=int(len(self.fits) > 1)))

    @property
    def times_in_top(self) -> Ints:
        return np.asarray(np.sum([best(fit, self.k) for fit in self.fits], axis=0))


@dataclass(frozen=True, eq=False)
class KCurve:
    sizes: Ints
    scores: Floats  # folds × sizes

    @property
    def mean(self) -> Floats:
        return np.asarray(self.scores.mean(axis=0))

    @property
    def error(self) -> Floats:
        """The standard error of the mean."""
        n_folds = len(self.scores)
        return np.asarray(self.scores.std(axis=0, ddof=int(n_folds > 1)) / np.sqrt(n_folds))

    @property
    def good_enough(self) -> float:
        top = self.mean.argmax()
        return float(self.mean[top] - self.error[top])

    @property
    def chosen(self) -> int:
        """The smallest K within one standard error of the best."""
        return int(self.sizes[np.argmax(self.mean >= self.good_enough)])


def pick_top_k(trial: Trial) -> Picking:
    seeds, fits = trial.options.seeds, []
    for fit in fitted_importances(
        trial.prepared(), trial.settings().forest, seeds, trial.cancel_token
    ):
        fits.append(fit)
        yield len(fits) / seeds
    spread = SeedSpread(np.array(fits), trial.options.k)
    return Pick(best(spread.mean, spread.k), detail=spread)


def pick_by_cross_validation(trial: Trial) -> Picking:
    """Each fold ranks the columns anew: a ranking from all rows would flatter every K."""
    problem, forest, cancel_token = trial.prepared(), trial.settings().forest, trial.cancel_token
    folds = make_folds(problem, INNER_FOLDS, forest.random_state)
    sizes = _sizes(problem.n_columns)
    scored = FoldScores(metric_for(problem), tuple(map(str, sizes)), folds)
    for fold in folds:
        (importance,) = fitted_importances(problem.take(fold.train), forest, 1, cancel_token)
        scored = scored.plus_fold(problem, [best(importance, k) for k in sizes], cancel_token)
        yield len(scored) / len(folds)
    curve = KCurve(sizes, scored.scores)
    (importance,) = fitted_importances(problem, forest, 1, cancel_token)
    return Pick(best(importance, curve.chosen), detail=curve)


def _sizes(n_columns: int) -> Ints:
    """Close together among small K, where one column more matters most."""
    count = min(SIZES_TRIED, n_columns)
    steps = np.rint(np.geomspace(1, n_columns, count)).astype(int)
    return np.unique(np.maximum(steps, np.arange(1, count + 1)))
