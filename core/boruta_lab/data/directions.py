"""Which way a column pushes: the target by its bands, and that in a sentence."""

from dataclasses import dataclass

import numpy as np

from boruta_lab.arrays import Array, Floats, Ints
from boruta_lab.caching import cached_property
from boruta_lab.data.band_targets import BandRows, BandTargets, Z
from boruta_lab.data.bands import MISSING, Bands, amount, bands_of
from boruta_lab.data.covariates import covariate_basis
from boruta_lab.data.metrics import Side
from boruta_lab.data.names import counted
from boruta_lab.data.problem import Problem
from boruta_lab.data.survival import Curve, kaplan_meier
from boruta_lab.runtime.threads import one_blas_thread

NO_DIRECTION = "No clear direction by itself"
_ROWS_PER_BAND = 25
_MOST_LEVELS = 12
_MOST_VALUES = 7
_MOST_CURVES = 4
_CLEAR = 2.0  # standard errors


@dataclass(frozen=True, eq=False)
class Direction:
    name: str
    labels: tuple[str, ...]
    n_ordered: int
    counts: Ints
    target: BandTargets

    def spelled(self, value: float) -> str:
        if self.target.template == "{:.0%}" and 0 < min(value, 1 - value) < 0.0095:
            return f"{value:.1%}"
        return self.target.template.format(value) or amount(value)

    @cached_property
    def sentence(self) -> str:
        if self.n_ordered < 2:
            return self._of_levels()
        parts = [self._of_number()]
        if self.labels[-1] == MISSING and self._differs(len(self.labels) - 1, self.target.overall):
            parts.append(f"{self.spelled(self.target.values[-1])} where missing")
        return "; ".join(parts)

    def _of_levels(self) -> str:
        """A level of few rows has to stand out further to be named."""
        top, bottom = int(self.target.low.argmax()), int(self.target.high.argmin())
        if self._z(top, bottom) < _CLEAR:
            return NO_DIRECTION
        named = (
            f"{self.labels[at]} {self.spelled(self.target.values[at])}" for at in (top, bottom)
        )
        return f"{self.target.title[0].upper()}{self.target.title[1:]}: {', '.join(named)}"

    def _of_number(self) -> str:
        last, target = self.n_ordered - 1, self.target
        peak, dip = int(target.low[: last + 1].argmax()), int(target.high[: last + 1].argmin())
        for turn, sign, word in ((peak, 1, "Highest"), (dip, -1, "Lowest")):
            climbs = [sign * self._z(turn, end) for end in (0, last)]
            steps = np.abs(target.values[turn] - target.values[[0, last]])
            if min(climbs) > 1.5 * _CLEAR and steps.min() > steps.max() / 4:
                return f"{word} {target.title} in between: {self._at(0, turn, last)}"
        weights = 1 / self._errors[: last + 1] ** 2
        places = np.arange(last + 1) - np.average(np.arange(last + 1), weights=weights)
        slope = (weights * places) @ target.values[: last + 1] / np.sqrt(weights @ places**2)
        if abs(slope) < _CLEAR:
            return NO_DIRECTION
        ends = (dip, peak) if slope > 0 else (peak, dip)
        ends = ends if ends[0] < ends[1] else (0, last)
        return f"{target.trends[int(slope > 0)]}: {self._at(*ends)}"

    @cached_property
    def _errors(self) -> Floats:
        widths = self.target.high - self.target.low
        return np.asarray(np.maximum(widths / (2 * Z), 1e-9 * (np.ptp(self.target.values) or 1)))

    def _z(self, one: int, other: int) -> float:
        values = self.target.values
        return float((values[one] - values[other]) / np.hypot(*self._errors[[one, other]]))

    def _differs(self, band: int, value: float) -> bool:
        return not self.target.low[band] <= value <= self.target.high[band]

    def _at(self, *bands: int) -> str:
        return ", ".join(
            f"{self.spelled(self.target.values[b])} at {self.labels[b]}" for b in bands
        )


class Directions:
    """For one problem, each worked out when it is first asked for. Covariates are taken out."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._known: dict[int, Direction] = {}

    def of(self, column: int) -> Direction:
        if column not in self._known:
            problem = self._problem
            quantiles = int(np.clip(problem.n_rows // _ROWS_PER_BAND, 3, 5))
            most = _MOST_LEVELS if problem.is_category[column] else _MOST_VALUES
            bands = bands_of(problem, column, quantiles, most)
            target = problem.kind.by_band(self._rows(bands), self._side, problem.target_name)
            counts = np.bincount(bands.of_row)
            name = problem.names[column]
            self._known[column] = Direction(name, bands.labels, bands.n_ordered, counts, target)
        return self._known[column]

    @cached_property
    def _side(self) -> Side:
        problem = self._problem
        if problem.covariates is None:
            return Side(problem.target, problem.weights, problem.outcome)
        with one_blas_thread():
            basis = covariate_basis(problem.covariates)
            target, weights = problem.kind.adjusted(problem.target, problem.weights, basis)
        # Back to the level that the target has, so that the figures read as its own.
        if problem.classes and weights is not None:
            before, after = (np.bincount(target, each) for each in (problem.weights, weights))
            return Side(target, weights * before[target] / after[target])
        return Side(target + np.average(problem.target, weights=weights), weights, problem.outcome)

    def _rows(self, bands: Bands) -> BandRows:
        given, groups = self._side.weights, self._problem.groups
        weights = np.ones(len(bands.of_row)) if given is None else given / given.mean()
        band: Array = bands.of_row
        totals: Array = weights
        if groups is not None:  # a group's rows in one band count as one
            units, unit = np.unique(groups * len(bands.labels) + band, return_inverse=True)
            band, totals = units % len(bands.labels), np.bincount(unit, weights)
        worth = np.bincount(band, totals) ** 2 / np.bincount(band, totals**2)
        return BandRows(bands.of_row, weights, worth)


def survival_curves(problem: Problem, column: int) -> tuple[Curve, ...]:
    """By the column's commonest levels or its thirds. Empty unless the target is a time."""
    if problem.outcome is None:
        return ()
    bands = bands_of(problem, column, 3, _MOST_CURVES)
    return tuple(
        kaplan_meier(problem.outcome[rows], f"{label} ({counted(int(rows.sum()), 'row')})")
        for at, label in enumerate(bands.labels)
        for rows in [bands.of_row == at]
    )
