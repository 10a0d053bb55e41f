"""On a long table, a round's forest grows on a slice of the rows, fresh in each round."""

import numpy as np

from boruta_lab.arrays import Floats, Ints

LEAST_SLICE = 16_384
_GROWTH = 0.6  # ten times the rows give a slice four times as long
_FULL_GROWTH_FROM = 65_536
_LEAST_SAVING = 1.5


def slice_size(n_rows: float) -> int:
    """All rows, where a slice would save little."""
    size = LEAST_SLICE * max(1, n_rows / _FULL_GROWTH_FROM) ** _GROWTH
    return int(size if n_rows >= _LEAST_SAVING * size else n_rows)


def spread_rows(n_rows: int, count: int, rng: np.random.Generator) -> Ints:
    """One from each of `count` even stretches: in rising order, and fair to every class."""
    edges = np.arange(count + 1) * n_rows // count
    return np.asarray(edges[:-1] + (rng.random(count) * np.diff(edges)).astype(int))


def draw_slice(class_sizes: Ints, size: int, rng: np.random.Generator) -> tuple[Ints, Floats]:
    """Places among rows that lie class after class, and how many rows each stands for.

    Classes get equal parts as far as their rows go, so that a rare one loses none.
    """
    quotas, left = np.zeros_like(class_sizes), size
    for done, label in enumerate(np.argsort(class_sizes, kind="stable")):
        quotas[label] = min(class_sizes[label], left // (len(class_sizes) - done))
        left -= quotas[label]
    starts = class_sizes.cumsum() - class_sizes
    parts = [
        start + spread_rows(rows, quota, rng)
        for start, rows, quota in zip(starts, class_sizes, quotas, strict=True)
    ]
    return np.concatenate(parts).astype(np.uint32), np.repeat(class_sizes / quotas, quotas)
