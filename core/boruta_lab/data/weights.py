"""Row weights: their checks, and how many rows they really leave."""

import numpy as np
import pandas as pd

from boruta_lab.arrays import Floats
from boruta_lab.data.features import as_numbers
from boruta_lab.data.names import counted
from boruta_lab.errors import InputError

_FEW_LEFT = 0.05  # of the rows
_MOST_OF_IT = 0.5  # of the weight


def checked_weights(column: pd.Series) -> Floats:
    weights = as_numbers(column)
    if weights is None or not np.isfinite(weights).all():
        raise InputError("Some weights are missing or not numbers: give every row a weight.")
    if (weights < 0).any():
        raise InputError(
            f"Weights cannot be negative, and one is {weights.min():g}: use weights of 0 or more."
        )
    if len(weights) and not weights.any():
        raise InputError("All weights are zero: give some rows a weight above zero.")
    return weights


def rows_left(weights: Floats) -> float | None:
    """Kish's effective sample size, where a few rows outweigh all others."""
    shares = weights / weights.max()
    effective = float(shares.sum() ** 2 / (shares @ shares))
    return None if effective > max(2, _FEW_LEFT * len(weights)) else effective


def weight_note(weights: Floats) -> str | None:
    if (effective := rows_left(weights)) is None:
        return None
    shares = weights / weights.max()
    shares /= shares.sum()
    held = np.sort(shares)[::-1].cumsum()
    heavy = int(held.searchsorted(_MOST_OF_IT)) + 1
    return (
        f"The weights are so uneven that the {len(weights):,} rows count as about "
        f"{effective:,.0f}, so little can be confirmed: {min(held[heavy - 1], 0.999):.1%} of the "
        f"weight is on {counted(heavy, 'row')}. The largest weight is {weights.max():g} and the "
        f"median {np.median(weights):g}: correct or cap the largest."
    )
