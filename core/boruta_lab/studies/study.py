"""What every study is: one object that pages and Python both run."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Hashable, Iterator
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import pandas as pd

from boruta_lab.data.problem import Problem
from boruta_lab.progress import CancelToken, Progress, finish
from boruta_lab.selection.cost import estimate_seconds
from boruta_lab.selection.ending import as_far_as_wanted, is_enough
from boruta_lab.selection.evidence import Evidence
from boruta_lab.selection.phrases import describe
from boruta_lab.selection.settings import Settings
from boruta_lab.setting import Number
from boruta_lab.studies.kept_rounds import KeptRounds

T = TypeVar("T")
_NO_OPTIONS = ("problem", "settings", "kept", "earlier")


@dataclass(frozen=True)
class Study(ABC, Generic[T]):
    """Its fields decide its result, so an equal study needs no new run.

    The methods that take a result also take the result so far.
    """

    name: ClassVar[str]  # in `validate`, and of its panel
    action: ClassVar[str]  # on its start button
    question: ClassVar[str] = ""  # its heading in the report
    varies: ClassVar[tuple[str, ...]] = ()  # settings that it sets itself

    problem: Problem
    settings: Settings
    kept: KeptRounds = field(default_factory=KeptRounds, compare=False, repr=False, kw_only=True)

    @abstractmethod
    def steps(self, cancel_token: CancelToken) -> Iterator[Progress[T | None]]:
        """None while there is nothing to show yet."""

    @property
    @abstractmethod
    def seconds(self) -> float:
        """A guess."""

    @abstractmethod
    def conclusion(self, result: T) -> str: ...

    @abstractmethod
    def table(self, result: T) -> pd.DataFrame: ...

    def notes(self, result: T) -> tuple[str, ...]:
        """How to read the result."""
        return ()

    @classmethod
    def option_names(cls) -> list[str]:
        """Of what is asked beyond the table and the settings."""
        return [each.name for each in fields(cls) if each.name not in _NO_OPTIONS]

    @property
    def asked(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.option_names()}

    @property
    def cache_key(self) -> Hashable:
        """Narrower than the study itself where some fields change only how a result is read."""
        return self

    @property
    def caption(self) -> str:
        return describe(self.settings, self.varies)

    @property
    def run_seconds(self) -> float:
        """Of one selection."""
        return estimate_seconds(self.problem, self.settings)


@dataclass(frozen=True)
class StudyOfRun(Study[T]):
    """Builds on one selection, and plays only the rounds that `earlier` lacks."""

    earlier: Evidence | None = field(default=None, compare=False, kw_only=True)

    @property
    def run_seconds(self) -> float:
        return estimate_seconds(self.problem, self.settings, len(self.earlier or ()))

    def selection(self, cancel_token: CancelToken) -> Generator[Progress[None], None, Evidence]:
        """For `yield from`."""
        if self.earlier and is_enough(self.earlier, self.settings):
            return as_far_as_wanted(self.earlier, self.settings)
        kept = yield from self.kept.play(
            self.problem, self.settings, cancel_token, Progress(None, 0, 1)
        )
        return kept.evidence


class Finished(NamedTuple):
    study: Study[Any]
    result: Any


def run_study(study: Study[Any]) -> Finished:
    """To its end, for a caller with no progress to show."""
    cancel_token = CancelToken()
    try:
        return Finished(study, finish(study.steps(cancel_token)))
    finally:
        cancel_token.cancel()  # after Ctrl+C, the pool's threads would otherwise finish their trees


def check_count(name: str, value: object, limits: tuple[int, int]) -> None:
    Number(*limits, whole=True).checked(name, value)
