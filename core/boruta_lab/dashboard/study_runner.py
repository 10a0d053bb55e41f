"""A page's study, with its background job."""

from dataclasses import replace
from typing import Generic, TypeVar

from boruta_lab.dashboard.auto_start import may_start
from boruta_lab.runtime.job_queue import QUICK_SECONDS
from boruta_lab.runtime.jobs import Job
from boruta_lab.selection.cost import run_bytes
from boruta_lab.studies.kept_rounds import KeptRounds
from boruta_lab.studies.study import Finished, Study

T = TypeVar("T")


class StudyRunner(Generic[T]):
    def __init__(self, kept: KeptRounds | None = None) -> None:
        self._kept = kept
        self.study: Study[T] | None = None  # the newest that the job's result holds for
        self.job: Job[T | None] | None = None

    @property
    def running(self) -> bool:
        return self.job is not None and self.job.running and not self.job.stopped

    @property
    def latest(self) -> T | None:
        return None if self.job is None else self.job.latest

    @property
    def finished(self) -> Finished | None:
        study, job = self.study, self.job
        if study is None or job is None or job.running or job.stopped or job.error:
            return None
        return None if job.latest is None else Finished(study, job.latest)

    def answers(self, wanted: Study[T]) -> bool:
        return self.study is not None and self.study.cache_key == wanted.cache_key

    def follow(
        self,
        wanted: Study[T],
        seconds: float,
        unasked: bool = True,
        patience: float = QUICK_SECONDS,
    ) -> None:
        """Starts it if it may. Work that was stopped or failed is not repeated."""
        if self.answers(wanted):
            self.study = wanted
        elif unasked and may_start(seconds, self.job, patience):
            self.start(wanted, seconds)

    def start(self, study: Study[T], seconds: float = 0) -> None:
        self.stop()
        n_bytes = run_bytes(study.problem, study.settings)
        sharing = replace(study, kept=self._kept) if self._kept else study
        self.study, self.job = study, Job(sharing.steps, seconds, n_bytes)

    def seconds_for(self, wanted: Study[T]) -> float:
        """A guess, less the selections that the last study has made already."""
        study, job = self.study, self.job
        if (
            study is None
            or job is None
            or study.settings.evidence_key != wanted.settings.evidence_key
        ):
            return wanted.seconds
        return max(wanted.seconds - job.share_done * study.seconds, wanted.seconds / 20)

    def stop(self) -> None:
        if self.job is not None and self.job.running:
            self.job.stop()
