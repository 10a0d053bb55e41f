"""The selections that studies have made on one table, so that none is made twice."""

import hashlib
import threading
import time
from collections.abc import Generator, Hashable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

import numpy as np

from boruta_lab.arrays import Ints
from boruta_lab.data.problem import Problem
from boruta_lab.progress import CancelToken, Progress
from boruta_lab.selection.ending import as_far_as_wanted, is_enough
from boruta_lab.selection.evidence import Evidence
from boruta_lab.selection.rounds import play_rounds
from boruta_lab.selection.rules import judge
from boruta_lab.selection.settings import Settings
from boruta_lab.selection.verdicts import Verdicts

T = TypeVar("T")

ALL_ROWS = "all"
MOST_SELECTIONS = 1_200
_MOST_BYTES = 100 * 10**6


class Kept(NamedTuple):
    rows: str  # see `name_rows`
    settings: Settings
    evidence: Evidence
    seconds: float


def name_rows(rows: Ints, how: str = "only") -> str:
    """For a table made from these rows. `how` tells apart different uses of them."""
    return f"{how} {hashlib.sha256(np.asarray(rows, '<i8').tobytes()).hexdigest()[:20]}"


class KeptRounds:
    """A study that is stopped, extended or saved goes on from these. The oldest make room."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Kept] = {}
        self.searches: dict[Hashable, Any] = {}  # shortlists, by their rows and candidates
        self._bytes = 0
        self._lock = threading.Lock()

    def all(self) -> list[Kept]:
        with self._lock:
            return list(self._kept.values())

    def add(self, kept: Kept) -> None:
        with self._lock:
            key = kept.rows, kept.settings.evidence_key
            if (known := self._kept.get(key)) and len(known.evidence) >= len(kept.evidence):
                return
            self._bytes += kept.evidence.n_bytes - (known.evidence.n_bytes if known else 0)
            self._kept[key] = kept._replace(evidence=replace(kept.evidence))
            while self._bytes > _MOST_BYTES or len(self._kept) > MOST_SELECTIONS:
                self._bytes -= self._kept.pop(next(iter(self._kept))).evidence.n_bytes

    def play(
        self,
        problem: Problem,
        settings: Settings,
        cancel_token: CancelToken | None,
        so_far: Progress[T],
        worth: float = 1,
        rows: str = ALL_ROWS,
        n_jobs: int | None = -1,
    ) -> Generator[Progress[T], None, Kept]:
        """For `yield from`: repeats the study's result so far, while `done` grows by `worth`.

        `rows` names how `problem` was made from the table.
        """
        known = self._kept.get((rows, settings.evidence_key))
        earlier, seconds = (known.evidence, known.seconds) if known else (None, 0.0)
        if earlier and is_enough(earlier, settings):
            return Kept(rows, settings, replace(as_far_as_wanted(earlier, settings)), seconds)
        started = time.perf_counter()
        for step in play_rounds(problem, settings, cancel_token, earlier=earlier, n_jobs=n_jobs):
            yield Progress(so_far.value, so_far.done + worth * step.done / step.total, so_far.total)
        self.add(kept := Kept(rows, settings, step.value, seconds + time.perf_counter() - started))
        return kept

    def select(
        self,
        problem: Problem,
        settings: Settings,
        cancel_token: CancelToken | None,
        so_far: Progress[T],
        worth: float = 1,
        rows: str = ALL_ROWS,
    ) -> Generator[Progress[T], None, Verdicts]:
        kept = yield from self.play(problem, settings, cancel_token, so_far, worth, rows)
        return judge(kept.evidence, settings.rule)


def reseeded(settings: Settings, run: int) -> Settings:
    """The same settings with the seed of repeat number `run`. Repeat 0 keeps the seed."""
    return settings.changed(random_state=(settings.forest.random_state + run) % 2**63)
