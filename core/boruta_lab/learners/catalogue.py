"""Which learners exist, and which importances each has."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from boruta_lab.errors import InputError


@dataclass(frozen=True)
class Entry:
    title: str
    importances: Mapping[str, str]  # value to title; "impurity" is always the model's own measure
    phrase: str  # in a methods paragraph
    has_trees: bool = True


SHAP_IMPORTANCES = {"shap": "SHAP on training rows", "shap_held_out": "SHAP on held-out rows"}
IMPORTANCES = {"impurity": "Impurity", "permutation": "Permutation", **SHAP_IMPORTANCES}

BUILT_IN = ("forest", "extra_trees")
LEARNERS: Mapping[str, Entry] = {
    "forest": Entry("Random forest (built in)", IMPORTANCES, "a random forest on binned values"),
    "extra_trees": Entry(
        "Extra trees (built in)",
        IMPORTANCES,
        "a forest of extremely randomised trees on binned values",
    ),
    "sklearn_forest": Entry(
        "scikit-learn random forest", IMPORTANCES, "a scikit-learn random forest"
    ),
    "sklearn_extra_trees": Entry(
        "scikit-learn extra trees",
        IMPORTANCES,
        "a scikit-learn forest of extremely randomised trees",
    ),
    "lightgbm": Entry("LightGBM", IMPORTANCES | {"impurity": "Gain"}, "a LightGBM model"),
    "lightgbm_split": Entry(
        "LightGBM by split count", {"impurity": "Split count"}, "a LightGBM model"
    ),
    "l1": Entry(
        "L1 linear model",
        {"impurity": "Coefficients"},
        "an L1-penalised linear model",
        has_trees=False,
    ),
}
_GIVEN_MODEL = Entry("Your model", IMPORTANCES | {"impurity": "The model's own"}, "a model")


def entry_for(estimator: Any) -> Entry:
    """For None, a learner's name or a model."""
    if estimator is None:
        return LEARNERS["forest"]
    if isinstance(estimator, str) and estimator in LEARNERS:
        return LEARNERS[estimator]
    if isinstance(estimator, type):
        raise InputError(f"estimator must be a model, not a class: write {estimator.__name__}().")
    if not callable(getattr(estimator, "fit", None)):
        raise InputError(
            f"estimator must be one of {', '.join(map(repr, LEARNERS))}, or a model with a fit "
            f"method, not {estimator!r}."
        )
    return _GIVEN_MODEL


def default_importance(estimator: Any, methods_own: str) -> str:
    """What "auto" means: the method's own importance, where the learner has it."""
    return methods_own if methods_own in entry_for(estimator).importances else "impurity"


def check_pair(estimator: Any, importance: str) -> None:
    entry = entry_for(estimator)
    if importance not in entry.importances:
        raise InputError(
            f"The learner {estimator!r} has only its {entry.importances['impurity'].lower()}, and "
            f"no {importance!r} importance: leave importance at 'auto', or choose another learner."
        )


def is_built_in(estimator: Any) -> bool:
    return isinstance(estimator, str) and estimator in BUILT_IN


def task_for(estimator: Any, task: str) -> str:
    """A given classifier or regressor settles a task of "auto"."""
    if task != "auto" or not hasattr(estimator, "__sklearn_tags__") or isinstance(estimator, type):
        return task
    kind = estimator.__sklearn_tags__().estimator_type
    return {"classifier": "classification", "regressor": "regression"}.get(kind, task)
