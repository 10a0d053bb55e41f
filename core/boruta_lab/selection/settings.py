"""Settings, split by cost: ForestSettings need new forests, RuleSettings only a new verdict."""

import math
from collections.abc import Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from boruta_lab.errors import InputError
from boruta_lab.learners.catalogue import check_pair
from boruta_lab.learners.settings import BY_COLUMNS, ForestSettings
from boruta_lab.setting import (
    AUTO,
    SWITCH,
    Given,
    Number,
    OneOf,
    Setting,
    declared_in,
    is_auto,
    is_guarded,
    setting,
)

METHODS = {"guarded": "Guarded", "borutapy": "Textbook", "r": "R"}
MAX_ROUNDS = 5_000
PRESETS: Mapping[str, Mapping[str, Any]] = {
    "R’s defaults": {"method": "r", "n_estimators": 500, "max_depth": None},
    "Many columns": {"max_depth": 10, "perc": 90.0, "n_estimators": 500},
}
_CORRECTIONS = {
    "none": "None",
    "bonferroni": "Bonferroni",
    "bh": "Benjamini–Hochberg",
    "two_step": "Two-step",
}
_PERCS = (10, 25, 50, 60, 70, 75, 80, 85, 90, 92.5, 95, 96, 97, 98, 99, 99.5, 99.75, 100)
_ALPHAS = (0.0001, 0.001, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4)
LEAST_OFFERED_ALPHA = _ALPHAS[0]


class _GuardRate(Number):
    def checked(self, name: str, value: Any) -> Any:
        if (rate := super().checked(name, value)) and rate < 1 / MAX_ROUNDS:
            raise InputError(
                f"fdr must be at least {1 / MAX_ROUNDS}: it takes 1/fdr rounds to check."
            )
        return rate


def _usual_rounds(given: Given) -> int:
    return max(40, math.ceil(1 / (given["fdr"] or 1))) if is_guarded(given) else 100


def _may_end_early(given: Given) -> bool:
    is_usual = (given["fdr"] or 1) >= DEFAULTS["fdr"] and given["alpha"] >= LEAST_OFFERED_ALPHA
    return bool(is_usual and is_auto(given["max_iter"]))


@dataclass(frozen=True)
class RuleSettings:
    """Everything that turns recorded importances into verdicts."""

    method: str = setting(
        "guarded", OneOf(METHODS), "Method", "Which rule turns the rounds into verdicts."
    )
    perc: float | Literal["auto"] = setting(
        AUTO,
        Number(0, 100, stops=_PERCS),
        "perc",
        "How high the bar is: at 100 a column must beat the best shadow, at 90 most of them.",
        auto=lambda given: AUTO if is_guarded(given) else 100,
        auto_help='chosen from the run under "guarded", and otherwise 100',
    )
    alpha: float = setting(
        AUTO,
        Number(0, 0.5, below_most=True, stops=_ALPHAS),
        "alpha",
        "How sure the test must be: a smaller value leaves more columns tentative.",
        auto=lambda given: 0.01 if given["method"] == "r" else 0.05,
        auto_help='0.01 under "r", and otherwise 0.05',
    )
    fdr: float | None = setting(
        0.05,
        _GuardRate(
            0, 1, below_most=True, none="off", stops=(0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3)
        ),
        "Luck guard",
        "The share of confirmed columns that may be only lucky, as estimated from the shadows.",
        short="luck guard",
        classic=None,
    )
    correction: str = setting(
        AUTO,
        OneOf(_CORRECTIONS),
        "Correction",
        "How the test allows for judging many columns at once.",
        auto=lambda given: {"borutapy": "two_step", "r": "bonferroni"}.get(given["method"], "bh"),
        auto_help="the method's own",
    )
    rough_fix: bool = setting(
        False,
        SWITCH,
        "Rough fix",
        "Rejects a tentative column whose median is not above the median bar. Only R's rule also "
        "confirms the others.",
    )
    centre: bool = setting(
        True,
        SWITCH,
        "Centre importances",
        "Measures each column from its own shadows, which takes away any head start.",
        classic=True,
    )

    @property
    def drops_columns(self) -> bool:
        return self.method != "guarded"


@dataclass(frozen=True)
class Settings:
    """Checked, and with "auto" resolved as far as that needs no run. See `make_settings`."""

    forest: ForestSettings
    rule: RuleSettings
    end_early: bool = setting(
        AUTO,
        SWITCH,
        "End once settled",
        "On a large table, plays no more rounds once the confirmed columns have stopped changing.",
        short="early end",
        auto=_may_end_early,
        auto_help="on, unless you give the rounds or a luck guard below 0.05",
        classic=False,
    )
    max_iter: int = setting(
        AUTO,
        Number(1, MAX_ROUNDS, whole=True),
        "Rounds",
        "The most rounds to play: more rounds settle more tentative columns.",
        short="rounds",
        auto=_usual_rounds,
        auto_help='40, and at least 1/fdr, under "guarded"; otherwise 100',
    )

    @property
    def evidence_key(self) -> Hashable:
        """Runs on one problem with equal keys have the same rounds, as far as both go."""
        steering = replace(self.rule, rough_fix=False) if self.rule.drops_columns else None
        return self.forest, steering

    @property
    def parameters(self) -> dict[str, Any]:
        """The flat form: `make_settings(**settings.parameters) == settings`."""
        flat = (
            vars(self.forest)
            | vars(self.rule)
            | {"end_early": self.end_early, "max_iter": self.max_iter}
        )
        if isinstance(self.forest.class_weight, tuple):
            flat["class_weight"] = dict(self.forest.class_weight)
        return flat

    @property
    def unusual_parameters(self) -> dict[str, Any]:
        """The fewest flat parameters that give these settings again."""
        parameters = self.parameters
        for name, default in reversed(list(DEFAULTS.items())):
            with suppress(InputError):
                if make_settings(**parameters | {name: default}) == self:
                    parameters[name] = default
        return {name: value for name, value in parameters.items() if value != DEFAULTS[name]}

    def changed(self, **parameters: Any) -> "Settings":
        return make_settings(**self.parameters | parameters)


_RULE, _FOREST = declared_in(RuleSettings), declared_in(ForestSettings)
# In the order in which they are resolved.
SETTINGS: Mapping[str, Setting] = _RULE | _FOREST | declared_in(Settings)
DEFAULTS: Mapping[str, Any] = {name: entry.default for name, entry in SETTINGS.items()}


def make_settings(**parameters: Any) -> Settings:
    """Check flat parameters, the keys of SETTINGS, and resolve what "auto" means for them."""
    if unknown := sorted(parameters.keys() - DEFAULTS.keys()):
        raise InputError(f"Unknown setting {unknown[0]!r}. Use one of: {', '.join(DEFAULTS)}.")
    given = {**DEFAULTS, **parameters}
    for name, entry in SETTINGS.items():
        given[name] = entry.resolved(name, given)
    check_pair(given["estimator"], given["importance"])
    forest, rule = ({name: given[name] for name in names} for names in (_FOREST, _RULE))
    return Settings(
        ForestSettings(**forest), RuleSettings(**rule), given["end_early"], given["max_iter"]
    )


def settings_from_keywords(keywords: Given) -> Settings:
    """As a Python caller writes them.

    `n_estimators=None` says nothing, so a given model keeps its own. Beside BorutaPy's rule, "auto"
    means what it does there.
    """
    given = {name: v for name, v in keywords.items() if (name, v is None) != ("n_estimators", True)}
    if "random_state" in given:
        given["random_state"] = seed_from(given["random_state"])
    has_model = not isinstance(given.get("estimator"), str | None)
    if has_model and given.get("method") == "borutapy" and is_auto(given.get("n_estimators")):
        given["n_estimators"] = BY_COLUMNS
    return make_settings(**given)


def auto_if_same(parameters: Given, name: str, value: Any) -> Any:
    """A control that is put back to what "auto" gave is on auto again, and follows the method."""
    if is_auto(DEFAULTS[name]):
        chosen, automatic = (make_settings(**{**parameters, name: v}) for v in (value, AUTO))
        return AUTO if chosen.parameters[name] == automatic.parameters[name] else value
    return value


def seed_from(random_state: Any) -> Any:
    """A seed for scikit-learn's `random_state`, where None asks for a fresh one."""
    if isinstance(random_state, np.random.RandomState):
        return int(random_state.randint(2**31))
    if random_state is None or isinstance(random_state, np.random.Generator):
        return int(np.random.default_rng(random_state).integers(2**31))
    return random_state
