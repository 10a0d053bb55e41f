"""What a sweep says about how many rows are enough."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from boruta_lab.arrays import Floats, Mask
from boruta_lab.data.limits import MIN_ROWS
from boruta_lab.data.names import quoted
from boruta_lab.data.problem import Problem
from boruta_lab.errors import InputError
from boruta_lab.selection.settings import RuleSettings
from boruta_lab.studies.fractions import FRACTIONS, Sweep, SweepStudy

ROWS_PER_COLUMN = 15
ENOUGH = 0.95  # of the columns that the full table confirms
MAX_FRACTIONS = 30
_NEARLY_ALL = 0.85  # of the rows: past it, the sweep cannot show that the finds level off


@dataclass(frozen=True, eq=False)
class SampleSizes:
    """Arrays run over the fractions, and hold NaN where a run that they need is unfinished."""

    fractions: tuple[float, ...]  # rising, and ending with 1
    share: Floats  # fractions × columns: the share of runs that confirm
    rows: Floats
    seconds: Floats  # a run
    truth: Mask | None
    rule_of_thumb: float  # the fraction with ROWS_PER_COLUMN rows per column; may exceed 1

    @property
    def confirmed(self) -> Floats:
        return _per_fraction(self.share)

    @property
    def useful_picked(self) -> Floats | None:
        return None if self.truth is None else _per_fraction(self.share * self.truth)

    @property
    def useless_picked(self) -> Floats | None:
        return None if self.truth is None else _per_fraction(self.share * ~self.truth)

    @property
    def agreement(self) -> Floats:
        """Columns confirmed by both a fraction and the full table, over those by either."""
        either = _per_fraction(np.maximum(self.share, self.share[-1]))
        return np.where(either == 0, 1.0, self._in_both / np.maximum(either, 1e-12))

    @property
    def enough(self) -> float | None:
        """The smallest fraction from which on the full table's columns are found, if it has any."""
        wanted = self.confirmed[-1]
        if not wanted > 0:
            return None
        short = np.flatnonzero(~(self._in_both >= ENOUGH * wanted - 1e-9))
        return self.fractions[short[-1] + 1 if len(short) else 0]

    @property
    def _in_both(self) -> Floats:
        return _per_fraction(np.minimum(self.share, self.share[-1]))


def _per_fraction(share: Floats) -> Floats:
    return np.asarray(share.sum(axis=1))


def summarise(sweep: Sweep, rule: RuleSettings, problem: Problem) -> SampleSizes:
    positions = np.array([cell.position for cell in sweep.cells], dtype=int)
    runs = np.bincount(positions, minlength=len(sweep.values))

    def mean(values: list[float]) -> Floats:
        return np.divide(np.bincount(positions, values, len(runs)), np.where(runs, runs, np.nan))

    return SampleSizes(
        fractions=sweep.values,
        share=sweep.share_confirmed(rule),
        rows=mean([cell.evidence.n_rows for cell in sweep.cells]),
        seconds=mean([cell.seconds for cell in sweep.cells]),
        truth=problem.truth,
        rule_of_thumb=ROWS_PER_COLUMN * problem.n_columns / problem.n_rows,
    )


def parse_fractions(text: str) -> tuple[float, ...]:
    """Typed fractions, rising. The full table is always added: the rest are compared with it."""
    fractions = {1.0}
    for word in text.replace(",", " ").replace(";", " ").split():
        try:
            value = float(word.removesuffix("%")) / (100 if word.endswith("%") else 1)
        except ValueError:
            value = 0.0
        if not 0 < value <= 1:
            raise InputError(
                f"{quoted(word)} is not a fraction: write numbers above 0 and up to 1, "
                "such as 0.1, 0.25, 50%."
            )
        fractions.add(value)
    if len(fractions) > MAX_FRACTIONS:
        raise InputError(f"A sweep takes at most {MAX_FRACTIONS} fractions: leave some out.")
    return tuple(sorted(fractions))


@dataclass(frozen=True)
class SampleSize(SweepStudy):
    name, action, varies = "sample_size", "Run the sweep", ("sample_frac",)
    question = "How many rows are enough?"

    fractions: tuple[float, ...] = FRACTIONS

    @property
    def values(self) -> tuple[Any, ...]:
        return tuple(sorted({*self.fractions, 1.0}))

    def sizes(self, result: Sweep) -> SampleSizes:
        return summarise(result, self.settings.rule, self.problem)

    def conclusion(self, result: Sweep) -> str:
        sizes = self.sizes(result)
        if sizes.enough is None:
            return "All rows confirm nothing." if sizes.confirmed[-1] == 0 else "Not known yet."
        if sizes.enough >= _NEARLY_ALL:
            return (
                f"The finds still climb, to {round(sizes.confirmed[-1], 1):,g} with all rows: more "
                "rows may find more."
            )
        rows = sizes.rows[sizes.fractions.index(sizes.enough)]
        return (
            f"A fraction of {sizes.enough:g}, or {rows:,.0f} rows, finds at least {ENOUGH:.0%} of "
            f"the {round(sizes.confirmed[-1], 1):,g} columns that all rows confirm."
        )

    def notes(self, result: Sweep) -> tuple[str, ...]:
        raised = [f"{each:g}" for each in result.values if each * self.problem.n_rows < MIN_ROWS]
        least = f"A sample has at least {MIN_ROWS} rows, more than a fraction of "
        return (f"{least}{' or '.join(raised)} would give.",) * bool(raised)
