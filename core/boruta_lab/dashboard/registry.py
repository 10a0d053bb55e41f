"""Finds a visitor's workspace by its token, and frees those that nobody visits."""

import re
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from boruta_lab.dashboard.autosave import Autosave
from boruta_lab.dashboard.workspace import Workspace
from boruta_lab.data.dataset import Dataset
from boruta_lab.data.names import counted, quoted
from boruta_lab.errors import InputError
from boruta_lab.runtime.capacity import LIMITS

TOKEN_LENGTH = 64
_TOKEN = re.compile(f"[0-9a-f]{{{TOKEN_LENGTH}}}")
_MOST_FAREWELLS = 10_000


@dataclass
class _Tab:
    workspace: Workspace
    visited: float
    is_closed: bool = False


class Registry:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.opening_table: Dataset | None = None  # from the command line; else an example
        self.is_personal = False  # then only a closed tab's work is freed
        self.autosave: Autosave | None = None
        self._clock = clock
        self._tabs: dict[str, _Tab] = {}
        self._farewells: dict[str, str] = {}  # by token: what was freed, should the tab come back
        self._lock = threading.RLock()

    def __contains__(self, token: str) -> bool:
        return token in self._tabs

    def __len__(self) -> int:
        return len(self._tabs)

    def visit(self, token: str, returning: bool = False) -> Workspace:
        """The workspace of this token, new if need be."""
        if not _TOKEN.fullmatch(token):
            raise InputError("This tab's key is damaged: open the dashboard in a new tab.")
        with self._lock:
            if (tab := self._tabs.get(token)) is None:
                self._make_room()
                tab = self._tabs[token] = _Tab(self._new_workspace(token, returning), 0)
            tab.visited, tab.is_closed = self._clock(), False
            return tab.workspace

    def copy(self, token: str, original: str) -> None:
        """A duplicated tab goes on from where its original is, by itself."""
        with self._lock:
            if original in self and token not in self:
                workspace = self.visit(token)
                workspace.take_over(self._tabs[original].workspace)
                workspace.tell("This tab is a copy. From here on, it and the other are apart.")

    def close(self, token: str) -> None:
        """The tab says that it is closing. A reload says so too, and then visits."""
        if tab := self._tabs.get(token):
            tab.is_closed = True

    def save_all(self) -> None:
        if self.autosave:
            for token, tab in list(self._tabs.items()):
                self.autosave.save(token, tab.workspace)

    def free_idle(self, idle_seconds: float | None = None) -> int:
        """Says how many were freed. Given `idle_seconds`, it spares no open tab."""
        with self._lock:
            away = self._away(60 * LIMITS.idle_minutes if idle_seconds is None else idle_seconds)
            if self.is_personal and idle_seconds is None:
                away = [token for token in away if self._tabs[token].is_closed]
            for token in away:
                self._free(token)
        return len(away)

    def stop_unattended(self, away_seconds: float) -> None:
        """As if those who have been away this long had pressed Stop."""
        with self._lock:
            left = [self._tabs[token] for token in self._away(away_seconds)]
        for tab in left:
            if tab.is_closed or not self.is_personal:
                tab.workspace.stop()

    def _new_workspace(self, token: str, returning: bool) -> Workspace:
        workspace, farewell = Workspace(self.opening_table), self._farewells.pop(token, None)
        if self.autosave and self.autosave.restore(token, workspace):
            return workspace
        if farewell or returning:
            workspace.tell(
                farewell or "The server was restarted, so this tab's unsaved work is gone."
            )
        return workspace

    def _make_room(self) -> None:
        if len(self) < LIMITS.tabs:
            return
        closed = [token for token, tab in self._tabs.items() if tab.is_closed]
        if not (self.is_personal and closed):
            raise InputError(
                f"The server is full: it holds the work of {counted(len(self), 'tab')}. Go on "
                f"in a tab that you have open, or reload later: a closed tab's place is freed "
                f"after {LIMITS.idle_minutes:g} minutes."
            )
        self._free(closed[0])

    def _free(self, token: str) -> None:
        workspace = self._tabs.pop(token).workspace
        own = workspace.own_table
        held = [f"the table {quoted(own.name)}"] if own else []
        held += [counted(len(workspace.history.runs), "run")]
        self._farewells[token] = (
            f"This tab was away for more than {LIMITS.idle_minutes:g} minutes, so the server freed "
            f"its work: {', '.join(held)}, and any settings, studies and notes."
        )
        if len(self._farewells) > _MOST_FAREWELLS:
            del self._farewells[next(iter(self._farewells))]
        workspace.close()

    def _away(self, seconds: float) -> list[str]:
        now = self._clock()
        return [token for token, tab in self._tabs.items() if now - tab.visited >= seconds]


WORKSPACES = Registry()
