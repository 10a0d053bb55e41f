"""A visitor's finished runs. The oldest make room for new ones, unless they are pinned."""

import threading
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from boruta_lab.analysis.origin import Origin
from boruta_lab.analysis.result import Result
from boruta_lab.arrays import Ints
from boruta_lab.errors import InputError
from boruta_lab.selection.evidence import Evidence
from boruta_lab.selection.settings import Settings

MOST_RUNS = 60
MOST_PINS = 20
MOST_PINNED_TABLES = 3  # a run keeps its table in memory
MOST_BYTES = 300 * 10**6  # for rounds, and for tables other than the newest run's
LONGEST_NAME = 80


@dataclass(eq=False)
class Run:
    """Keeps the rounds and the verdicts' codes: whole Verdicts would take three times the room."""

    origin: Origin
    settings: Settings  # a fresh run with these gives exactly these rounds
    evidence: Evidence
    code: Ints
    seconds: float = 0.0
    stopped: bool = False
    name: str = ""
    pinned: bool = False
    number: int = 0

    @property
    def title(self) -> str:
        return f"{self.number}. {self.name}" if self.name else f"Run {self.number}"

    @property
    def key(self) -> Hashable:
        return self.origin.key, self.settings

    def result(self) -> Result:
        # A copy, so that the arrays that Evidence caches do not stay here.
        return Result(self.settings, replace(self.evidence), self.seconds)


def run_of(origin: Origin, result: Result) -> Run:
    return Run(
        origin.unloaded(),
        settings_shown(result),
        replace(result.evidence),
        result.verdicts.code.astype(np.int8),
        result.seconds,
        stopped=not result.complete,
    )


def settings_shown(result: Result) -> Settings:
    """The settings that end where this result ends, also after Stop or at an earlier round."""
    if result.complete:
        return result.settings
    return replace(result.settings, end_early=False, max_iter=len(result.evidence))


class History:
    def __init__(self) -> None:
        self.runs: tuple[Run, ...] = ()  # oldest first
        self.dropped = 0  # how many made room for newer ones
        self._count = 0
        self._last_seen: Hashable = None  # so that a deleted run does not come back at once
        self._lock = threading.RLock()

    def record(self, origin: Origin, result: Result) -> None:
        with self._lock:
            if not len(result.evidence):
                return
            key = origin.key, settings_shown(result)
            if key != self._last_seen and self.find(key) is None:
                self.add([run_of(origin, result)])
            self._last_seen = key

    def add(self, runs: Iterable[Run]) -> None:
        """Add all or none. A run that is here already takes on the name and the pin."""
        with self._lock:
            runs = list(runs)
            pinned = {run.key: run for run in (*self.runs, *runs) if run.pinned}
            _check_pins(list(pinned.values()))
            for run in runs:
                if known := self.find(run.key):
                    known.name, known.pinned = run.name or known.name, run.pinned or known.pinned
                else:
                    self._count = run.number = max(self._count + 1, run.number)
                    self.runs += (run,)
            self._make_room()

    def find(self, key: Hashable) -> Run | None:
        return next((run for run in self.runs if run.key == key), None)

    def rounds_for(self, origin: Origin, settings: Settings) -> Run | None:
        """The longest run whose rounds these settings can use."""
        wanted = origin.key, settings.evidence_key
        fitting = (
            run for run in self.runs if (run.origin.key, run.settings.evidence_key) == wanted
        )
        return max(fitting, key=lambda run: len(run.evidence), default=None)

    def pin(self, run: Run, pinned: bool = True) -> None:
        with self._lock:
            if pinned:
                _check_pins([each for each in self.runs if each.pinned or each is run])
            run.pinned = pinned

    def rename(self, run: Run, name: str) -> None:
        run.name = " ".join(name.split())[:LONGEST_NAME]

    def delete(self, run: Run) -> None:
        with self._lock:
            self.runs = tuple(each for each in self.runs if each is not run)

    def _make_room(self) -> None:
        for run in self.runs[:-1]:
            size = _round_bytes(self.runs) + _other_tables_bytes(self.runs)
            if len(self.runs) <= MOST_RUNS and size <= MOST_BYTES:
                return
            rest = [each for each in self.runs if each is not run]
            # A run that shares its rounds and its table with a pinned one frees nothing.
            if not run.pinned and (len(self.runs) > MOST_RUNS or not _is_backed(run, rest)):
                self.delete(run)
                self.dropped += 1


def _is_backed(run: Run, others: list[Run]) -> bool:
    """Are its rounds held anyway, by a pinned run or by the newest?"""
    last = len(run.evidence) - 1
    staying = [each for each in others if each.pinned] + others[-1:]
    return any(
        each.evidence.rounds[last : last + 1] == run.evidence.rounds[-1:] for each in staying
    )


def _check_pins(pinned: list[Run]) -> None:
    if len(pinned) > MOST_PINS:
        raise InputError(f"At most {MOST_PINS} runs can be pinned: unpin one first.")
    if len({run.origin.table_key for run in pinned}) > MOST_PINNED_TABLES:
        raise InputError(
            f"Runs can be pinned on at most {MOST_PINNED_TABLES} tables, as each keeps its table "
            "in memory: save and unpin those of one table first."
        )
    if len(pinned) > 1 and _round_bytes(pinned) > MOST_BYTES:
        raise InputError(
            f"The rounds of the pinned runs may fill {MOST_BYTES / 1e6:,.0f} MB: unpin one first."
        )


def _round_bytes(runs: Iterable[Run]) -> int:
    """Runs that differ only in their rule share their rounds, which count once."""
    rounds = {played for run in runs for played in run.evidence.rounds}
    return sum(each.n_bytes for each in rounds)


def _other_tables_bytes(runs: tuple[Run, ...]) -> int:
    datasets = {id(run.origin.dataset.table): run.origin.dataset for run in runs}
    for run in runs:
        if run.pinned or run is runs[-1]:  # these stay anyway, and pins have their own limit
            datasets.pop(id(run.origin.dataset.table), None)
    return sum(
        8 * each.table.size + (len(each.source) if isinstance(each.source, bytes) else 0)
        for each in datasets.values()
    )
