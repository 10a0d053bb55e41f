"""A sparse matrix as features, in as few bytes as its values need."""

from typing import Any

import numpy as np

from boruta_lab.arrays import Array
from boruta_lab.data.limits import check_shape

_WHOLE_IN_32_BITS = 2**24


def is_sparse(X: Any) -> bool:
    return hasattr(X, "tocsc") and hasattr(X, "nnz")


def from_sparse(matrix: Any) -> Array:
    """Flags and counts take one byte a cell, as the forest's own bins do."""
    check_shape(*matrix.shape)
    matrix = matrix.tocsc(copy=True)
    matrix.sum_duplicates()
    with np.errstate(invalid="ignore", over="ignore"):
        kinds = (
            kind for kind in (np.uint8, np.int16) if (matrix.data.astype(kind) == matrix.data).all()
        )
        fits_32_bits = not (np.abs(matrix.data[np.isfinite(matrix.data)]) > _WHOLE_IN_32_BITS).any()
        kind = next(kinds, np.float32 if fits_32_bits else np.float64)
    cells: Array = matrix.astype(kind).toarray(order="F")
    return cells
