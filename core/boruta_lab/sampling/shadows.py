"""The random part of a round: which rows lend their values to the shadows."""

import math
from dataclasses import dataclass

import numpy as np

from boruta_lab.arrays import Ints
from boruta_lab.data.problem import Problem
from boruta_lab.sampling.shuffles import Shuffler

LEAST_SHADOWS = 5
MOST_SHUFFLES = 16  # a shuffle costs several times more than applying it, so shadows share them


@dataclass(frozen=True, eq=False)
class RoundPlan:
    """What a learner scores. Shadow s is column `shadow_of[s]` read at `donors_of(s)`."""

    columns: Ints
    shadow_of: Ints
    donors: Ints  # shuffles × rows
    seed: int  # for the learner's own randomness; fits 31 bits
    n_rows: int  # for the forest: fewer than the table's if it grows on a slice

    def donors_of(self, shadow: int) -> Ints:
        donors: Ints = self.donors[shadow % len(self.donors)]
        return donors


class Planner:
    """Round k depends only on the seed, k and the columns in play."""

    def __init__(
        self, problem: Problem, seed: int, shadow_share: float = 1.0, n_rows: int | None = None
    ) -> None:
        """`n_rows` is the size of a slice."""
        self._seed, self._share, self.n_rows = seed, shadow_share, n_rows or problem.n_rows
        self.is_sliced = self.n_rows < problem.n_rows
        # A shuffle is of all rows, so it must be as much rarer as a slice is shorter.
        self._shuffles = math.ceil(MOST_SHUFFLES * self.n_rows / problem.n_rows)
        self.shuffler = Shuffler(problem)

    def plan(self, round_number: int, columns: Ints) -> RoundPlan:
        seeds = np.random.SeedSequence([self._seed, round_number + 1]).generate_state(3) >> 1
        shadow_of = columns
        if (count := max(LEAST_SHADOWS, round(self._share * len(columns)))) < len(columns):
            shadow_of = np.sort(
                np.random.default_rng(seeds[2]).choice(columns, count, replace=False)
            )
        while len(shadow_of) < LEAST_SHADOWS:
            shadow_of = np.tile(shadow_of, 2)
        donors = self.shuffler.donors(min(len(shadow_of), self._shuffles), int(seeds[0]))
        return RoundPlan(columns, shadow_of, donors, int(seeds[1]), self.n_rows)
