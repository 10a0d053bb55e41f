"""Repeat a selection over the values of one setting, above all the sample fraction."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from boruta_lab.arrays import Floats, Mask
from boruta_lab.cluster import has_cluster, on_cluster
from boruta_lab.data.arrays_in import make_problem
from boruta_lab.data.problem import Problem
from boruta_lab.errors import InputError
from boruta_lab.learners.catalogue import task_for
from boruta_lab.progress import Progress, Stop, finish
from boruta_lab.selection.evidence import Evidence
from boruta_lab.selection.rounds import play_rounds
from boruta_lab.selection.rules import judge
from boruta_lab.selection.settings import RuleSettings, Settings, make_settings, seed_from

FRACTIONS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)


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
    stop: Stop | None = None,
    *,
    parameter: str = "sample_frac",
    repeats: int = 1,
    n_jobs: int | None = -1,
) -> Iterator[Progress[Sweep]]:
    """Repeat r uses the seed plus r for every value, so differences come from the setting."""
    if len(values) == 0 or not isinstance(repeats, int | np.integer) or repeats < 1:
        raise InputError("A sweep needs at least one value, and repeats of 1 or more.")
    runs = [
        (position, settings.changed(**{parameter: value, "random_state": seed}))
        for seed in range(settings.forest.random_state, settings.forest.random_state + repeats)
        for position, value in enumerate(values)
    ]
    sweep = Sweep(problem.names, parameter, tuple(values))
    done, total = 0.0, sum(run.forest.sample_frac for _, run in runs)
    # A classic run's rounds follow one another, so a cluster gets its whole cells instead.
    whole_cells = has_cluster() and settings.rule.drops_columns
    remote = on_cluster(partial(_whole_cell, problem), runs, stop or Stop())
    for position, run in runs:
        if whole_cells:
            cell = next(remote)
        else:
            started = time.perf_counter()
            for step in play_rounds(problem, run, stop, n_jobs=n_jobs):
                yield Progress(sweep, done + run.forest.sample_frac * step.done / step.total, total)
            cell = Cell(position, step.value, time.perf_counter() - started)
        sweep = replace(sweep, cells=(*sweep.cells, cell))
        done += run.forest.sample_frac
        yield Progress(sweep, done, total)


def _whole_cell(problem: Problem, run: tuple[int, Settings]) -> Cell:
    started = time.perf_counter()
    evidence = finish(play_rounds(problem, run[1]))
    return Cell(run[0], evidence, time.perf_counter() - started)


def sweep_fractions(
    X: Any, y: Any, fractions: Sequence[float] = FRACTIONS, repeats: int = 1, **settings: Any
) -> pd.DataFrame:
    """Fractions × features: the share of runs that confirm each feature.

    `settings` are BorutaSelector's parameters, and the row arguments of its `fit`.
    """
    settings["task"] = task_for(settings.get("estimator"), settings.get("task", "auto"))
    about_rows = ("task", "rows", "sample_weight", "groups", "order", "strata")
    problem = make_problem(
        X, y, **{key: settings.pop(key) for key in about_rows if key in settings}
    )
    n_jobs = settings.pop("n_jobs", -1)
    settings.pop("verbose", None)
    settings["random_state"] = seed_from(settings.get("random_state"))
    checked = make_settings(**settings)
    sweep = finish(sweep_steps(problem, checked, list(fractions), repeats=repeats, n_jobs=n_jobs))
    index = pd.Index(sweep.values, name="fraction")
    return pd.DataFrame(sweep.share_confirmed(checked.rule), index, problem.names)
