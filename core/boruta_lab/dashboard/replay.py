"""The round at which a visitor is looking."""

import time
from dataclasses import dataclass

from boruta_lab.analysis.result import Result

_SECONDS_A_ROUND = 0.35
_LONGEST_PLAY = 20.0


@dataclass
class Replay:
    position: int | None = None  # None: the last round
    linked: int | None = None  # the round that a link asks for, until its run is there
    _run: object = None  # the rounds that `position` is in
    _playing_since: tuple[float, int] | None = None  # the time, and the round then

    @property
    def is_playing(self) -> bool:
        return self._playing_since is not None

    def move(self, position: int | None) -> None:
        self.position, self._playing_since = position, None

    def play_or_pause(self, n_rounds: int) -> None:
        start = (self.position or 0) % n_rounds or 1
        self._playing_since = None if self.is_playing else (time.monotonic(), start)

    def of(self, result: Result) -> Result:
        """The result as it stood at the chosen round. Other forests start at their last round."""
        n_rounds = len(result.evidence)
        if self._run != (run := (result.settings.evidence_key, n_rounds)):
            self._run = run
            self.move(None)
        if self.linked and result.complete:
            self.position, self.linked = self.linked, None
        if self._playing_since:
            then, start = self._playing_since
            pace = min(_SECONDS_A_ROUND, _LONGEST_PLAY / n_rounds)
            self.position = start + int((time.monotonic() - then) / pace)
        if self.position and self.position >= n_rounds:
            self.move(None)
        return result.after(self.position or n_rounds)
