"""A sparse matrix as a table of sparse columns."""

from typing import Any

import numpy as np
import pandas as pd

from boruta_lab.data.features import SPARSE
from boruta_lab.data.limits import check_shape


def is_sparse(X: Any) -> bool:
    return hasattr(X, "tocsc") and hasattr(X, "nnz")


def sparse_frame(matrix: Any) -> pd.DataFrame:
    check_shape(*matrix.shape)
    matrix = matrix.tocsc().astype(np.float64)
    matrix.sum_duplicates()
    # pandas would take the absent cells of a float matrix for missing.
    columns = pd.DataFrame.sparse.from_spmatrix(matrix).items()  # type: ignore[attr-defined]
    return pd.DataFrame(
        {
            f"x{at}": pd.arrays.SparseArray(c.array.sp_values, c.array.sp_index, dtype=SPARSE)
            for at, c in columns
        },
        copy=False,
    )
