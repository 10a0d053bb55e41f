"""A workspace into a saved analysis, and back."""

from collections.abc import Callable
from functools import partial

from boruta_lab.analysis.history import Run, run_of, settings_shown
from boruta_lab.analysis.origin import Files, Origin
from boruta_lab.analysis.saved.opening import open_saved
from boruta_lab.analysis.saved.saving import saved_bytes
from boruta_lab.dashboard.workspace import Workspace


def runs_to_save(workspace: Workspace) -> list[Run]:
    """Those on the current table, and the one on screen even if it is under way or deleted."""
    origin, shown = workspace.origin, workspace.result()
    runs = [run for run in workspace.history.runs if run.origin.table_key == origin.table_key]
    if shown and (on_screen := run_of(origin, shown)).key not in [run.key for run in runs]:
        runs.append(on_screen)
    return runs


def saver(workspace: Workspace, with_data: bool) -> Callable[[], bytes]:
    """The work of saving the workspace as it is now, to be done when the file is asked for."""
    runs, shown = runs_to_save(workspace), workspace.result()
    settings = settings_shown(shown) if shown else workspace.settings
    return partial(
        saved_bytes, workspace.origin, settings, runs, dict(workspace.choices), with_data
    )


def open_analysis(workspace: Workspace, content: bytes, files: Files = ()) -> tuple[str, ...]:
    """Returns notes for the user. Without `files`, the table that was uploaded last is tried.

    The history keeps what it held. Raises InputError and changes nothing if the file is refused.
    """
    if not files and workspace.own_table:
        files = Origin(workspace.own_table).files
    opened = open_saved(content, files)
    workspace.history.add(opened.runs)
    workspace.show(opened.origin)
    workspace.set_parameters(opened.settings.unusual_parameters)
    workspace.choices.update(opened.choices)
    if opened.shown:  # in case the history had no room for it
        workspace.restore(opened.shown)
    return opened.notes
