"""How many columns a split looks at, and how much work a tree is."""

import math

_VISITS_PER_SCAN = 70
_VISITS_PER_PARTITION = 4


def candidate_count(n_columns_and_shadows: int) -> int:
    return max(1, math.isqrt(n_columns_and_shadows))


def tree_work(n_rows: float, n_columns: int, max_depth: int) -> float:
    """About how many times a candidate column looks at a row while one tree grows."""
    levels = min(max_depth, 1.5 * math.log2(max(n_rows, 2)))
    visits = n_rows / 2 * levels + _VISITS_PER_SCAN * min(2**levels, n_rows / 6)
    return float(visits * (candidate_count(2 * n_columns) + _VISITS_PER_PARTITION))
