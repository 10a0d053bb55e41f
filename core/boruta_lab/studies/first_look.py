"""A small forest on a few rows, for the wait until a large table's first round."""

from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from boruta_lab.data.problem import Problem
from boruta_lab.progress import CancelToken, Progress
from boruta_lab.selection.evidence import Evidence
from boruta_lab.selection.rounds import play_rounds
from boruta_lab.selection.rules import judge
from boruta_lab.selection.settings import make_settings
from boruta_lab.selection.table import verdict_table
from boruta_lab.studies.study import Study

_CELLS = 10_000_000
_MOST_ROWS = 20_000
_LEAST_ROWS = 200


@dataclass(frozen=True)
class FirstLook(Study[Evidence]):
    name, action = "first_look", "Take a first look"

    @classmethod
    def of(cls, problem: Problem) -> "FirstLook | None":
        """None where the table is too small to need one."""
        rows = min(_MOST_ROWS, max(_LEAST_ROWS, _CELLS // problem.n_columns))
        if rows > problem.n_rows / 2:
            return None
        # Too few rounds to decide anything, so no column is coloured by a verdict.
        small = {"n_estimators": 200, "max_iter": 3, "look_ahead": False, "score_alone": False}
        return cls(problem, make_settings(sample_frac=rows / problem.n_rows, **small))

    def steps(self, cancel_token: CancelToken) -> Iterator[Progress[Evidence]]:
        return play_rounds(self.problem, self.settings, cancel_token)

    @property
    def seconds(self) -> float:
        return self.run_seconds

    def conclusion(self, result: Evidence) -> str:
        return "A small forest, for the wait. It decides nothing, and the first round replaces it."

    def table(self, result: Evidence) -> pd.DataFrame:
        return verdict_table(judge(result, self.settings.rule))
