"""What every method is given, and what it gives back."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from boruta_lab.arrays import Floats, Mask
from boruta_lab.data.problem import Problem
from boruta_lab.progress import CancelToken
from boruta_lab.selection.prepare import prepare
from boruta_lab.selection.settings import Settings, make_settings
from boruta_lab.studies.kept_rounds import ALL_ROWS, KeptRounds


@dataclass(frozen=True)
class BaselineOptions:
    k: int = 10  # for top K, and for mutual information
    seeds: int = 5  # top K averages this many fits
    noise: str = "normal"
    least_information_value: float = 0.1
    folds: int = 3  # for the held-out score; 0 leaves it out


@dataclass(frozen=True, eq=False)
class Trial:
    problem: Problem
    parameters: Mapping[str, Any]  # flat settings, with "auto" left for each method to resolve
    options: BaselineOptions
    cancel_token: CancelToken
    detailed: bool = True  # inside a fold, only the picked columns matter
    kept: KeptRounds = field(default_factory=KeptRounds)
    rows: str = ALL_ROWS  # how `problem` was made from the table

    def settings(self, **changes: Any) -> Settings:
        return make_settings(**{**self.parameters, **changes})

    def prepared(self) -> Problem:
        """The rows, weights and target that Boruta itself would see."""
        return prepare(self.problem, self.settings().forest)


@dataclass(frozen=True, eq=False)
class Pick:
    picked: Mask
    tentative: Mask | None = None
    detail: Any = None  # the method's own numbers, for its chart
    seconds: float | None = None  # where the wall time includes more than the method


Picking = Generator[float, None, Pick]  # yields the share done


def best(scores: Floats, count: int) -> Mask:
    """The `count` highest; of equal ones, the first."""
    picked = np.zeros(len(scores), bool)
    picked[np.argsort(-scores, kind="stable")[:count]] = True
    return picked
