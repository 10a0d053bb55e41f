"""One textbook test per column, with Benjamini–Hochberg: what Boruta has to beat."""

import numpy as np
import pandas as pd

from boruta_lab.arrays import Array, Floats, Ints, Mask
from boruta_lab.data.problem import Problem
from boruta_lab.data.structure.scores import centred_ranks
from boruta_lab.studies.baselines.trial import Pick, Picking, Trial

RATE = 0.05
_COLUMNS_PER_REPORT = 100


def pick_by_plain_test(trial: Trial) -> Picking:
    problem, p_values = trial.prepared(), []
    for place, (_, column) in enumerate(problem.features.items()):
        trial.cancel_token.raise_if_cancelled()
        if place % _COLUMNS_PER_REPORT == 0:
            yield place / problem.n_columns
        p_values.append(plain_p_value(column, problem))
    return Pick(discoveries(np.array(p_values)))


def discoveries(p_values: Floats) -> Mask:
    from scipy.stats import false_discovery_control

    return np.asarray(false_discovery_control(p_values) <= RATE)


def plain_p_value(column: "pd.Series[float]", problem: Problem) -> float:
    """Spearman, Kruskal–Wallis or χ². A number's gaps are left out, a category's are a level."""
    from scipy.special import chdtrc

    if isinstance(column.dtype, pd.CategoricalDtype):
        test = _chi_square if problem.classes else _kruskal_wallis
        statistic, freedom = test(column.cat.codes.to_numpy(), problem.target)
    else:
        values = column.to_numpy(np.float64)
        if (known := ~np.isnan(values)).sum() < 3:
            return 1.0
        statistic, freedom = (_kruskal_wallis if problem.classes else _spearman)(
            problem.target[known], values[known]
        )
    return float(chdtrc(freedom, statistic)) if freedom else 1.0


def _unit_ranks(values: Array) -> Floats:
    ranks = centred_ranks(values[:, None])[:, 0].astype(float)
    return np.asarray(ranks / (np.sqrt(np.square(ranks).sum()) or 1))


def _spearman(one: Array, other: Array) -> tuple[float, int]:
    return (len(one) - 1) * (_unit_ranks(one) * _unit_ranks(other)).sum() ** 2, 1


def _kruskal_wallis(labels: Ints, values: Array) -> tuple[float, int]:
    level = pd.factorize(labels)[0]
    explained = (np.bincount(level, _unit_ranks(values)) ** 2 / np.bincount(level)).sum()
    return (len(level) - 1) * explained, int(level.max())


def _chi_square(one: Ints, other: Ints) -> tuple[float, int]:
    rows, columns = pd.factorize(one)[0], pd.factorize(other)[0]
    cells, counts = np.unique(np.stack([rows, columns]), axis=1, return_counts=True)
    margins = np.bincount(rows)[cells[0]] * np.bincount(columns)[cells[1]]
    return len(one) * max(0, (counts**2 / margins).sum() - 1), int(rows.max() * columns.max())
