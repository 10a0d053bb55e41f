"""Repeat a selection over the values of one setting, above all the sample fraction."""

import time
from abc import abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from boruta_lab.arrays import Floats, Mask
from boruta_lab.data.names import counted
from boruta_lab.data.problem import Problem
from boruta_lab.errors import InputError
from boruta_lab.progress import CancelToken, Progress, finish
from boruta_lab.runtime.cluster import has_cluster, on_cluster
from boruta_lab.selection.cost import estimate_seconds
from boruta_lab.selection.evidence import Evidence
from boruta_lab.selection.rounds import play_rounds
from boruta_lab.selection.rules import judge
from boruta_lab.selection.settings import RuleSettings, Settings
from boruta_lab.studies.kept_rounds import KeptRounds
from boruta_lab.studies.study import Study

FRACTIONS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
DEPTHS = (1, 2, 3, 5, 7, 10, 15)


@dataclass(frozen=True, eq=False)
class Cell:
    """One finished run of a sweep."""

    position: int  # into Sweep.values
    evidence: Evidence
    seconds: float
    _judged: dict[RuleSettings, Mask] = field(default_factory=dict, init=False, repr=False)

    def confirmed(self, rule: RuleSettings) -> Mask:
        """Remembered, since a page asks again each time that it looks for progress."""
        if rule not in self._judged:
            self._judged[rule] = judge(self.evidence, rule).confirmed
        return self._judged[rule]


@dataclass(frozen=True, eq=False)
class Sweep:
    """Keeps Evidence, not verdicts, so that under `guarded` a new rule needs no new forest."""

    names: tuple[str, ...]
    parameter: str
    values: tuple[Any, ...]
    cells: tuple[Cell, ...] = ()

    def share_confirmed(self, rule: RuleSettings) -> Floats:
        """Values × columns; NaN for a value with no finished run."""
        confirmed = np.zeros((len(self.values), len(self.names)))
        runs = np.zeros((len(self.values), 1))
        for cell in self.cells:
            confirmed[cell.position] += cell.confirmed(rule)
            runs[cell.position] += 1
        return confirmed / np.where(runs > 0, runs, np.nan)


def sweep_steps(
    problem: Problem,
    settings: Settings,
    values: Sequence[Any] = FRACTIONS,
    cancel_token: CancelToken | None = None,
    *,
    parameter: str = "sample_frac",
    repeats: int = 1,
    n_jobs: int | None = -1,
    kept: KeptRounds | None = None,
) -> Iterator[Progress[Sweep]]:
    """Repeat r uses the seed plus r for every value, so differences come from the setting."""
    if len(values) == 0 or not isinstance(repeats, int | np.integer) or repeats < 1:
        raise InputError("A sweep needs at least one value, and repeats of 1 or more.")
    runs = [
        (position, settings.changed(**{parameter: value, "random_state": seed}))
        for seed in range(settings.forest.random_state, settings.forest.random_state + repeats)
        for position, value in enumerate(values)
    ]
    sweep, kept = Sweep(problem.names, parameter, tuple(values)), kept or KeptRounds()
    done, total = 0.0, sum(run.forest.sample_frac for _, run in runs)
    # A classic run's rounds follow one another, so a cluster gets its whole cells instead.
    whole_cells = has_cluster() and settings.rule.drops_columns
    remote = on_cluster(partial(_whole_cell, problem), runs, cancel_token or CancelToken())
    for position, run in runs:
        if whole_cells:
            cell = next(remote)
        else:
            so_far, worth = Progress(sweep, done, total), run.forest.sample_frac
            played = yield from kept.play(problem, run, cancel_token, so_far, worth, n_jobs=n_jobs)
            cell = Cell(position, played.evidence, played.seconds)
        sweep = replace(sweep, cells=(*sweep.cells, cell))
        done += run.forest.sample_frac
        yield Progress(sweep, done, total)


def _whole_cell(problem: Problem, run: tuple[int, Settings]) -> Cell:
    started = time.perf_counter()
    evidence = finish(play_rounds(problem, run[1]))
    return Cell(run[0], evidence, time.perf_counter() - started)


@dataclass(frozen=True)
class SweepStudy(Study[Sweep]):
    """Over the one setting in `varies`."""

    repeats: int = field(default=1, kw_only=True)

    @property
    @abstractmethod
    def values(self) -> tuple[Any, ...]: ...

    def steps(self, cancel_token: CancelToken) -> Iterator[Progress[Sweep]]:
        return sweep_steps(
            self.problem,
            self.settings,
            self.values,
            cancel_token,
            parameter=self.varies[0],
            repeats=self.repeats,
            kept=self.kept,
        )

    @property
    def cache_key(self) -> Hashable:
        runs = tuple((run.evidence_key, run.max_iter, run.end_early) for run in self._runs)
        return self.problem, runs, self.repeats

    @property
    def seconds(self) -> float:
        return self.repeats * sum(estimate_seconds(self.problem, run) for run in self._runs)

    def table(self, result: Sweep) -> pd.DataFrame:
        """Values × columns: the share of runs that confirm."""
        index = pd.Index(result.values, name=self.varies[0])
        return pd.DataFrame(result.share_confirmed(self.settings.rule), index, result.names)

    @property
    def _runs(self) -> list[Settings]:
        return [self.settings.changed(**{self.varies[0]: value}) for value in self.values]


@dataclass(frozen=True)
class DepthSweep(SweepStudy):
    name, action, varies = "depths", "Try each depth", ("max_depth",)
    question = "What if the trees were deeper?"

    @property
    def values(self) -> tuple[Any, ...]:
        own = self.settings.forest.max_depth
        return tuple(sorted({*DEPTHS, own})) if isinstance(own, int) else (*DEPTHS, own)

    def conclusion(self, result: Sweep) -> str:
        share = result.share_confirmed(self.settings.rule)
        if not len(share := share[~np.isnan(share[:, 0])]):
            return "No run has finished."
        always, ever = int((share == 1).all(axis=0).sum()), int((share > 0).any(axis=0).sum())
        return (
            f"Over {counted(len(share), 'depth')}, {always:,} of the columns were always "
            f"confirmed, and {ever - always:,} only at some."
        )
