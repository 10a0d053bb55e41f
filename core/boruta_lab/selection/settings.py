"""Settings, split by cost: ForestSettings need new forests, RuleSettings only a new verdict."""

import math
from collections.abc import Hashable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from numbers import Integral, Real
from typing import Any, Literal

import numpy as np

from boruta_lab.errors import InputError
from boruta_lab.learners.catalogue import check_pair, default_importance

METHODS = ("guarded", "borutapy", "r")
CORRECTIONS = ("none", "bonferroni", "bh", "two_step")
IMPORTANCES = ("impurity", "permutation", "shap", "shap_held_out")
DEFAULT_SEED = 0
MAX_ROUNDS = 5_000
MAX_TREES = 100_000

# The flat form, shared by the selector, the command line and the dashboard's controls.
DEFAULTS: Mapping[str, Any] = {
    "estimator": None,
    "method": "guarded",
    "importance": "auto",
    "perc": "auto",
    "alpha": "auto",
    "fdr": 0.05,
    "centre": True,
    "correction": "auto",
    "max_depth": "auto",
    "n_estimators": "auto",
    "max_iter": "auto",
    "sample_frac": 1.0,
    "rough_fix": False,
    "class_weight": None,
    "rank_target": "auto",
    "merge_duplicates": "auto",
    "look_ahead": "auto",
    "balance_rare": "auto",
    "shadow_share": 1.0,
    "random_state": DEFAULT_SEED,
}

PRESETS: Mapping[str, Mapping[str, Any]] = {
    "Textbook": {"method": "borutapy", "perc": 100.0},
    "Many columns": {"max_depth": 10, "perc": 90.0, "n_estimators": 500},
}

_METHODS_OWN: Mapping[str, Mapping[str, Any]] = {
    "guarded": {"importance": "impurity", "alpha": 0.05, "correction": "bh"},
    "borutapy": {"importance": "impurity", "alpha": 0.05, "correction": "two_step", "perc": 100},
    "r": {"importance": "permutation", "alpha": 0.01, "correction": "bonferroni", "perc": 100},
}


@dataclass(frozen=True)
class ForestSettings:
    """Everything that changes the importances of a round."""

    estimator: Any  # a learner's name, or a scikit-learn style model
    importance: str
    max_depth: int | Literal["auto"] | None  # "auto" remains only for a given model: its own
    n_estimators: int | Literal["auto"]
    sample_frac: float
    class_weight: Literal["balanced"] | tuple[tuple[Any, float], ...] | None
    rank_target: bool | Literal["auto"]  # "auto": where the target is heavy-tailed
    merge_duplicates: bool
    look_ahead: bool
    balance_rare: bool  # where no class weights are given
    shadow_share: float  # shadows per column
    random_state: int


@dataclass(frozen=True)
class RuleSettings:
    """Everything that turns recorded importances into verdicts."""

    method: str
    perc: float | Literal["auto"]
    alpha: float
    fdr: float | None
    centre: bool  # read only by "guarded"
    correction: str
    rough_fix: bool

    @property
    def drops_columns(self) -> bool:
        return self.method != "guarded"


@dataclass(frozen=True)
class Settings:
    forest: ForestSettings
    rule: RuleSettings
    max_iter: int

    @property
    def evidence_key(self) -> Hashable:
        """Runs on one problem with equal keys have the same rounds, as far as both go."""
        steering = replace(self.rule, rough_fix=False) if self.rule.drops_columns else None
        return self.forest, steering

    @property
    def parameters(self) -> dict[str, Any]:
        """The flat form: `make_settings(**settings.parameters) == settings`."""
        flat = {field.name: getattr(self.forest, field.name) for field in fields(self.forest)}
        if isinstance(self.forest.class_weight, tuple):
            flat["class_weight"] = dict(self.forest.class_weight)
        return flat | asdict(self.rule) | {"max_iter": self.max_iter}

    @property
    def unusual_parameters(self) -> dict[str, Any]:
        """The fewest flat parameters that give these settings again."""
        parameters = self.parameters
        for name, default in DEFAULTS.items():
            with suppress(InputError):
                if make_settings(**parameters | {name: default}) == self:
                    parameters[name] = default
        return {name: value for name, value in parameters.items() if value != DEFAULTS[name]}

    def changed(self, **parameters: Any) -> "Settings":
        return make_settings(**self.parameters | parameters)


def make_settings(**parameters: Any) -> Settings:
    """Check flat parameters (see DEFAULTS) and resolve what "auto" means for the method."""
    if unknown := sorted(parameters.keys() - DEFAULTS.keys()):
        raise InputError(f"Unknown setting {unknown[0]!r}. Use one of: {', '.join(DEFAULTS)}.")
    given = {**DEFAULTS, **parameters}
    method = _one_of(given, "method", METHODS)
    own = dict(_METHODS_OWN[method])
    # The classic methods are here to be reproduced, so they get none of the extras unasked.
    guarded = method == "guarded"
    own |= dict.fromkeys(("merge_duplicates", "look_ahead", "balance_rare"), guarded)
    own["rank_target"] = guarded and "auto"
    own["importance"] = default_importance(given["estimator"], own["importance"])
    if given["estimator"] is None or isinstance(given["estimator"], str):
        own["max_depth"] = 5
    else:  # a given model keeps its own depth and class weights, and is fitted to the true target
        own["balance_rare"] = own["rank_target"] = False
    given |= {name: value for name, value in own.items() if _is_auto(given[name])}
    rule = _rule_settings(given)
    if _is_auto(given["max_iter"]):
        given["max_iter"] = max(40, math.ceil(1 / (rule.fdr or 1))) if guarded else 100
    forest = _forest_settings(given)
    check_pair(forest.estimator, forest.importance)
    return Settings(forest, rule, _whole(given, "max_iter", 1, MAX_ROUNDS))


def seed_from(random_state: Any) -> Any:
    """A seed for scikit-learn's `random_state`, where None asks for a fresh one."""
    if isinstance(random_state, np.random.RandomState):
        return int(random_state.randint(2**31))
    if random_state is None or isinstance(random_state, np.random.Generator):
        return int(np.random.default_rng(random_state).integers(2**31))
    return random_state


def _rule_settings(given: Mapping[str, Any]) -> RuleSettings:
    guard_is_on = given["method"] == "guarded" and given["fdr"] is not None
    return RuleSettings(
        method=given["method"],
        perc="auto" if _is_auto(given["perc"]) else _above_zero(given, "perc", 100),
        alpha=_above_zero(given, "alpha", 0.5, top_allowed=False),
        fdr=_guard_rate(given) if guard_is_on else None,
        centre=_one_of(given, "centre", (False, True)) or given["method"] != "guarded",
        correction=_one_of(given, "correction", CORRECTIONS),
        rough_fix=bool(_one_of(given, "rough_fix", (False, True))),
    )


def _forest_settings(given: Mapping[str, Any]) -> ForestSettings:
    depth, trees = given["max_depth"], given["n_estimators"]
    return ForestSettings(
        estimator="forest" if given["estimator"] is None else given["estimator"],
        importance=_one_of(given, "importance", IMPORTANCES),
        max_depth=depth if depth is None or _is_auto(depth) else _whole(given, "max_depth", 1),
        n_estimators=trees if _is_auto(trees) else _whole(given, "n_estimators", 1, MAX_TREES),
        sample_frac=_above_zero(given, "sample_frac", 1),
        class_weight=_class_weight(given),
        rank_target=_one_of(given, "rank_target", ("auto", False, True)),
        merge_duplicates=_one_of(given, "merge_duplicates", (False, True)),
        look_ahead=_one_of(given, "look_ahead", (False, True)),
        balance_rare=_one_of(given, "balance_rare", (False, True)),
        shadow_share=_above_zero(given, "shadow_share", 1),
        random_state=_whole(given, "random_state", 0, 2**63 - 1),
    )


def _is_auto(value: Any) -> bool:
    return isinstance(value, str) and value == "auto"


def _one_of(given: Mapping[str, Any], name: str, allowed: tuple[Any, ...]) -> Any:
    value = given[name]
    if not isinstance(value, Hashable) or value not in allowed:
        raise InputError(f"{name} must be one of {', '.join(map(repr, allowed))}, not {value!r}.")
    return allowed[allowed.index(value)]


def _whole(given: Mapping[str, Any], name: str, least: int, most: int = 2**31 - 1) -> int:
    value = given[name]
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}.")
    return int(value)


def _above_zero(given: Mapping[str, Any], name: str, top: float, top_allowed: bool = True) -> float:
    value = float(given[name]) if isinstance(given[name], Real) else math.nan
    if not (0 < value < top or (top_allowed and value == top)):
        bound = "at most" if top_allowed else "below"
        raise InputError(f"{name} must be above 0 and {bound} {top}, not {given[name]!r}.")
    return value


def _guard_rate(given: Mapping[str, Any]) -> float:
    rate = _above_zero(given, "fdr", 1, top_allowed=False)
    if rate < 1 / MAX_ROUNDS:
        raise InputError(f"fdr must be at least {1 / MAX_ROUNDS}: it takes 1/fdr rounds to check.")
    return rate


def _class_weight(given: Mapping[str, Any]) -> Any:
    weights = given["class_weight"]
    if not isinstance(weights, Mapping):
        return _one_of(given, "class_weight", (None, "balanced"))
    if not all(isinstance(w, Real) and 0 < float(w) < math.inf for w in weights.values()):
        raise InputError("Every class weight must be a number above 0.")
    return tuple((label, float(weight)) for label, weight in weights.items())
