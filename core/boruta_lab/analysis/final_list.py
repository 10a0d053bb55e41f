"""The one list that is handed in: the confirmed columns, cut to a size, with the analyst's word."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from boruta_lab.arrays import Ints
from boruta_lab.data.problem import Problem
from boruta_lab.errors import InputError
from boruta_lab.progress import CancelToken
from boruta_lab.selection.verdicts import Verdicts
from boruta_lab.studies.shortlist.search import Lists, search_lists

LONGEST_NOTE = 500


@dataclass(frozen=True)
class Choice:
    """A column forced in or out. It changes the final list, never a verdict."""

    keep: bool
    note: str = ""

    def __post_init__(self) -> None:
        if len(self.note) > LONGEST_NOTE:
            raise InputError(f"A note holds at most {LONGEST_NOTE} characters: shorten it.")

    @property
    def wording(self) -> str:
        return "forced in" if self.keep else "forced out"


Choices = Mapping[str, Choice]  # by column name, so that they outlast a change of roles


@dataclass(frozen=True)
class Cut:
    """How far the confirmed columns are shortened, and to which ones."""

    size: int | None = None  # None keeps them all
    is_proposed: bool = True  # the analyst set no size, so a new curve may set another
    names: tuple[str, ...] = ()  # the most needed first
    among: tuple[str, ...] = ()  # the confirmed columns that they were taken from

    def by(self, lists: Lists, names: tuple[str, ...]) -> "Cut":
        taken = lists.of_size(self.size or 0)
        return replace(
            self,
            names=tuple(names[at] for at in taken),
            among=tuple(names[at] for at in np.sort(lists.order)),
        )

    def is_of(self, confirmed: Ints, names: tuple[str, ...]) -> bool:
        return self.among == tuple(names[at] for at in np.sort(confirmed))

    def renewed(self, problem: Problem, verdicts: Verdicts, n_jobs: int | None = -1) -> "Cut":
        """The same size, of these verdicts' confirmed columns."""
        confirmed = np.flatnonzero(verdicts.confirmed)
        if self.size is None or self.is_of(confirmed, verdicts.names):
            return self
        lists = search_lists(problem, confirmed, CancelToken(), self.size, n_jobs)
        return self.by(lists, verdicts.names)


def unforced_list(verdicts: Verdicts, cut: Cut) -> list[int]:
    """Column positions, the most needed first."""
    confirmed: list[int] = verdicts.best_first[: verdicts.confirmed.sum()].tolist()
    if cut.size is None:
        return confirmed
    position_of = {verdicts.names[at]: at for at in confirmed}
    return [position_of[name] for name in cut.names if name in position_of]


def final_list(verdicts: Verdicts, cut: Cut, choices: Choices) -> list[int]:
    """Column positions: the most needed first, then those that were forced in."""
    forced = {at: choices[name].keep for at, name in enumerate(verdicts.names) if name in choices}
    offered = dict.fromkeys([*unforced_list(verdicts, cut), *forced])
    return [column for column in offered if forced.get(column, True)]


def after_tick(choices: Choices, name: str, wanted: Choice, is_unforced: bool) -> dict[str, Choice]:
    """A note goes with the choice that it explained. Back at the list's own word, none is left."""
    earlier, rest = choices.get(name), {n: each for n, each in choices.items() if n != name}
    if earlier and earlier.keep != wanted.keep and earlier.note == wanted.note:
        wanted = Choice(wanted.keep)
    return rest if wanted == Choice(is_unforced) else rest | {name: wanted}
