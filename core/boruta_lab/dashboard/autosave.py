"""On a server for one person: each tab's analysis, without the data, in that person's folder."""

import hashlib
import time
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path
from weakref import WeakKeyDictionary

from boruta_lab.analysis.origin import Files
from boruta_lab.analysis.saved.layout import SUFFIX
from boruta_lab.analysis.saved.table import OtherTableError
from boruta_lab.dashboard.keeping import open_analysis, saver_of_shown
from boruta_lab.dashboard.workspace import Workspace
from boruta_lab.errors import InputError

KEPT_DAYS = 7
_REST = 20  # times as long as the last save took, so that a large table is not always being saved


class Autosave:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._saved: WeakKeyDictionary[Workspace, tuple[Hashable, float]] = WeakKeyDictionary()

    def save(self, token: str, workspace: Workspace) -> None:
        """If anything has changed. An example does not replace the work on one's own table."""
        if workspace.dataset.error or (
            workspace.example and (workspace.own_table or workspace.awaited)
        ):
            return
        state, started = _state(workspace), time.monotonic()
        before, not_before = self._saved.get(workspace, (None, 0.0))
        if state == before or started < not_before or not workspace.history.runs:
            return
        # A full disk, or a file that has changed, must not disturb the work itself.
        with suppress(OSError, InputError):
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            (draft := self._file(token).with_suffix(".draft")).touch(0o600)
            draft.write_bytes(saver_of_shown(workspace, with_data=False)())
            draft.replace(self._file(token))
        self._saved[workspace] = state, started + _REST * (time.monotonic() - started)

    def restore(self, token: str, workspace: Workspace) -> bool:
        """Says whether this tab had work. It is `awaited` until its table is there."""
        try:
            workspace.awaited = self._file(token).read_bytes()
            take_back(workspace)
        except OSError:
            return False
        except OtherTableError:
            pass
        except InputError:
            workspace.awaited = None
            return False
        return True

    def remove_old(self) -> None:
        with suppress(OSError):
            for file in self.folder.iterdir():
                is_ours = file.suffix in (SUFFIX, ".draft")
                if is_ours and time.time() - file.stat().st_mtime > KEPT_DAYS * 86_400:
                    file.unlink()

    def _file(self, token: str) -> Path:
        return self.folder / (hashlib.sha256(token.encode()).hexdigest()[:32] + SUFFIX)


def take_back(workspace: Workspace, files: Files = ()) -> None:
    """Raises OtherTableError, and goes on waiting, unless these are the awaited files."""
    if workspace.awaited is not None:
        open_analysis(workspace, workspace.awaited, files, keep_own_list=False)
        workspace.awaited = None


def _state(workspace: Workspace) -> Hashable:
    runs = tuple((id(run), run.name, run.pinned) for run in workspace.history.runs)
    shelf = workspace.shelf
    studies = len(shelf.kept.all()), *(id(done.result) for done in shelf.finished)
    lists = tuple(workspace.choices.items()), workspace.cut
    return workspace.origin.key, workspace.settings, runs, lists, studies
