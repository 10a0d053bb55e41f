"""A sparse matrix as a table of sparse columns."""

from itertools import pairwise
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
    # DataFrame.sparse.from_spmatrix would take the absent cells of a float matrix for missing.
    columns = (
        pd.arrays.SparseArray.from_indices(  # type: ignore[attr-defined]
            matrix.data[start:end], matrix.indices[start:end], matrix.shape[0], SPARSE.fill_value
        )
        for start, end in pairwise(matrix.indptr)
    )
    return pd.DataFrame({f"x{at}": column for at, column in enumerate(columns)}, copy=False)
