"""The columns to adjust for, as a basis in which a model of them can bend."""

from itertools import combinations

import numpy as np
import pandas as pd

from boruta_lab.arrays import Floats, Ints
from boruta_lab.data.features import has_kind, replace_columns
from boruta_lab.data.names import quoted
from boruta_lab.errors import InputError
from boruta_lab.quiet import silenced

_MOST_TERMS = 1000
_MOST_PRODUCTS = 30
_ROWS_PER_PRODUCT = 40
_CELLS_AT_ONCE = 4_000_000
_FOLLOWS = 0.001  # a p-value
_RIDGE = 0.05  # in rows: only enough to settle terms that repeat each other


def covariate_basis(covariates: pd.DataFrame) -> Floats:
    """A constant, a term per level, a spline per number, and products of some of them."""
    n_rows = len(covariates)
    n_knots = int(np.clip(round(n_rows ** (1 / 3)), 3, 30))
    terms: list[Floats] = [np.ones((n_rows, 1))]
    straight: list[Floats] = []
    for name, column in covariates.items():
        is_category = isinstance(column.dtype, pd.CategoricalDtype)
        if is_category or column.nunique() <= n_knots:
            codes = pd.factorize(column, use_na_sentinel=False)[0]
            if codes.max() >= min(_MOST_TERMS, n_rows / 2):
                raise InputError(
                    f"{quoted(name)} has too many levels to adjust for ({codes.max() + 1:,} in "
                    f"{n_rows:,} rows): use more rows, or make it a group or a stratum."
                )
            terms.append((codes[:, None] == np.arange(codes.max() + 1)).astype(float))
            straight += [terms[-1][:, 1:] - terms[-1][:, 1:].mean(axis=0)]
        else:
            terms.append(_spline(column.to_numpy(np.float64), n_knots))
            straight.append(2 * np.nan_to_num(column.rank(pct=True).to_numpy() - 0.5)[:, None])
    room = min(_MOST_PRODUCTS, n_rows // _ROWS_PER_PRODUCT)
    for one, other in sorted(combinations(straight, 2), key=lambda two: two[0].size * two[1].size):
        if (room := room - one.shape[1] * other.shape[1]) < 0:
            break
        terms.append((one[:, :, None] * other[:, None, :]).reshape(n_rows, -1))
    if (count := sum(term.shape[1] for term in terms)) > min(_MOST_TERMS, n_rows + len(terms)):
        raise InputError(
            f"Adjusting takes {count:,} terms, too many for {n_rows:,} rows: adjust for less."
        )
    return np.hstack(terms)


def _spline(values: Floats, n_knots: int) -> Floats:
    """Cubic, with knots at the quantiles, and a term for missing."""
    from scipy.interpolate import BSpline

    known = np.isfinite(values)
    knots = np.unique(np.quantile(values[known], np.linspace(0, 1, n_knots)))
    padded = np.pad(knots, 3, mode="edge")
    terms = BSpline.design_matrix(np.where(known, values, knots[0]), padded, 3).toarray()
    return np.column_stack([terms * known[:, None], ~known]) if not known.all() else terms


def fitted(basis: Floats, values: Floats, weights: Floats | None) -> Floats:
    """What the basis explains of each column of `values`, by least squares."""
    weighted = basis if weights is None else basis * (weights / weights.mean())[:, None]
    gram = weighted.T @ basis + _RIDGE * np.eye(basis.shape[1])
    centre = np.average(values, axis=0, weights=weights)
    return np.asarray(centre + basis @ np.linalg.solve(gram, weighted.T @ (values - centre)))


def overlap_weights(basis: Floats, classes: Ints, weights: Floats | None) -> Floats:
    """Weights under which the covariates are alike in every class (Li and Li, 2019)."""
    from sklearn.linear_model import LogisticRegression

    given = np.ones(len(classes)) if weights is None else weights / weights.mean()
    seen, own = np.unique(classes, return_inverse=True)
    if len(seen) < 2:
        return given
    with silenced(UserWarning):  # of slow convergence, or of many small classes
        # Newton's method is far quicker, as long as its matrix is small.
        solver = "newton-cholesky" if basis.shape[1] * len(seen) <= _MOST_TERMS else "lbfgs"
        model = LogisticRegression(C=1 / _RIDGE, solver=solver, max_iter=300).fit(basis, own, given)
    surprise = 1 / np.maximum(model.predict_proba(basis), 1e-6)
    return np.asarray(given * surprise[np.arange(len(own)), own] / surprise.sum(axis=1))


def without_covariates(
    features: pd.DataFrame, basis: Floats, weights: Floats | None
) -> pd.DataFrame:
    """A number column that follows the covariates keeps only the rest of its normal scores."""
    from scipy.special import fdtrc, ndtri

    numbers, changed = features.columns[has_kind(features, "iuf")], []
    n_rows, terms = len(basis), np.linalg.matrix_rank(basis.T @ basis) - 1
    width = max(1, _CELLS_AT_ONCE // n_rows)
    for start in range(0, len(numbers) if 0 < terms < n_rows - 1 else 0, width):
        block = features[numbers[start : start + width]]
        scores = ndtri((block.rank() / (block.count() + 1)).to_numpy())
        filled = np.nan_to_num(scores)
        total, left = filled.var(axis=0), (filled - fitted(basis, filled, None)).var(axis=0)
        with np.errstate(divide="ignore", invalid="ignore"):
            ratio = (total - left) / terms / (left / (n_rows - terms - 1))
        follows = fdtrc(terms, n_rows - terms - 1, ratio) < _FOLLOWS
        if follows.any():
            rest = scores[:, follows] - fitted(basis, filled[:, follows], weights)
            changed.append(pd.DataFrame(rest, block.index, block.columns[follows], np.float32))
    return replace_columns(features, pd.concat(changed, axis=1)) if changed else features
