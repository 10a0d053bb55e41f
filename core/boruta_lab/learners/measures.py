"""Fit an outside model and measure its importances. In the dashboard, a worker runs this."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from boruta_lab.arrays import Array, Floats, Ints
from boruta_lab.errors import InputError
from boruta_lab.learners.given import as_last_step_sees, final_step, fit
from boruta_lab.learners.models import ModelRequest, make_model
from boruta_lab.learners.round_matrix import RoundMatrix
from boruta_lab.learners.shap_values import mean_size, shap_values
from boruta_lab.quiet import silenced

_CELLS_PER_PREDICTION = 8_000_000


@dataclass(frozen=True, eq=False)
class Fitting:
    request: ModelRequest
    matrix: RoundMatrix
    target: Array
    weights: Floats | None
    training: Ints | slice
    measured: Ints  # the rows to permute or to explain
    stopping: Ints | None = None  # the rows on which a booster decides where to stop


def importances(fitting: Fitting) -> Floats:
    """One per column and shadow."""
    try:
        return _importances(fitting)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # each library has errors of its own
        model = fitting.request.settings.estimator
        name = repr(model) if isinstance(model, str) else type(model).__name__
        raise InputError(
            f"{name} could not be fitted or measured: {error} It is given an unnamed array of "
            "numbers, with the shadows added: leave out any step or parameter that names columns, "
            "or choose another model."
        ) from error


def _importances(fitting: Fitting) -> Floats:
    importance = fitting.request.settings.importance
    if importance == "impurity":
        return fitting.matrix.per_place(_own_importances(fitting))
    if importance == "permutation":
        return _added_loss(fitting)
    return mean_size(explanations(fitting)).astype(np.float32)


def explanations(fitting: Fitting) -> Floats:
    """SHAP values: measured rows × columns and shadows × outputs."""
    matrix = fitting.matrix
    model = _fitted(fitting)[0]
    rows = as_last_step_sees(model, matrix.values[fitting.measured])
    if rows.shape[1] != len(matrix.owner):
        raise InputError(
            f"This {type(model).__name__} changes the number of columns, so SHAP values cannot be "
            "traced back to them: choose the importance 'permutation'."
        )
    values = shap_values(final_step(model), rows)
    summed = np.zeros((matrix.n_places, len(values), values.shape[2]))
    np.add.at(summed, matrix.owner, values.swapaxes(0, 1))
    return summed.swapaxes(0, 1)


def _fitted(fitting: Fitting) -> tuple[Any, Ints]:
    """The model, and the classes that it saw."""
    values, target = fitting.matrix.values, fitting.target
    X, y = values[fitting.training], target[fitting.training]
    seen: Ints = np.empty(0, int)
    if fitting.request.classes:
        seen, y = np.unique(y, return_inverse=True)  # XGBoost refuses gaps in the labels
    model, held_out = make_model(fitting.request, len(y), seen), None
    if (rows := fitting.stopping) is not None:
        rows = rows[np.isin(target[rows], seen)] if len(seen) else rows
        held_out = values[rows], seen.searchsorted(target[rows]) if len(seen) else target[rows]
    fit(
        model,
        X,
        y,
        None if fitting.weights is None else fitting.weights[fitting.training],
        held_out,
    )
    return model, seen


def _own_importances(fitting: Fitting) -> Floats:
    model = final_step(_fitted(fitting)[0])
    name, n_inputs = type(model).__name__, len(fitting.matrix.owner)
    sizes = getattr(model, "feature_importances_", None)
    if sizes is None and hasattr(model, "coef_"):
        sizes = np.abs(np.atleast_2d(model.coef_)).mean(axis=0)
    if sizes is None:
        raise InputError(
            f"{name} has neither feature_importances_ nor coef_: "
            "choose another model, or the importance 'permutation'."
        )
    if np.shape(sizes) != (n_inputs,):
        raise InputError(f"{name} gave {np.size(sizes)} importances for {n_inputs} columns.")
    shares = np.nan_to_num(np.asarray(sizes, float))
    return np.asarray(shares / (np.abs(shares).sum() or 1))


def _added_loss(fitting: Fitting) -> Floats:
    """The rise in squared error on held-out rows when one column is shuffled among them."""
    model, seen = _fitted(fitting)
    matrix, rows = fitting.matrix, fitting.matrix.values[fitting.measured]
    loss = _loss_function(model, fitting.target[fitting.measured], seen)
    # An input that a tree model never splits on cannot change a prediction.
    uses = getattr(model, "feature_importances_", np.ones(len(matrix.owner)))
    places = np.unique(matrix.owner[np.asarray(uses) != 0])
    rng = np.random.default_rng([fitting.request.seed, 3])
    rise, unshuffled = np.zeros(matrix.n_places, np.float32), loss(rows[None])[0]
    at_once = max(1, _CELLS_PER_PREDICTION // rows.size)
    for first in range(0, len(places), at_once):
        batch = places[first : first + at_once]
        copies = np.tile(rows, (len(batch), 1, 1))
        for copy, place in zip(copies, batch, strict=True):
            inputs = np.flatnonzero(matrix.owner == place)
            copy[:, inputs] = rows[np.ix_(rng.permutation(len(rows)), inputs)]
        rise[batch] = loss(copies) - unshuffled
    return rise


def _loss_function(model: Any, target: Array, seen: Ints) -> Callable[[Array], Floats]:
    """From copies × rows × inputs to each copy's mean squared error."""
    if not hasattr(model, "predict"):
        raise InputError(f"{type(model).__name__} cannot predict, so it has no permutation score.")
    if "n_jobs" in vars(model) and type(model).__module__.startswith("sklearn"):
        model.n_jobs = 1  # threads add up the trees in any order, which would decide ties
    truth = target[:, None] == seen if len(seen) else target[:, None]

    def loss(copies: Array) -> Floats:
        X = copies.reshape(-1, copies.shape[2])
        with silenced(UserWarning):  # that X has no feature names
            if len(seen) and hasattr(model, "predict_proba"):
                guess = model.predict_proba(X)
            elif len(seen):
                guess = np.reshape(model.predict(X), (-1, 1)) == np.arange(len(seen))
            else:
                guess = model.predict(X)
        errors = np.asarray(guess, float).reshape(len(copies), len(truth), -1) - truth
        return np.asarray((errors**2).sum(axis=2).mean(axis=1))

    return loss
