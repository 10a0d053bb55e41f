"""A fresh, unfitted model for one round: a named learner's, or a clone of the user's."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from boruta_lab.arrays import Ints
from boruta_lab.data.target_kinds import class_position
from boruta_lab.errors import InputError
from boruta_lab.learners.given import library_of, unfitted
from boruta_lab.learners.settings import ForestSettings, tree_count

_BOOSTING_ROUNDS = 50  # later trees mostly fit noise, and raise the shadows
_MOST_LEAVES = 255
_TELLING_GAIN = 4.0  # a chi-square; without it, counts mostly measure the splits that fill a tree
_NO_DEPTH_LIMIT = {"lightgbm": -1, "xgboost": 0}


@dataclass(frozen=True)
class ModelRequest:
    """Light enough for the server to hold: the libraries load where the model is made."""

    settings: ForestSettings
    classes: tuple[str, ...]  # empty for a numeric target
    n_columns: int
    seed: int
    threads: int


def trees_per_round(settings: ForestSettings, n_columns: int, n_rows: int = 0) -> int:
    if settings.n_estimators == "auto" and str(settings.estimator).startswith("lightgbm"):
        return _BOOSTING_ROUNDS
    return tree_count(settings, n_columns, n_rows)


def make_model(request: ModelRequest, n_rows: int, classes_seen: Ints) -> Any:
    """A class target will be given as positions in `classes_seen`."""
    name = request.settings.estimator
    if not isinstance(name, str):
        return _clone(request, classes_seen)
    if name == "l1":
        from boruta_lab.learners.l1 import L1Model

        return L1Model(bool(request.classes), request.seed)
    return _lightgbm(request, n_rows) if name.startswith("lightgbm") else sklearn_forest(request)


def sklearn_forest(request: ModelRequest) -> Any:
    from sklearn import ensemble

    settings = request.settings
    family = "ExtraTrees" if settings.estimator == "sklearn_extra_trees" else "RandomForest"
    return getattr(ensemble, family + ("Classifier" if request.classes else "Regressor"))(
        n_estimators=trees_per_round(settings, request.n_columns),
        max_depth=settings.max_depth,
        max_features="sqrt",  # a regressor's default, all columns, hides the redundant ones
        random_state=request.seed,
        n_jobs=request.threads,
    )


def _lightgbm(request: ModelRequest, n_rows: int) -> Any:
    try:
        import lightgbm
    except (ImportError, OSError) as error:
        raise InputError(
            "LightGBM does not load. On macOS it needs OpenMP: run `brew install libomp`, or "
            "choose another learner."
        ) from error

    settings = request.settings
    depth = settings.max_depth if isinstance(settings.max_depth, int) else -1
    counts_splits = settings.estimator == "lightgbm_split"
    return (lightgbm.LGBMClassifier if request.classes else lightgbm.LGBMRegressor)(
        n_estimators=trees_per_round(settings, request.n_columns),
        max_depth=depth,
        num_leaves=min(2 ** min(depth, 8), _MOST_LEAVES) if depth > 0 else 31,
        importance_type="split" if counts_splits else "gain",
        min_split_gain=_TELLING_GAIN if counts_splits else 0,
        min_child_samples=int(np.clip(n_rows // 20, 2, 20)),
        min_data_in_bin=1 if n_rows < 100 else 3,
        max_bin=63,
        subsample=0.7,
        subsample_freq=1,
        colsample_bytree=0.5,  # so that a column is not always hidden by a stronger near-copy
        deterministic=True,
        force_col_wise=True,
        random_state=request.seed,
        n_jobs=request.threads,
        verbose=-1,
    )


def _clone(request: ModelRequest, classes_seen: Ints) -> Any:
    settings = request.settings
    model = unfitted(settings.estimator)
    if not hasattr(model, "set_params"):
        return model
    library = library_of(model)
    ours: dict[str, Any] = {"random_state": request.seed}
    if settings.n_estimators != "auto":
        ours["n_estimators"] = tree_count(settings, request.n_columns)
    if settings.max_depth != "auto":
        ours["max_depth"] = settings.max_depth or _NO_DEPTH_LIMIT.get(library)
    changes = {}
    for path, value in model.get_params().items():
        name = path.rpartition("__")[2]  # a pipeline's parameters are step__name
        if name in ours:
            changes[path] = ours[name]
        elif name == "class_weight" and isinstance(value, dict) and request.classes:
            weights = {class_position(request.classes, label): value[label] for label in value}
            changes[path] = {new: weights.get(old, 1) for new, old in enumerate(classes_seen)}
    return model.set_params(**changes)
