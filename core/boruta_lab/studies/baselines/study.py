"""Boruta beside other methods, as a study."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from boruta_lab.data.names import counted
from boruta_lab.errors import InputError
from boruta_lab.progress import CancelToken, Progress
from boruta_lab.sampling.folds import describe_folds
from boruta_lab.selection.settings import METHODS
from boruta_lab.studies.baselines.comparison import (
    BASELINES,
    Comparison,
    comparison_seconds,
    comparison_steps,
)
from boruta_lab.studies.baselines.summary import summary_table
from boruta_lab.studies.baselines.trial import BaselineOptions, Trial
from boruta_lab.studies.scoring import describe_scoring
from boruta_lab.studies.study import Study

QUICK_METHODS = tuple(key for key in BASELINES if key != "package")


@dataclass(frozen=True)
class BaselineStudy(Study[Comparison]):
    name, action, varies = "baselines", "Compare", ("method",)
    question = "What do other methods pick?"

    methods: tuple[str, ...] = QUICK_METHODS
    options: BaselineOptions = field(default_factory=BaselineOptions)

    def __post_init__(self) -> None:
        if not self.methods or not set(self.methods) <= set(BASELINES):
            raise InputError(f"methods must be some of {', '.join(map(repr, BASELINES))}.")

    @property
    def cache_key(self) -> Hashable:
        trial = self._trial(CancelToken())
        under_each = tuple(trial.settings(method=method) for method in METHODS)
        return self.problem, under_each, self.methods, self.options

    def steps(self, cancel_token: CancelToken) -> Iterator[Progress[Comparison]]:
        return comparison_steps(self._trial(cancel_token), self.methods)

    @property
    def seconds(self) -> float:
        return comparison_seconds(self._trial(CancelToken()), self.methods)

    def conclusion(self, result: Comparison) -> str:
        every, some = (int(test(result.picked, axis=0).sum()) for test in (np.all, np.any))
        return (
            f"Over {counted(len(result.outcomes), 'method')}, {every:,} of the columns were always "
            f"picked, {some - every:,} sometimes and {self.problem.n_columns - some:,} never."
        )

    def table(self, result: Comparison) -> pd.DataFrame:
        table = summary_table(result)
        return table if result.all_columns_scores else table.drop(columns=["score", "spread"])

    def notes(self, result: Comparison) -> tuple[str, ...]:
        scored = (
            "For the score, each method picks again in each fold, and a model of its picks is "
            "tested on rows that neither saw.",
            describe_scoring(self.problem),
            describe_folds(self.problem),
        )
        return ("Picks and time are on all rows.", *(scored if result.all_columns_scores else ()))

    def _trial(self, cancel_token: CancelToken) -> Trial:
        return Trial(
            self.problem,
            self.settings.unusual_parameters,
            self.options,
            cancel_token,
            kept=self.kept,
        )
