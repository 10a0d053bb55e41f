"""Boruta as a scikit-learn selector."""

import copy
import inspect
import textwrap
import warnings
from collections.abc import Callable
from functools import wraps
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from boruta_lab.arrays import Mask
from boruta_lab.data.arrays_in import as_pandas, is_arrow_table, make_problem
from boruta_lab.data.directions import Directions
from boruta_lab.learners.catalogue import task_for
from boruta_lab.plots.gallery import as_plotly, result_figures
from boruta_lab.selection.console import run_in_console
from boruta_lab.selection.ending import notes_of
from boruta_lab.selection.explanations import why_none
from boruta_lab.selection.rules import judge
from boruta_lab.selection.settings import SETTINGS, settings_from_keywords
from boruta_lab.selection.table import verdict_table
from boruta_lab.studies.shortlist.curve import checked_size, shortened_columns


class BorutaSelector(SelectorMixin, BaseEstimator):  # type: ignore[misc]
    """Keep the columns that beat shuffled copies of themselves more often than luck allows.

    Takes arrays, sparse matrices and pandas, polars or Arrow tables, with missing values, text
    and categories as they are.

    Parameters
    ----------
    {settings}
    max_features : int, "auto" or None, default=None
        Makes `get_support` and `transform` give the shortlist of this size. "auto" is the smallest
        that loses next to nothing in cross-validation.
    task : {"auto", "classification", "regression", "survival"}, default="auto"
    rows : {"auto", "independent"}, default="auto"
        "auto" finds groups or a series that `fit` was not told of, and rejects identifiers.
    n_jobs : int, default=-1
        Threads; -1 is every core. A seed gives the same result whatever it is.
    verbose : int, default=0
        1 prints the counts after each round, to standard error.

    Attributes
    ----------
    support_, support_weak_ : ndarray of bool
        The confirmed and the tentative columns.
    shortlist_ : ndarray of int
        The positions of the columns that `transform` keeps, the most needed first.
    ranking_ : ndarray of int
        1 for confirmed, 2 for tentative, then by importance.
    n_features_, n_iter_ : int
        The number of confirmed columns, and of rounds.
    verdicts_ : DataFrame
        One row per column, with the reason for its verdict and its direction.
    notes_ : tuple of str
        What was done to the rows and the target.
    evidence_ : Evidence
        Every round's importances.
    settings_ : Settings
        With "auto" resolved.

    Examples
    --------
    >>> from sklearn.datasets import make_classification
    >>> X, y = make_classification(1000, 20, flip_y=0.1, shuffle=False, random_state=42)
    >>> BorutaSelector(random_state=0).fit(X, y).get_support(indices=True).tolist()
    [0, 1, 2, 3]
    """

    def __init__(
        self,
        estimator: Any = None,
        *,
        method: str = "guarded",
        importance: str = "auto",
        perc: float | str = "auto",
        alpha: float | str = "auto",
        fdr: float | None = 0.05,
        centre: bool = True,
        correction: str = "auto",
        max_depth: int | str | None = "auto",
        n_estimators: int | str | None = None,
        max_iter: int | str = "auto",
        sample_frac: float = 1.0,
        rough_fix: bool = False,
        class_weight: Any = None,
        rank_target: bool | str = "auto",
        merge_duplicates: bool | str = "auto",
        look_ahead: bool | str = "auto",
        score_alone: bool | str = "auto",
        slice_rows: bool | str = "auto",
        end_early: bool | str = "auto",
        balance_rare: bool | str = "auto",
        shadow_share: float = 1.0,
        max_features: int | str | None = None,
        task: str = "auto",
        rows: str = "auto",
        random_state: Any = None,
        n_jobs: int | None = -1,
        verbose: int = 0,
    ) -> None:
        self.estimator = estimator
        self.method = method
        self.importance = importance
        self.perc = perc
        self.alpha = alpha
        self.fdr = fdr
        self.centre = centre
        self.correction = correction
        self.max_depth = max_depth
        self.n_estimators = n_estimators
        self.max_iter = max_iter
        self.sample_frac = sample_frac
        self.rough_fix = rough_fix
        self.class_weight = class_weight
        self.rank_target = rank_target
        self.merge_duplicates = merge_duplicates
        self.look_ahead = look_ahead
        self.score_alone = score_alone
        self.slice_rows = slice_rows
        self.end_early = end_early
        self.balance_rare = balance_rare
        self.shadow_share = shadow_share
        self.max_features = max_features
        self.task = task
        self.rows = rows
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.verbose = verbose

    def fit(
        self,
        X: Any,
        y: Any,
        sample_weight: Any = None,
        groups: Any = None,
        order: Any = None,
        strata: Any = None,
        adjust_for: Any = None,
    ) -> Self:
        """Play the rounds and judge each column.

        Parameters
        ----------
        X : DataFrame or array of shape (n_rows, n_columns)
        y : array of shape (n_rows,)
            Labels, numbers, or scikit-survival's structured array of (event, time).
        sample_weight, groups, order, strata : array of shape (n_rows,), optional
            The last three say how rows hang together: by subject, in time, or within batches.
            `strata` may have several columns.
        adjust_for : DataFrame or array of shape (n_rows,) or (n_rows, n), optional
            Covariates beyond which a column must matter.

        Returns
        -------
        self
        """
        parameters = {name: getattr(self, name) for name in SETTINGS}
        settings = settings_from_keywords(parameters)
        checked_size(self.max_features)
        problem = make_problem(
            self._checked(X, y, reset=True),
            y,
            task=task_for(self.estimator, self.task),
            sample_weight=sample_weight,
            groups=groups,
            order=order,
            strata=strata,
            adjust_for=adjust_for,
            rows=self.rows,
        )
        self.settings_ = settings
        self.evidence_ = run_in_console(problem, settings, self.n_jobs, bool(self.verbose))
        verdicts = judge(self.evidence_, settings.rule)
        self.support_ = verdicts.confirmed
        self.support_weak_ = verdicts.tentative
        self.ranking_ = verdicts.ranking
        self.n_features_ = int(self.support_.sum())
        self.n_iter_ = verdicts.n_rounds
        self.verdicts_ = verdict_table(verdicts, Directions(problem))
        self.shortlist_ = verdicts.best_first[: self.n_features_]
        if self.max_features is not None:
            self.shortlist_ = shortened_columns(
                problem, settings, self.evidence_, self.max_features, self.n_jobs
            )
        self.notes_ = problem.notes + notes_of(self.evidence_, settings)
        return self

    def transform(self, X: Any, weak: bool = False) -> Any:
        """The confirmed or shortlisted columns as they came in; with `weak`, tentative ones too."""
        kept = self.get_support(indices=True)
        if not len(kept):
            cause = why_none(judge(self.evidence_, self.settings_.rule))
            warnings.warn(f"No features were selected: {cause}", UserWarning, stacklevel=2)
        if is_arrow_table(X):
            self._checked(X[:0], "no_validation", reset=False)
            return X.select(
                [X.schema.names[at] if hasattr(X, "column_names") else X.columns[at] for at in kept]
            )
        X = self._checked(X, "no_validation", reset=False)
        return X.iloc[:, kept] if isinstance(X, pd.DataFrame) else X[:, kept]

    def figures(self) -> dict[str, Any]:
        """The dashboard's charts of this fit, as Plotly figures."""
        check_is_fitted(self)
        verdicts = judge(self.evidence_, self.settings_.rule)
        return as_plotly(result_figures(verdicts))

    def _checked(self, X: Any, y: Any, reset: bool) -> Any:
        X = as_pandas(X)
        if y is None or isinstance(X, pd.DataFrame):  # a frame's columns keep their own types
            validate_data(self, X, y, reset=reset, skip_check_array=True)
            return X
        if isinstance(X, list) and any(isinstance(cell, str) for row in X[:1] for cell in row):
            X = pd.DataFrame(X).to_numpy()  # NumPy alone would turn the numbers into text too
        return validate_data(
            self, X, reset=reset, dtype=None, accept_sparse=("csr", "csc"), ensure_all_finite=False
        )

    def _get_support_mask(self) -> Mask:
        check_is_fitted(self)
        return np.isin(np.arange(len(self.support_)), self.shortlist_)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.sparse = True
        tags.target_tags.required = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


def _with_weak(transform: Callable[..., Any]) -> Callable[..., Any]:
    """Outside scikit-learn's wrapper, which names the output by the selector's own columns."""

    @wraps(transform)
    def wrapped(self: BorutaSelector, X: Any, weak: bool = False) -> Any:
        if weak:
            check_is_fitted(self)
            self = copy.copy(self)
            self.shortlist_ = np.union1d(self.shortlist_, np.flatnonzero(self.support_weak_))
        return transform(self, X)

    return wrapped


BorutaSelector.transform = _with_weak(BorutaSelector.transform)  # type: ignore[method-assign]


def _settings_as_numpydoc() -> str:
    lines = []
    for name, parameter in inspect.signature(BorutaSelector).parameters.items():
        if entry := SETTINGS.get(name):
            lines.append(f"{name} : {entry.range}, default={parameter.default!r}")
            lines.append(textwrap.indent(textwrap.fill(entry.description, 92), "    "))
    return "\n".join(lines)


BorutaSelector.__doc__ = inspect.cleandoc(BorutaSelector.__doc__ or "").replace(
    "{settings}", _settings_as_numpydoc()
)
