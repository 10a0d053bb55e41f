"""Finds a visitor's workspace by its token, and frees those that nobody visits."""

import re
import threading
import time
from collections.abc import Callable

from boruta_lab.dashboard.workspace import Workspace
from boruta_lab.data.dataset import Dataset
from boruta_lab.data.names import counted
from boruta_lab.errors import InputError
from boruta_lab.runtime.capacity import LIMITS

_TOKEN = re.compile(r"[0-9a-f]{64}")


class Registry:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.opening_table: Dataset | None = None  # from the command line; else an example
        self._clock = clock
        self._visited: dict[str, tuple[Workspace, float]] = {}
        self._lock = threading.Lock()

    def __contains__(self, token: str) -> bool:
        return token in self._visited

    def __len__(self) -> int:
        return len(self._visited)

    def visit(self, token: str) -> Workspace:
        """The workspace of this token, new if need be."""
        if not _TOKEN.fullmatch(token):
            raise InputError("This tab's key is damaged: open the dashboard in a new tab.")
        with self._lock:
            known = self._visited.get(token)
            if known is None and len(self) >= LIMITS.tabs:
                raise InputError(
                    f"The server is full: it holds the work of {counted(len(self), 'tab')}. Go on "
                    f"in a tab that you have open, or reload later: a closed tab's place is freed "
                    f"after {LIMITS.idle_minutes:g} minutes."
                )
            workspace = known[0] if known else Workspace(self.opening_table)
            self._visited[token] = workspace, self._clock()
            return workspace

    def free_idle(self, idle_seconds: float | None = None) -> int:
        """Says how many were freed."""
        seconds = 60 * LIMITS.idle_minutes if idle_seconds is None else idle_seconds
        with self._lock:
            freed = [self._visited.pop(token)[0] for token in self._away(seconds)]
        for workspace in freed:
            workspace.close()
        return len(freed)

    def stop_unattended(self, away_seconds: float) -> None:
        """As if those who have been away this long had pressed Stop."""
        with self._lock:
            left = [self._visited[token][0] for token in self._away(away_seconds)]
        for workspace in left:
            workspace.stop()

    def _away(self, seconds: float) -> list[str]:
        now = self._clock()
        return [token for token, (_, then) in self._visited.items() if now - then >= seconds]


WORKSPACES = Registry()
