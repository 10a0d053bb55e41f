"""How much of the variance of some columns lies between the levels of a grouping."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from boruta_lab.arrays import Floats, Ints

LEAST_GROUPS = 8


@dataclass(frozen=True, eq=False)
class Levels:
    """The rows of a sample, level after level."""

    rows: Ints
    sizes: Ints

    @classmethod
    def of(cls, labels: Ints) -> Self:
        """`labels` run from 0 up with no gap. Rows labelled -1 are left out."""
        rows = np.argsort(labels, kind="stable")[np.count_nonzero(labels < 0) :]
        return cls(rows, np.bincount(labels[rows]))

    def __len__(self) -> int:
        return len(self.sizes)

    @property
    def error(self) -> float:
        """The standard error of a share, where the levels mean nothing."""
        rows = len(self.rows)
        return float(np.sqrt(2 * len(self) / ((rows - len(self)) * rows)))

    @property
    def mates(self) -> float:
        """How many other rows share a row's level, on average."""
        return float(self.sizes @ self.sizes / len(self.rows) - 1)

    def means(self, values: Floats) -> Floats:
        sums = np.add.reduceat(values[self.rows], np.cumsum(self.sizes) - self.sizes, dtype=float)
        return np.asarray(sums / self.sizes[:, None], np.float32)

    def variances(self, values: Floats) -> tuple[Floats, Floats]:
        """Per column: the variance within the levels, and that from one level to the next.

        The second is near 0 for a column that merely rises or falls with the levels.
        """
        means = self.means(values)
        counted = values if len(self.rows) == len(values) else values[self.rows]
        squares = np.einsum("ij,ij->j", counted, counted, dtype=float)
        within = (squares - self.sizes @ means**2) / (len(self.rows) - len(self))
        weights = 1 / (1 / self.sizes[1:] + 1 / self.sizes[:-1])
        steps = weights @ np.diff(means, axis=0) ** 2
        return within, (steps - len(weights) * within) / (2 * weights.sum())


def typical(likeness: Floats) -> float:
    """The mean over the columns but for the highest, which may be a label under another name."""
    return float(np.sort(likeness)[: len(likeness) - (len(likeness) > 2)].mean())
