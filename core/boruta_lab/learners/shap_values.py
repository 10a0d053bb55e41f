"""The one place that calls the shap library."""

from typing import Any

import numpy as np

from boruta_lab.arrays import Array, Floats
from boruta_lab.errors import InputError
from boruta_lab.quiet import silenced


def shap_values(model: Any, rows: Array) -> Floats:
    """Rows × columns × outputs. Two classes give one output: the second class's."""
    import shap

    with silenced(UserWarning):  # that LightGBM's output has changed its shape
        try:
            explainer = shap.TreeExplainer(model)
        except shap.utils._exceptions.InvalidModelError as error:
            raise InputError(
                f"SHAP needs a tree model that the shap library knows, and {type(model).__name__} "
                "is none: choose the importance 'impurity' or 'permutation'."
            ) from error
        values = np.atleast_3d(explainer.shap_values(rows, check_additivity=False))
    return values[:, :, 1:] if values.shape[2] == 2 else values


def mean_size(values: Floats) -> Floats:
    """Per column: mean |SHAP| over rows and outputs."""
    return np.asarray(np.abs(values).mean(axis=(0, 2)))
