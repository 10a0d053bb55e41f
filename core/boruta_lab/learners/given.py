"""A model of the user's: a clone for each round, fitted as it needs to be."""

import copy
import inspect
from typing import Any

from boruta_lab.arrays import Array

# These name columns of the user's table. A round has its own, with the categories already coded.
_ABOUT_COLUMNS = ("cat_features", "text_features", "categorical_feature", "feature_types")
_EARLY_STOPPING = ("early_stopping_rounds", "early_stopping_round", "od_wait", "od_type")
_QUIET = ("verbose", "silent", "logging_level", "verbose_eval")


def final_step(model: Any) -> Any:
    """The model at the end of a pipeline, or the model itself."""
    return model.steps[-1][1] if hasattr(model, "steps") else model


def library_of(model: Any) -> str:
    return type(final_step(model)).__module__.partition(".")[0]


def own_parameters(model: Any) -> dict[str, Any]:
    last = final_step(model)
    return dict(last.get_params()) if hasattr(last, "get_params") else {}


def stops_early(model: Any) -> bool:
    return any(own_parameters(model).get(name) for name in _EARLY_STOPPING)


def unfitted(model: Any) -> Any:
    from sklearn.base import clone

    if hasattr(model, "steps"):
        model = copy.copy(model)
        model.steps = [
            (name, s if s in (None, "passthrough") else unfitted(s)) for name, s in model.steps
        ]
        return model
    given = own_parameters(model)
    if library_of(model) != "catboost":
        cleared = dict.fromkeys(name for name in _ABOUT_COLUMNS if given.get(name) is not None)
        return (
            clone(model, safe=False).set_params(**cleared) if cleared else clone(model, safe=False)
        )
    # It cannot be cloned with these, and would print each tree and write a folder of logs.
    quiet = {} if given.keys() & set(_QUIET) else {"verbose": False}
    seeded = {} if "random_seed" in given else {"random_state": 0}
    kept = {name: value for name, value in given.items() if name not in _ABOUT_COLUMNS}
    return type(model)(**{"allow_writing_files": False} | seeded | quiet | kept)


def as_last_step_sees(model: Any, rows: Array) -> Array:
    return model[:-1].transform(rows) if len(getattr(model, "steps", ())) > 1 else rows


def fit(
    model: Any, X: Array, y: Array, weights: Array | None, held_out: tuple[Array, Array] | None
) -> None:
    """`held_out` is for a booster that stops early."""
    if len(getattr(model, "steps", ())) > 1:
        X = model[:-1].fit_transform(X, y)
    more: dict[str, Any] = {} if weights is None else {"sample_weight": weights}
    if held_out:
        rows, target = as_last_step_sees(model, held_out[0]), held_out[1]
        if "eval_X" in inspect.signature(final_step(model).fit).parameters:
            more |= {"eval_X": rows, "eval_y": target}
        else:
            more["eval_set"] = [(rows, target)]
        more |= {"verbose": False} if library_of(model) == "xgboost" else {}
    final_step(model).fit(X, y, **more)
