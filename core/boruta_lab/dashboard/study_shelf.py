"""One table's studies, which outlast a look at another table."""

from typing import Any

from boruta_lab.dashboard.study_runner import StudyRunner
from boruta_lab.data.problem import Problem
from boruta_lab.studies.kept_rounds import KeptRounds
from boruta_lab.studies.study import Finished


class StudyShelf:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem  # studies know their table by this very object
        self.kept = KeptRounds()
        self._runners: dict[str, StudyRunner[Any]] = {}

    def runner(self, key: str) -> StudyRunner[Any]:
        return self._runners.setdefault(key, StudyRunner(self.kept))

    @property
    def finished(self) -> list[Finished]:
        return [done for runner in list(self._runners.values()) if (done := runner.finished)]

    def stop(self) -> None:
        for runner in list(self._runners.values()):
            runner.stop()
