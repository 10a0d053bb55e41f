"""Is the selection stable? It is repeated on other samples of the rows, and with other seeds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from boruta_lab.arrays import Floats, Ints, Mask
from boruta_lab.data.duplicates import copy_labels
from boruta_lab.data.names import counted
from boruta_lab.data.problem import Problem
from boruta_lab.progress import CancelToken, Progress
from boruta_lab.sampling.samples import sample_rows
from boruta_lab.selection.settings import Settings
from boruta_lab.studies.kept_rounds import KeptRounds, name_rows, reseeded
from boruta_lab.studies.study import Study, check_count

RUNS = 10
REPEAT_LIMITS = (2, 200)
RESAMPLED = 0.8  # of the rows


@dataclass(frozen=True, eq=False)
class Repeats:
    confirmed: Mask  # finished runs × columns

    def __len__(self) -> int:
        return len(self.confirmed)

    @property
    def share(self) -> Floats:
        """Per column: the share of runs that confirm it; NaN before the first."""
        return np.asarray(self.confirmed.sum(axis=0) / (len(self) or np.nan))

    @property
    def index(self) -> float | None:
        """Nogueira, Sechidis and Brown (2018): 1 for equal selections, about 0 for random ones.

        It is undefined for one run, and where every run confirms nothing or everything.
        """
        if len(self) < 2 or not 0 < (size := self.confirmed.mean()) < 1:
            return None
        return float(1 - self.confirmed.var(axis=0, ddof=1).mean() / (size * (1 - size)))

    def plus(self, confirmed: Mask) -> "Repeats":
        return Repeats(np.vstack([self.confirmed, confirmed]))


@dataclass(frozen=True, eq=False)
class Stability:
    names: tuple[str, ...]
    resamples: Repeats  # other rows and another seed
    seeds: Repeats  # another seed only

    @property
    def ever_confirmed(self) -> Ints:
        """Column positions, the most often confirmed first."""
        on_resamples, on_seeds = (r.confirmed.sum(axis=0) for r in (self.resamples, self.seeds))
        order = np.lexsort((-on_seeds, -on_resamples))
        return order[: np.count_nonzero(on_resamples + on_seeds)]

    @property
    def n_always_confirmed(self) -> int:
        return int(np.vstack([self.resamples.confirmed, self.seeds.confirmed]).all(axis=0).sum())


def stability_steps(
    problem: Problem,
    settings: Settings,
    cancel_token: CancelToken | None = None,
    runs: int = RUNS,
    kept: KeptRounds | None = None,
) -> Iterator[Progress[Stability]]:
    """`runs` resamples and as many seeds, in turn, so that a stopped study has both."""
    kept = kept or KeptRounds()
    none = Repeats(np.zeros((0, problem.n_columns), bool))
    result = Stability(problem.names, none, none)
    copies = copy_labels(problem)
    for run in range(runs):
        seeded = reseeded(settings, run)
        rows = resample_rows(problem, copies, seeded.forest.random_state + 1)
        so_far = Progress(result, 2 * run, 2 * runs)
        verdicts = yield from kept.select(
            problem.take(rows), seeded, cancel_token, so_far, rows=name_rows(rows)
        )
        result = replace(result, resamples=result.resamples.plus(verdicts.confirmed))
        so_far = Progress(result, 2 * run + 1, 2 * runs)
        verdicts = yield from kept.select(problem, seeded, cancel_token, so_far)
        result = replace(result, seeds=result.seeds.plus(verdicts.confirmed))
        yield Progress(result, 2 * run + 2, 2 * runs)


def resample_rows(problem: Problem, copies: Ints, seed: int) -> Ints:
    """Drawn without replacement: the copies in a bootstrap make Boruta confirm noise.

    A row leaves with its own copies, or a doubled table would hardly change at all.
    """
    originals = np.unique(copies, return_index=True)[1]
    distinct = problem if len(originals) == problem.n_rows else problem.take(originals)
    return np.flatnonzero(np.isin(copies, sample_rows(distinct, RESAMPLED, seed)))


def grade(index: float) -> str:
    """The scale that the index's authors propose."""
    return "excellent" if index > 0.75 else "fair to good" if index >= 0.4 else "poor"


@dataclass(frozen=True)
class StabilityStudy(Study[Stability]):
    name, action = "stability", "Repeat the selection"
    question = "Is it stable?"

    repeats: int = RUNS

    def __post_init__(self) -> None:
        check_count("repeats", self.repeats, REPEAT_LIMITS)

    def steps(self, cancel_token: CancelToken) -> Iterator[Progress[Stability]]:
        return stability_steps(self.problem, self.settings, cancel_token, self.repeats, self.kept)

    @property
    def seconds(self) -> float:
        return (1 + RESAMPLED) * self.repeats * self.run_seconds

    def conclusion(self, result: Stability) -> str:
        runs = len(result.resamples) + len(result.seeds)
        ever, always = len(result.ever_confirmed), result.n_always_confirmed
        if runs == 0:
            return "No run has finished."
        if ever == 0:
            return "No run confirmed any column, so there is no selection to be stable."
        return (
            f"Over {counted(runs, 'run')}, {always:,} of the columns were always confirmed, "
            f"{ever - always:,} sometimes and {len(result.names) - ever:,} never."
        )

    def table(self, result: Stability) -> pd.DataFrame:
        ever = result.ever_confirmed
        shares = {"resamples": result.resamples.share[ever], "seeds": result.seeds.share[ever]}
        return pd.DataFrame({"column": [result.names[column] for column in ever], **shares})

    def notes(self, result: Stability) -> tuple[str, ...]:
        return (
            "Nogueira's stability index is 1 if every run confirms the same columns, and about 0 "
            "for random picks. It is undefined if every run confirms all columns.",
        )
