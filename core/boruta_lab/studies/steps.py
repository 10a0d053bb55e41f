"""A selection as one step of a longer study."""

from collections.abc import Generator
from typing import TypeVar

from boruta_lab.data.problem import Problem
from boruta_lab.progress import CancelToken, Progress
from boruta_lab.selection.rounds import play_rounds
from boruta_lab.selection.rules import judge
from boruta_lab.selection.settings import Settings
from boruta_lab.selection.verdicts import Verdicts

T = TypeVar("T")


def select_step(
    problem: Problem,
    settings: Settings,
    cancel_token: CancelToken | None,
    so_far: Progress[T],
    worth: float = 1,
) -> Generator[Progress[T], None, Verdicts]:
    """For `yield from`: repeats the study's result so far, while `done` grows by `worth`."""
    for step in play_rounds(problem, settings, cancel_token):
        yield Progress(so_far.value, so_far.done + worth * step.done / step.total, so_far.total)
    return judge(step.value, settings.rule)


def reseeded(settings: Settings, run: int) -> Settings:
    """The same settings with the seed of repeat number `run`. Repeat 0 keeps the seed."""
    return settings.changed(random_state=(settings.forest.random_state + run) % 2**63)
