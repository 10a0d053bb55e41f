"""A workspace into a saved analysis, and back."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from boruta_lab.analysis.history import Run, run_of, settings_shown
from boruta_lab.analysis.origin import Files, Origin
from boruta_lab.analysis.saved.opening import open_saved
from boruta_lab.analysis.saved.saving import saved_bytes
from boruta_lab.analysis.saved.studies import SavedStudies
from boruta_lab.dashboard.workspace import Workspace
from boruta_lab.data.names import listed
from boruta_lab.errors import InputError
from boruta_lab.plots.study_figures import STUDIES
from boruta_lab.studies.study import Study, StudyOfRun


def runs_to_save(workspace: Workspace) -> list[Run]:
    """Those on the current table, and the one on screen even if it is under way or deleted."""
    origin, shown = workspace.origin, workspace.shown
    runs = [run for run in workspace.history.runs if run.origin.table_key == origin.table_key]
    if shown and (on_screen := run_of(origin, shown)).key not in [run.key for run in runs]:
        runs.append(on_screen)
    return runs


def saver(workspace: Workspace, with_data: bool) -> Callable[[], bytes]:
    """The work of saving the workspace as it is now, to be done when the file is asked for."""
    workspace.result()
    return saver_of_shown(workspace, with_data)


def saver_of_shown(workspace: Workspace, with_data: bool) -> Callable[[], bytes]:
    """It starts no run."""
    runs, shown, studies = runs_to_save(workspace), workspace.shown, SavedStudies()
    if not workspace.dataset.error:
        finished = [study for study, _ in workspace.shelf.finished if _is_quick_again(study)]
        studies = SavedStudies(finished, workspace.shelf.kept.all())
    settings = settings_shown(shown) if shown else workspace.settings
    cut = analysis.cut if (analysis := workspace.analysis()) else workspace.cut
    choices = dict(workspace.choices)
    return partial(saved_bytes, workspace.origin, settings, runs, choices, cut, studies, with_data)


def runs_left_behind(workspace: Workspace) -> list[Run]:
    """Those with a name or a pin that a saved file cannot hold: it has one table, read one way."""
    key = workspace.origin.table_key
    marked = (run for run in workspace.history.runs if run.name or run.pinned)
    return [run for run in marked if run.origin.table_key != key]


class OtherListError(InputError):
    """The workspace has choices of its own on the saved table, and one list has to give way."""


def open_analysis(
    workspace: Workspace, content: bytes, files: Files = (), keep_own_list: bool | None = None
) -> tuple[str, ...]:
    """Returns notes for the user. Without `files`, the table that was uploaded last is tried.

    The history keeps what it held. Raises InputError and changes nothing if the file is refused.
    """
    if not files and workspace.own_table:
        files = Origin(workspace.own_table).files
    opened = open_saved(content, files)
    own, own_cut = workspace.list_of(opened.origin)
    at_stake = [name for name in own if own[name] != opened.choices.get(name)]
    if at_stake and keep_own_list is None:
        raise OtherListError(
            f"Your choices or notes on {listed(at_stake)} are not in this file. Which final list "
            "do you want?"
        )
    workspace.history.add(opened.runs)
    workspace.show(opened.origin)
    workspace.set_parameters(opened.settings.unusual_parameters)
    workspace.set_choices(own if keep_own_list else opened.choices)
    workspace.cut = own_cut if keep_own_list else opened.cut
    if opened.shown:  # in case the history had no room for it
        workspace.restore(opened.shown)
    _take_up_studies(workspace, opened.studies)
    return opened.notes


def _is_quick_again(study: Study[Any]) -> bool:
    """From the saved selections. The BorutaPy package keeps no rounds."""
    return study.name in STUDIES and "package" not in study.asked.get("methods", ())


def _take_up_studies(workspace: Workspace, studies: SavedStudies) -> None:
    """Each is worked out again from its saved selections."""
    for kept in studies.selections:
        workspace.shelf.kept.add(kept)
    for saved in studies.finished:
        study = replace(saved, problem=workspace.dataset.problem)
        if isinstance(study, StudyOfRun):
            study = replace(study, earlier=workspace.runs.evidence_for(study.settings))
        workspace.options_of(type(study)).update(study.asked)
        workspace.runner(study.name).start(study)
