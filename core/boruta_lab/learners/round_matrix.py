"""One round's columns and shadows as the matrix of numbers that an outside model needs."""

from dataclasses import dataclass

import numpy as np

from boruta_lab.arrays import Array, Floats, Ints
from boruta_lab.data.problem import Problem
from boruta_lab.forest.layout import codes_of
from boruta_lab.forest.round_table import RoundTables
from boruta_lab.progress import CancelToken
from boruta_lab.sampling.shadows import RoundPlan

_FURTHEST = 1e15  # in spreads; sums of such numbers stay within float32


@dataclass(frozen=True, eq=False)
class RoundMatrix:
    values: Array  # rows × inputs, float32
    owner: Ints  # per input: its place among the plan's columns and shadows
    n_places: int

    def per_place(self, per_input: Floats) -> Floats:
        return np.bincount(self.owner, per_input, self.n_places).astype(np.float32)


class RoundMatrices:
    """A column is one input. Where the model refuses gaps, "is missing" is a second one."""

    def __init__(
        self,
        problem: Problem,
        cancel_token: CancelToken,
        n_jobs: int | None,
        *,
        for_trees: bool,
        gaps: bool,
    ) -> None:
        self._cancel_token, self._for_trees, self._gaps = cancel_token, for_trees, gaps
        # Levels are ordered with the target's help, so shadows must be coded like columns.
        self._tables = (
            RoundTables(problem, cancel_token, n_jobs) if problem.is_category.any() else None
        )
        self._numbers = {}
        for column, (_, values) in enumerate(problem.features.items()):
            cancel_token.raise_if_cancelled()
            if not problem.is_category[column]:
                self._numbers[column] = self._inputs(values.to_numpy(np.float64))

    def matrix(self, plan: RoundPlan) -> RoundMatrix:
        table = self._tables and self._tables.table(plan)
        sources = np.concatenate([plan.columns, plan.shadow_of]).tolist()
        inputs, owner = [], []
        # Models break ties by position, which must not favour columns over their shadows.
        for place in np.random.default_rng([plan.seed, 2]).permutation(len(sources)).tolist():
            self._cancel_token.raise_if_cancelled()
            if self._tables and table and sources[place] not in self._numbers:
                codes = codes_of(table, place)
                own = self._inputs(codes[self._tables.places].astype(np.float64))
            elif place < len(plan.columns):
                own = self._numbers[sources[place]]
            else:
                own = self._numbers[sources[place]][:, plan.donors_of(place - len(plan.columns))]
            inputs.append(own)
            owner += [place] * len(own)
        return RoundMatrix(np.concatenate(inputs).T, np.array(owner), len(sources))

    def _inputs(self, values: Floats) -> Array:
        missing = np.isnan(values)
        scaled = np.full(len(values), np.nan if self._gaps else 0.0)
        if not missing.all():
            scaled[~missing] = self._rescaled(values[~missing])
        if self._gaps or not missing.any():
            return np.array([scaled], np.float32)
        return np.array([scaled, self._rescaled(missing.astype(float))], np.float32)

    def _rescaled(self, values: Floats) -> Floats:
        return evenly_spread(values) if self._for_trees else standardised(values)


def standardised(values: Floats) -> Floats:
    """Mean 0 and deviation 1, so that coefficients can be compared."""
    offsets = evenly_spread(values)
    return np.asarray((offsets - offsets.mean()) / (offsets.std() or 1))


def evenly_spread(values: Floats) -> Floats:
    """Centred on the median and scaled by the typical distance from it.

    Trees work in float32, where timestamps or tiny units would lose their order, and one wild
    value must not squeeze the others together.
    """
    halves = np.nan_to_num(values) / 2
    offsets = halves - np.median(halves)
    distances = np.abs(offsets[offsets != 0])
    with np.errstate(over="ignore"):
        spread = offsets / (np.quantile(distances, 0.5, method="lower") if len(distances) else 1)
    return np.asarray(spread.clip(-_FURTHEST, _FURTHEST))
