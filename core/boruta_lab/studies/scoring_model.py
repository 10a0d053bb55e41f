"""The model behind every held-out score: LightGBM, with fixed settings and a bounded size.

It shares no code with the forest whose selection it judges.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from boruta_lab.arrays import Floats, Ints
from boruta_lab.data.problem import Problem
from boruta_lab.progress import CancelToken

# Loading a table into the model cannot be interrupted, so its size is bounded.
MOST_COLUMNS = 3_000
_MOST_CELLS = 3_000_000
_MOST_ROWS = 20_000

_STEPS = 60
_LEAST_STEPS = 10
_MOST_TREES = 400  # with many classes, a step grows one tree for each
_TRIALS = 4  # parts of the training rows, on which the number of steps is tried out
_ROWS_FOR_ONE_TRIAL = 2_000
_STRETCHES = 16


def model_rows(problem: Problem) -> int:
    """The most rows that a model is trained on. It is the same for every set of columns."""
    return min(_MOST_ROWS, _MOST_CELLS // min(problem.n_columns, MOST_COLUMNS))


def estimate_score_seconds(problem: Problem) -> float:
    """A rough guess at one score of all columns."""
    rows, columns = min(problem.n_rows, model_rows(problem)), min(problem.n_columns, MOST_COLUMNS)
    fits = 1.0 if problem.classes else 2.0
    if len(problem.classes) > 2:
        fits = len(problem.classes) * _steps(len(problem.classes)) / _STEPS
    return fits * (0.02 + columns * (1e-4 + 3e-7 * rows))


def predict(train: Problem, test: Problem, cancel_token: CancelToken) -> Floats:
    """Per test row: a number, or the chance of each class in `np.unique(train.target)`."""
    import lightgbm

    if train.n_columns > MOST_COLUMNS:
        kept = _most_promising(train, cancel_token)
        train, test = train.keep_columns(kept), test.keep_columns(kept)
    labels, steps = train.target, _STEPS
    task: dict[str, Any] = {"objective": "regression"}
    if train.classes:
        seen, labels = np.unique(labels, return_inverse=True)
        task = {"objective": "binary"}
        if len(seen) > 2:
            task = {"objective": "multiclass", "num_class": len(seen)}
            steps = _steps(len(seen))
    parameters = task | _parameters(train.n_rows, steps)
    rows = lightgbm.Dataset(
        _cells(train),
        labels,
        weight=None if train.weights is None else train.weights / train.weights.mean(),
        categorical_feature=np.flatnonzero(train.is_category).tolist(),
    )
    cancel_token.raise_if_cancelled()
    watch: list[Callable[[Any], None]] = [lambda _: cancel_token.raise_if_cancelled()]
    # A model that overfits still ranks at chance, but its squared error is far worse than chance.
    if not train.classes and (trials := _trials(train)):
        patience = lightgbm.early_stopping(_LEAST_STEPS, verbose=False)
        errors = lightgbm.cv(parameters, rows, steps, trials, callbacks=[*watch, patience])
        steps = len(errors["valid l2-mean"])
    model = lightgbm.train(parameters, rows, steps, keep_training_booster=True, callbacks=watch)
    guesses = np.asarray(model.predict(_cells(test), num_threads=1))
    return np.column_stack([1 - guesses, guesses]) if task["objective"] == "binary" else guesses


def _steps(n_classes: int) -> int:
    return int(np.clip(_MOST_TREES // n_classes, _LEAST_STEPS, _STEPS))


def _parameters(n_rows: int, steps: int) -> dict[str, Any]:
    least_leaf = int(np.clip(n_rows // 40, 2, 20))
    return {
        "learning_rate": min(0.25, 5 / steps),
        "num_leaves": int(np.clip(n_rows // 50, 4, 31)),
        "min_data_in_leaf": least_leaf,
        "lambda_l2": 1.0,
        "feature_fraction": 0.7,
        "max_bin": 63,
        "min_data_in_bin": 1,
        "bin_construct_sample_cnt": 5_000,
        "min_data_per_group": least_leaf,
        "cat_smooth": 3,
        "feature_pre_filter": False,
        "enable_bundle": False,
        "force_col_wise": True,
        "num_threads": 1,
        "seed": 0,
        "verbosity": -1,
    }


def _cells(part: Problem) -> Floats:
    cells = part.as_numbers(slice(None))
    return cells + part.is_category if part.is_category.any() else cells  # missing is a level


def _trials(train: Problem) -> list[tuple[Ints, Ints]]:
    """Rows of one group or one stretch of time stay together, or memorising them would pay."""
    units: Ints = np.arange(train.n_rows)
    if train.groups is not None:
        units = np.unique(train.groups, return_inverse=True)[1]
    elif train.order is not None:
        units = np.argsort(np.argsort(train.order)) * _STRETCHES // train.n_rows
    if train.n_rows < _STRETCHES or units.max() + 1 < _TRIALS:
        return []
    turn = np.random.default_rng(0).permutation(units.max() + 1)[units] % _TRIALS
    turns = range(1 if train.n_rows >= _ROWS_FOR_ONE_TRIAL else _TRIALS)
    return [(np.flatnonzero(turn != k), np.flatnonzero(turn == k)) for k in turns]


def _most_promising(train: Problem, cancel_token: CancelToken) -> Ints:
    """The columns that correlate most with the target or a class, and the categories."""
    aims = train.target[:, None]
    if train.classes:
        aims = aims == np.unique(aims)
    aims = (aims - aims.mean(axis=0)) / (aims.std(axis=0) + 1e-30)
    promise = np.empty(train.n_columns)
    for start in range(0, train.n_columns, MOST_COLUMNS):
        cancel_token.raise_if_cancelled()
        run = slice(start, start + MOST_COLUMNS)
        cells = np.ma.masked_invalid(train.as_numbers(slice(None), run))
        centred = (cells - cells.mean(axis=0)).filled(0)
        promise[run] = np.abs(aims.T @ centred).max(axis=0) / (centred.std(axis=0) + 1e-300)
    promise[train.is_category] = np.inf
    return np.sort(np.argsort(-promise, kind="stable")[:MOST_COLUMNS])
