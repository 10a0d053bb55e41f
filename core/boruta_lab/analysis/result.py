"""Rounds, with the settings that produced them."""

from dataclasses import dataclass

import numpy as np

from boruta_lab.caching import cached_property
from boruta_lab.runtime.job_queue import QUICK_SECONDS as QUICK_SECONDS
from boruta_lab.selection.ending import ended_early, notes_of, rounds_wanted
from boruta_lab.selection.evidence import Evidence
from boruta_lab.selection.rules import judge
from boruta_lab.selection.settings import Settings
from boruta_lab.selection.verdicts import Verdicts

_TOWERING = 2.5
_LEAST_TO_TOWER_OVER = 3


@dataclass(frozen=True, eq=False)
class Result:
    """Rounds, with the settings that produced them."""

    settings: Settings
    evidence: Evidence
    seconds: float = 0.0

    @cached_property
    def verdicts(self) -> Verdicts:
        return judge(self.evidence, self.settings.rule)

    @property
    def complete(self) -> bool:
        if len(self.evidence) >= rounds_wanted(self.evidence, self.settings):
            return True
        verdicts = self.verdicts
        return self.settings.rule.drops_columns and bool(verdicts.decided_in.all())

    @property
    def ended_early(self) -> bool:
        return ended_early(self.evidence, self.settings)

    @property
    def notes(self) -> tuple[str, ...]:
        return notes_of(self.evidence, self.settings)

    @property
    def towering(self) -> int | None:
        """A confirmed column that the forest leans on far more than on any other."""
        if self.verdicts.confirmed.sum() < _LEAST_TO_TOWER_OVER:
            return None
        importance = np.nanmean(self.evidence.real, axis=0)
        second, first = np.argsort(importance)[-2:].tolist()
        towers = importance[first] > _TOWERING * importance[second]
        return int(first) if towers and self.verdicts.confirmed[first] else None

    def under(self, settings: Settings) -> "Result":
        """The same rounds, as settings with the same `evidence_key` see them."""
        return self._first(rounds_wanted(self.evidence, settings), settings)

    def after(self, n_rounds: int) -> "Result":
        if n_rounds >= len(self.evidence):
            return self
        return self._first(n_rounds, self.settings)

    def _first(self, n_rounds: int, settings: Settings) -> "Result":
        """With their share of the time."""
        share = min(1, n_rounds / max(1, len(self.evidence)))
        return Result(settings, self.evidence.first(n_rounds), share * self.seconds)
