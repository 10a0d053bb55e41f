"""Boruta as a scikit-learn selector."""

from typing import Any, Self

import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from boruta_lab.arrays import Mask
from boruta_lab.data.arrays_in import make_problem
from boruta_lab.learners.catalogue import task_for
from boruta_lab.selection.console import gather_aloud
from boruta_lab.selection.rules import judge
from boruta_lab.selection.settings import DEFAULTS, make_settings, seed_from
from boruta_lab.selection.table import verdict_table


class BorutaSelector(SelectorMixin, BaseEstimator):  # type: ignore[misc]
    """Keep the columns that beat shuffled copies of themselves more often than luck allows.

    Takes arrays or DataFrames, with missing values, text and categories as they are.

    Parameters
    ----------
    estimator : None for the built-in forest, a learner's name, or a model with
        `feature_importances_` or `coef_`.
    method : "guarded", or "borutapy" or "r" to decide as those packages do.
    importance : "impurity" (the model's own measure), "permutation", "shap" or "shap_held_out";
        "auto" is the method's own.
    perc : the percentile of the shadows that a column must beat to score a hit.
    alpha : the level of the test of hits against a fair coin, below 0.5.
    fdr : under "guarded", the share of confirmed columns that may be luck; None turns it off.
    centre : under "guarded", take away the head start of many-valued columns.
    correction : "none", "bonferroni", "bh" or "two_step"; "auto" is the method's own.
    max_depth : of each tree; "auto" is 5, or a given model's own; None is no limit.
    n_estimators : trees per round; "auto" grows with the number of columns.
    max_iter : rounds; "auto" is 40 (and at least 1/fdr) under "guarded", otherwise 100.
    sample_frac : the share of rows to use, drawn once per run.
    rough_fix : settle tentative columns by their median importance.
    class_weight : None, "balanced", or a dict from class to weight.
    rank_target : use a numeric target's ranks; "auto" does so for a heavy-tailed one.
    merge_duplicates : count repeated rows once.
    look_ahead : let trees open with a pair of columns that only matter together.
    balance_rare : weigh two classes equally if one is rare and `class_weight` is None.
        These four are "auto" under "guarded" and off under the other methods. A given
        model is not ranked or balanced unasked.
    shadow_share : shadows per column; below 1 saves time on very wide tables.
    task : "classification", "regression" or "auto".
    rows : "auto" finds groups or a series that `fit` was not told of, and rejects identifiers;
        "independent" does not look.
    random_state : a seed gives the same result whatever `n_jobs` is.
    n_jobs : threads; -1 is every core.
    verbose : 1 prints the counts after each round, to standard error.

    Attributes
    ----------
    support_, support_weak_ : masks of the confirmed and of the tentative columns.
    ranking_ : 1 for confirmed, 2 for tentative, then by importance.
    n_features_, n_iter_ : the number of confirmed columns, and of rounds.
    verdicts_ : a DataFrame with one row per column and the reason for its verdict.
    notes_ : sentences on what was done to the rows and the target.
    evidence_, settings_ : every round's importances, and the settings with "auto" resolved.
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
        n_estimators: int | str = "auto",
        max_iter: int | str = "auto",
        sample_frac: float = 1.0,
        rough_fix: bool = False,
        class_weight: Any = None,
        rank_target: bool | str = "auto",
        merge_duplicates: bool | str = "auto",
        look_ahead: bool | str = "auto",
        balance_rare: bool | str = "auto",
        shadow_share: float = 1.0,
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
        self.balance_rare = balance_rare
        self.shadow_share = shadow_share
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
    ) -> Self:
        """`groups`, `order` and `strata` have one value per row, and say how rows hang together."""
        parameters = {name: getattr(self, name) for name in DEFAULTS}
        settings = make_settings(**parameters | {"random_state": seed_from(self.random_state)})
        problem = make_problem(
            self._checked(X, y, reset=True),
            y,
            task=task_for(self.estimator, self.task),
            sample_weight=sample_weight,
            groups=groups,
            order=order,
            strata=strata,
            rows=self.rows,
        )
        self.settings_ = settings
        self.evidence_ = gather_aloud(problem, settings, self.n_jobs, bool(self.verbose))
        verdicts = judge(self.evidence_, settings.rule)
        self.support_ = verdicts.confirmed
        self.support_weak_ = verdicts.tentative
        self.ranking_ = verdicts.ranking
        self.n_features_ = int(self.support_.sum())
        self.n_iter_ = verdicts.n_rounds
        self.verdicts_ = verdict_table(verdicts)
        self.notes_ = problem.notes + self.evidence_.notes
        return self

    def transform(self, X: Any, weak: bool = False) -> Any:
        """The confirmed columns as they came in; with `weak`, the tentative ones too."""
        mask = self.get_support() | (self.support_weak_ & weak)
        X = self._checked(X, "no_validation", reset=False)
        return X.iloc[:, mask] if isinstance(X, pd.DataFrame) else X[:, mask]

    def figures(self) -> dict[str, Any]:
        """The dashboard's charts of this fit, as Plotly figures."""
        from plotly.graph_objects import Figure

        from boruta_lab.plots.gallery import result_figures

        check_is_fitted(self)
        verdicts = judge(self.evidence_, self.settings_.rule)
        return {name: Figure(figure) for name, figure in result_figures(verdicts).items()}

    def _checked(self, X: Any, y: Any, reset: bool) -> Any:
        if y is None or isinstance(X, pd.DataFrame):  # a frame's columns keep their own types
            validate_data(self, X, y, reset=reset, skip_check_array=True)
            return X
        if isinstance(X, list) and any(isinstance(cell, str) for row in X[:1] for cell in row):
            X = pd.DataFrame(X).to_numpy()  # NumPy alone would turn the numbers into text too
        return validate_data(self, X, reset=reset, dtype=None, ensure_all_finite=False)

    def _get_support_mask(self) -> Mask:
        check_is_fitted(self)
        return self.support_

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        tags.target_tags.required = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags
