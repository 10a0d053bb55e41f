"""One table's runs, which follow the wanted settings."""

import threading
from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial

from boruta_lab.analysis.history import History
from boruta_lab.analysis.origin import Origin
from boruta_lab.analysis.result import Result
from boruta_lab.dashboard.auto_start import is_long, may_start
from boruta_lab.runtime.job_queue import QUICK_SECONDS
from boruta_lab.runtime.jobs import Job
from boruta_lab.selection.cost import estimate_seconds, run_bytes
from boruta_lab.selection.evidence import Evidence
from boruta_lab.selection.rounds import play_rounds
from boruta_lab.selection.settings import Settings
from boruta_lab.selection.warm_up import all_kernels_ready


@dataclass(frozen=True, eq=False)
class _Attempt:
    settings: Settings
    job: Job[Evidence]
    earlier: Result | None  # the rounds that it continues
    estimate: float  # before any correction by pace
    compiling: bool


class Runs:
    """Call `follow` with the wanted settings, then read `shown`, `job` and `asking`."""

    def __init__(self, origin: Origin, history: History) -> None:
        """`history` keeps the rounds of each run that finishes or is stopped, shown or not."""
        self.problem = origin.dataset.problem
        self._origin, self._history = origin, history
        self.shown: Result | None = None  # the wanted result, or else the last one
        self.asking = False  # the wanted settings wait for `start`
        self.error: str | None = None
        self._attempt: _Attempt | None = None
        self._newest: Result | None = None  # under way, or else the last to end
        self._halted: Hashable = None  # work that was stopped or failed does not restart unasked
        self._pace = 1.0  # seconds really taken per second estimated
        self._lock = threading.RLock()

    @property
    def job(self) -> Job[Evidence] | None:
        """The run under way, if any."""
        attempt = self._attempt
        return attempt.job if attempt and attempt.job.running else None

    @property
    def running(self) -> bool:
        return self.job is not None

    def follow(self, wanted: Settings) -> Result | None:
        """Start the rounds that `wanted` lacks if that is quick, and return what to show."""
        with self._lock:
            self._collect()
            kept = self._rounds_for(wanted)
            if kept is not None:
                self._show(kept, wanted)
            lacking = kept is None or self.shown is None or not self.shown.complete
            if (attempt := self._attempt) and _differ_in_rounds(attempt.settings, wanted):
                self._drop_attempt()
                if lacking:
                    self.start(wanted)
            attempt = self._attempt
            under_way = attempt is not None and attempt.settings.evidence_key == wanted.evidence_key
            halted = wanted.evidence_key == self._halted
            self.asking = lacking and not under_way and not (halted and kept)
            if not under_way and not is_long(self.job):
                self._drop_attempt()
                untried = not (self.shown or self._newest or self._halted)
                if (
                    self.asking
                    and not halted
                    and (untried or may_start(self.estimate(wanted), None))
                ):
                    self.start(wanted)
            elif attempt and kept is None and (so_far := self._rounds_for(attempt.settings)):
                self._show(so_far, attempt.settings)
            if not halted:
                self.error = None
            return self.shown

    def start(self, wanted: Settings) -> None:
        """Play the rounds that `wanted` lacks, in place of any run under way."""
        with self._lock:
            self._drop_attempt()
            earlier = self._rounds_for(wanted)
            evidence = earlier.evidence if earlier else None
            compiling = not all_kernels_ready()
            work = partial(play_rounds, self.problem, wanted, earlier=evidence)
            plain = self._plain_estimate(wanted)
            # A slow pace may only mean a busy server, which must not turn quick work into long.
            seconds = plain if plain <= QUICK_SECONDS else self.scaled(plain)
            job = Job(work, seconds, run_bytes(self.problem, wanted))
            self._attempt = _Attempt(wanted, job, earlier, plain, compiling)
            self.asking, self.error, self._halted = False, None, None

    def stop(self) -> None:
        """End the run under way. Its rounds so far are kept."""
        with self._lock:
            if self._attempt:
                self._halted = self._attempt.settings.evidence_key
                self._attempt.job.stop()
            self._drop_attempt()

    def estimate(self, wanted: Settings) -> float:
        """Seconds for the rounds that `wanted` lacks."""
        return self.scaled(self._plain_estimate(wanted))

    def scaled(self, estimated_seconds: float) -> float:
        """An estimate, corrected by how long runs on this table really took."""
        return estimated_seconds * self._pace

    def keep(self, result: Result) -> None:
        """Rounds to go on from, even if the history has no room for them."""
        self._newest = result

    def evidence_for(self, wanted: Settings) -> Evidence | None:
        """The rounds that these settings have already, if any."""
        kept = self._rounds_for(wanted)
        return kept.evidence if kept else None

    def _rounds_for(self, wanted: Settings) -> Result | None:
        """The longest run whose rounds these settings can use."""
        run = self._history.rounds_for(self._origin, wanted)
        known = filter(None, (self._newest, self.shown, run.result() if run else None))
        fitting = (each for each in known if each.settings.evidence_key == wanted.evidence_key)
        return max(fitting, key=lambda each: len(each.evidence), default=None)

    def _plain_estimate(self, wanted: Settings) -> float:
        return estimate_seconds(self.problem, wanted, len(self.evidence_for(wanted) or ()))

    def _show(self, kept: Result, settings: Settings) -> None:
        fresh, shown = kept.under(settings), self.shown
        if (
            shown is None
            or shown.settings != settings
            or len(shown.evidence) != len(fresh.evidence)
        ):
            self.shown = fresh

    def _collect(self) -> None:
        if (attempt := self._attempt) is None:
            return
        job, ended = attempt.job, not attempt.job.running
        if job.latest:
            before = attempt.earlier.seconds if attempt.earlier else 0.0
            # The time that went on compiling says nothing of the run.
            seconds = (
                0.0
                if attempt.compiling and job.seconds > 3 * attempt.estimate + 2
                else before + job.seconds
            )
            self._newest = Result(attempt.settings, job.latest, seconds)
            if ended or job.stopped:
                self._history.record(self._origin, self._newest)
        if ended:
            self._attempt = None
            if job.error:
                self.error, self._halted = job.error, attempt.settings.evidence_key
        # A short run is mostly set-up, and a classic one speeds up as its columns leave.
        left = 0.0 if ended else None if attempt.settings.rule.drops_columns else job.seconds_left
        if job.seconds > 1 and left is not None and attempt.estimate and not attempt.compiling:
            self._pace = self._pace if job.error else (job.seconds + left) / attempt.estimate

    def _drop_attempt(self) -> None:
        self._collect()
        if self._attempt:
            self._attempt.job.stop()
            self._attempt = None


def _differ_in_rounds(one: Settings, other: Settings) -> bool:
    same_end = (one.max_iter, one.end_early) == (other.max_iter, other.end_early)
    return one.evidence_key == other.evidence_key and not same_end
