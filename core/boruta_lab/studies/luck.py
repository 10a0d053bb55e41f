"""What would luck give? The same settings on a target that has been cut loose from the columns."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from boruta_lab.arrays import Ints
from boruta_lab.data.duplicates import copy_labels
from boruta_lab.data.names import counted
from boruta_lab.data.problem import Problem
from boruta_lab.errors import InputError
from boruta_lab.progress import CancelToken, Progress
from boruta_lab.sampling.shuffles import Shuffler
from boruta_lab.selection.settings import Settings
from boruta_lab.studies.kept_rounds import KeptRounds, reseeded
from boruta_lab.studies.study import Study, check_count

SHUFFLES = 20
SHUFFLE_LIMITS = (5, 1000)
_TRIES = 50
_WITH_THE_TARGET = ("target", "weights", "outcome", "covariates")


@dataclass(frozen=True, eq=False)
class Luck:
    real: int | None = None  # columns confirmed on the real target
    shuffled: tuple[int, ...] = ()  # and on each shuffled one

    @property
    def as_many(self) -> int:
        """Shuffles that confirm at least as many columns as the real target."""
        return sum(count >= (self.real or 0) for count in self.shuffled)

    @property
    def p_value(self) -> float:
        """The real run counts as one of the shuffles, so few shuffles cannot give a tiny value."""
        return (1 + self.as_many) / (1 + len(self.shuffled))


def luck_steps(
    problem: Problem,
    settings: Settings,
    cancel_token: CancelToken | None = None,
    shuffles: int = SHUFFLES,
    kept: KeptRounds | None = None,
) -> Iterator[Progress[Luck]]:
    result, total, kept = Luck(), shuffles + 1, kept or KeptRounds()
    verdicts = yield from kept.select(problem, settings, cancel_token, Progress(result, 0, total))
    result = replace(result, real=int(verdicts.confirmed.sum()))
    targets = shuffled_targets(problem, settings.forest.random_state)
    for done in range(1, total):
        so_far = Progress(result, done, total)
        verdicts = yield from kept.select(
            next(targets),
            reseeded(settings, done),
            cancel_token,
            so_far,
            rows=f"shuffle {settings.forest.random_state} {done}",
        )
        result = replace(result, shuffled=(*result.shuffled, int(verdicts.confirmed.sum())))
    yield Progress(result, total, total)


def shuffled_targets(problem: Problem, seed: int) -> Iterator[Problem]:
    """Endless. The target moves as a shadow does, and copies of a row stay copies.

    A plain shuffle would also make the rows independent, and so understate what luck can do.
    """
    copies = copy_labels(problem)
    originals = np.unique(copies, return_index=True)[1]
    shuffler = Shuffler(problem if len(originals) == problem.n_rows else problem.take(originals))
    rng = np.random.default_rng([seed, 2])

    def donors() -> Ints:
        for _ in range(_TRIES):  # groups of unequal size can lose a rare outcome on the way
            rows: Ints = originals[shuffler.donors(1, int(rng.integers(2**31)))[0]][copies]
            if np.ptp(problem.target[rows]) > 0:
                return rows
        raise InputError("The target varies in too few rows to be shuffled among the groups.")

    while True:
        rows = donors()
        moved = problem.keep_columns(np.arange(0)).take(rows)  # all that goes with the target
        goes_along = {name: getattr(moved, name) for name in _WITH_THE_TARGET}
        yield replace(problem, truth=None, **goes_along)


def describe_shuffle(problem: Problem) -> str:
    how = "row by row"
    if problem.groups is not None:
        how = "a whole group at a time"
    elif problem.order is not None:
        how = "in long stretches of time"
    within = "" if problem.strata is None else ", within each stratum"
    return f"The target is shuffled {how}{within}, as the shadows are."


def conclusion(result: Luck) -> str:
    """Needs one finished shuffle."""
    real, n = result.real or 0, len(result.shuffled)
    lucky = sum(count > 0 for count in result.shuffled)
    luck = f"None of {counted(n, 'shuffle')} confirmed anything"
    if lucky:
        mean = round(np.mean(result.shuffled), 2)
        luck = (
            f"{lucky:,} of {counted(n, 'shuffle')} confirmed something "
            f"({mean:,g} a run on average, at most {max(result.shuffled):,})"
        )
    if real == 0:
        return f"The real target confirms no column. {luck}."
    reached = f", and {result.as_many or 'none'} reached the real count" if lucky else ""
    return (
        f"The real target confirms {counted(real, 'column')}. "
        f"{luck}{reached}: p = {result.p_value:.2g}."
    )


@dataclass(frozen=True)
class LuckStudy(Study[Luck]):
    name, action = "luck", "Shuffle the target"
    question = "What would luck give?"

    shuffles: int = SHUFFLES

    def __post_init__(self) -> None:
        check_count("shuffles", self.shuffles, SHUFFLE_LIMITS)

    def steps(self, cancel_token: CancelToken) -> Iterator[Progress[Luck]]:
        return luck_steps(self.problem, self.settings, cancel_token, self.shuffles, self.kept)

    @property
    def seconds(self) -> float:
        return (1 + self.shuffles) * self.run_seconds

    def conclusion(self, result: Luck) -> str:
        return conclusion(result) if result.shuffled else "No shuffle has finished."

    def table(self, result: Luck) -> pd.DataFrame:
        targets = ["real", *(f"shuffle {n}" for n in range(1, len(result.shuffled) + 1))]
        return pd.DataFrame({"target": targets, "confirmed": [result.real, *result.shuffled]})

    def notes(self, result: Luck) -> tuple[str, ...]:
        return describe_shuffle(self.problem), (
            "p estimates how often luck alone reaches the real count. It cannot fall below "
            "1 / (shuffles + 1)."
        )
