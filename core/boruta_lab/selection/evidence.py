"""The costly part of a run, recorded once: every round's importances."""

from dataclasses import dataclass, replace

import numpy as np

from boruta_lab.arrays import Floats, Ints
from boruta_lab.caching import cached_property


@dataclass(frozen=True, eq=False)
class Round:
    real: Floats  # one per column; NaN for a column that has left
    shadow: Floats
    shadow_of: Ints  # for each shadow, the column that it was shuffled from
    shadow_alone: Floats | None = None  # each shadow's surprise when tested by itself

    @property
    def n_bytes(self) -> int:
        return sum(part.nbytes for part in vars(self).values() if part is not None)


@dataclass(frozen=True, eq=False)
class Evidence:
    names: tuple[str, ...]
    rounds: tuple[Round, ...] = ()
    n_rows: int = 0  # rows that the forests saw
    notes: tuple[str, ...] = ()  # what was done to the rows and the target, for the user
    kinds: Ints | None = None  # per column: see `column_kinds`; None if all are alike
    alone: Floats | None = None  # each column's surprise when tested by itself, if it was
    settled_after: int | None = None  # rounds: where a run that ends early does so

    def __len__(self) -> int:
        return len(self.rounds)

    @property
    def n_bytes(self) -> int:
        return sum(played.n_bytes for played in self.rounds)

    def first(self, n_rounds: int) -> "Evidence":
        """The evidence as it stood after this many rounds."""
        return self if n_rounds >= len(self) else replace(self, rounds=self.rounds[:n_rounds])

    def plus(self, played: Round) -> "Evidence":
        return replace(self, rounds=(*self.rounds, played))

    @cached_property
    def real(self) -> Floats:
        """Rounds × columns."""
        return np.array([played.real for played in self.rounds]).reshape(-1, len(self.names))

    @cached_property
    def shadow(self) -> Floats:
        """Rounds × shadows, padded with NaN in rounds that had fewer."""
        width = max((len(played.shadow) for played in self.rounds), default=0)
        padded = np.full((len(self), width), np.nan, dtype=self.real.dtype)
        for row, played in zip(padded, self.rounds, strict=True):
            row[: len(played.shadow)] = played.shadow
        return padded

    @cached_property
    def shadow_alone(self) -> Floats:
        """Rounds × shadows, where `alone` is there."""
        return np.array([played.shadow_alone for played in self.rounds])
