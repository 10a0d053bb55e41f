"""The settings that change the importances of a round."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal

from boruta_lab.errors import InputError
from boruta_lab.forest.slices import slice_size
from boruta_lab.learners.catalogue import IMPORTANCES, LEARNERS, default_importance, entry_for
from boruta_lab.learners.given import own_parameters
from boruta_lab.setting import AUTO, SWITCH, Given, Number, OneOf, is_guarded, setting

MAX_TREES = 100_000
_TRIES_ON_A_SLICE = 40
BY_COLUMNS = "by_columns"  # the trees of "auto", for a given model too
# The classic methods are here to be reproduced, so they get none of the extras unasked.
_UNDER_GUARDED = 'on under "guarded"'


class _Learner(OneOf):
    def __str__(self) -> str:
        return f"{super().__str__()}, or a model"

    def checked(self, name: str, value: Any) -> Any:
        entry_for(value)
        return "forest" if value is None else value


class _Trees(Number):
    def checked(self, name: str, value: Any) -> Any:
        return (
            value
            if isinstance(value, str) and value == BY_COLUMNS
            else super().checked(name, value)
        )


class _ClassWeight(OneOf):
    def __str__(self) -> str:
        return f"{super().__str__()}, or a dict from class to weight"

    def checked(self, name: str, value: Any) -> Any:
        if not isinstance(value, Mapping):
            return super().checked(name, value)
        if not all(isinstance(w, Real) and 0 < float(w) < math.inf for w in value.values()):
            raise InputError("Every class weight must be a number above 0.")
        return tuple((label, float(weight)) for label, weight in value.items())


def _is_named(given: Given) -> bool:
    """A model of the user's keeps its own depth and weights, and is fitted to the true target."""
    return isinstance(given["estimator"], str)


def _is_plain_forest(given: Given) -> bool:
    return bool(given["estimator"] == "forest" and given["importance"] == "impurity")


@dataclass(frozen=True)
class ForestSettings:
    estimator: Any = setting(
        None,
        _Learner({name: entry.title for name, entry in LEARNERS.items()}),
        "Learner",
        "The model that scores columns and shadows in each round. "
        "The built-in ones are many times faster than the rest.",
        short="learner",
    )
    importance: str = setting(
        AUTO,
        OneOf(IMPORTANCES),
        "Importance",
        "How a column's help is measured: by the model's own account, by the harm of shuffling it, "
        "or by how far it moves predictions (SHAP).",
        auto=lambda given: default_importance(
            given["estimator"], "permutation" if given["method"] == "r" else "impurity"
        ),
        auto_help='permutation under "r", and otherwise impurity',
    )
    max_depth: int | Literal["auto"] | None = setting(
        AUTO,
        Number(1, 2**31 - 1, whole=True, none="no limit", stops=(*range(1, 13), 15, 20, 30)),
        "max_depth",
        "How many questions a tree may ask in a row; 3–7 suits most tables.",
        auto=lambda given: 5 if _is_named(given) else AUTO,
        auto_help="5, or a given model's own",
    )
    n_estimators: int | str = setting(
        AUTO,
        _Trees(1, MAX_TREES, whole=True),
        "Trees",
        "Trees in each round's forest: more are steadier and slower.",
        short="trees",
        auto_help="more for more columns",
    )
    sample_frac: float = setting(
        1.0,
        Number(0, 1, stops=(0.01, 0.02, *(step / 20 for step in range(1, 21)))),
        "sample fraction",
        "The share of rows used: fewer are faster, but miss weak columns.",
        short="fraction",
    )
    class_weight: Literal["balanced"] | tuple[tuple[Any, float], ...] | None = setting(
        None,
        _ClassWeight({None: "None", "balanced": "Balanced"}),
        "Balanced class weights",
        "Gives every class the same total weight, however rare it is.",
        # `balance_rare` is the control for this. Only a link or a saved run can turn it on.
        offered=lambda given, _: given["class_weight"] is not None,
    )
    rank_target: bool | Literal["if_heavy_tailed"] = setting(
        AUTO,
        OneOf({"if_heavy_tailed": "If heavy-tailed", True: "Always", False: "Never"}),
        "Rank the target",
        "Uses the target's ranks, so that a few extreme values cannot drown the rest.",
        auto=lambda given: is_guarded(given) and _is_named(given) and "if_heavy_tailed",
        auto_help='"if_heavy_tailed" under "guarded", unless the model is a given one',
        offered=lambda _, n_classes: n_classes == 0,
    )
    balance_rare: bool = setting(
        AUTO,
        SWITCH,
        "Lift a rare class",
        "Gives a rare class more weight, so that its columns are not overlooked.",
        auto=lambda given: is_guarded(given) and _is_named(given),
        auto_help=f"{_UNDER_GUARDED}, unless the model is a given one",
        offered=lambda given, n_classes: n_classes == 2 and given["class_weight"] is None,
    )
    merge_duplicates: bool = setting(
        AUTO,
        SWITCH,
        "Merge duplicate rows",
        "Counts repeated rows once, since repeats make noise look real.",
        auto=is_guarded,
        auto_help=_UNDER_GUARDED,
    )
    look_ahead: bool = setting(
        AUTO,
        SWITCH,
        "Look ahead for pairs",
        "Lets trees find columns that matter only in pairs.",
        auto=is_guarded,
        auto_help=_UNDER_GUARDED,
    )
    score_alone: bool = setting(
        AUTO,
        SWITCH,
        "Score columns alone too",
        "Also tests each column and shadow by itself, and counts the more surprising of its two "
        "scores: in a forest, related columns hide each other.",
        short="score alone",
        auto=_is_plain_forest,
        auto_help=f"{_UNDER_GUARDED}, unless you choose a learner or an importance",
        classic=False,
    )
    slice_rows: bool = setting(
        AUTO,
        SWITCH,
        "Slice long tables",
        "On a long table, grows each round's forest on a fresh slice of the rows. The score alone "
        "still sees all of them.",
        auto=lambda given: given["score_alone"] and _is_plain_forest(given),
        auto_help="on with the score alone",
        classic=False,
        offered=lambda given, _: _is_plain_forest(given),
    )
    shadow_share: float = setting(
        1.0,
        Number(0, 1, stops=(0.05, 0.1, 0.25, 0.5, 1.0)),
        "Shadows per column",
        "Shadows per column: fewer are faster on very wide tables, but less exact.",
    )
    random_state: int = setting(
        0,
        Number(0, 2**63 - 1, whole=True),
        "Seed",
        "The same seed gives the same rows, shadows and forests.",
        short="seed",
        aliases=("--seed",),
    )


def rows_per_round(settings: ForestSettings, n_rows: float) -> int:
    is_sliced = settings.slice_rows and _is_plain_forest(vars(settings))
    return slice_size(n_rows) if is_sliced else int(n_rows)


def tree_count(settings: ForestSettings, n_columns: int, n_rows: int = 0) -> int:
    """BorutaPy's "auto": enough trees for each column to be tried about 100 times on a path.

    A slice gets fewer: for the same work, more rows show a weak column better than more trees.
    """
    if isinstance(settings.n_estimators, int):
        return settings.n_estimators
    depth = settings.max_depth
    if depth == AUTO:
        depth = own_parameters(settings.estimator).get("max_depth")
    depth = depth if isinstance(depth, int) and depth > 0 else 10
    tries = 100 if rows_per_round(settings, n_rows) == n_rows else _TRIES_ON_A_SLICE
    return max(10, int(tries * math.sqrt((1 + settings.shadow_share) * n_columns) / depth))
