"""Saving the analysis to a file, and opening one."""

import streamlit as st

from boruta_lab.analysis.saved.layout import SUFFIX
from boruta_lab.analysis.saved.saving import data_fits
from boruta_lab.analysis.saved.table import OtherTableError
from boruta_lab.dashboard.autosave import KEPT_DAYS
from boruta_lab.dashboard.keeping import (
    OtherListError,
    open_analysis,
    runs_left_behind,
    runs_to_save,
    saver,
)
from boruta_lab.dashboard.registry import WORKSPACES
from boruta_lab.data.names import counted, listed
from boruta_lab.errors import InputError
from boruta_lab.runtime.capacity import LIMITS
from pages.parts.shared import text
from pages.parts.shared.export.button import download
from pages.parts.shared.workspace import current_workspace

_KEEP_OWN, _TAKE_SAVED = "keep_own_list", "take_saved_list"


def save_panel() -> None:
    workspace = current_workspace()
    if not workspace.dataset.has_runs:
        text.error(workspace.dataset.error)
        return
    workspace.result()
    origin, runs = workspace.origin, runs_to_save(workspace)
    pinned = sum(run.pinned for run in runs)
    text.plain(
        f"One file with the roles, the settings, {counted(len(runs), 'run')} on this table "
        f"({pinned} pinned) with every round, your studies and your final list."
    )
    if elsewhere := [run.title for run in runs_left_behind(workspace)]:
        text.notice(
            f"Not in this file: {listed(elsewhere, 20)}, on another table or on this one read in "
            "another way. Restore such a run and save again to keep it.",
            "warning",
        )
    with_data = False
    if origin.files:
        fits = data_fits(origin)
        with_data = st.checkbox("Put the data inside", disabled=not fits) and fits
        text.caption(
            "Whoever has the file then has the whole table."
            if with_data
            else "The file names the columns but holds no cells. Opening it takes the same table."
            + " This table is too large to go inside." * (not fits)
        )
    download("Download the analysis", saver(workspace, with_data), origin.stem + SUFFIX, "primary")
    text.caption(_what_is_kept())


def _what_is_kept() -> str:
    if autosave := WORKSPACES.autosave:
        return (
            f"This tab’s analysis is also kept without the data for {KEPT_DAYS} days, in "
            f"{autosave.folder}, so that it survives a restart. --no-autosave turns that off."
        )
    state = "closed" if WORKSPACES.is_personal else "closed or asleep"
    return (
        f"Unsaved work survives a reload. It is freed once this tab has been {state} for "
        f"{LIMITS.idle_minutes:g} minutes, or when the server stops."
    )


def open_panel() -> bool:
    """Says whether an analysis was opened."""
    saved = st.file_uploader(f"The saved analysis ({SUFFIX})", key="saved_analysis")
    if saved is None:
        text.caption("Its runs join your history, and its table and settings become current.")
        return False
    keep_own, take_saved = (st.session_state.get(key) for key in (_KEEP_OWN, _TAKE_SAVED))
    keep_own_list = True if keep_own else False if take_saved else None
    tables = st.session_state.get("saved_tables") or ()
    try:
        with st.spinner("Opening"):
            files = tuple((table.name, table.getvalue()) for table in tables)
            notes = open_analysis(current_workspace(), saved.getvalue(), files, keep_own_list)
    except OtherListError as error:
        text.notice(str(error), "warning")
        with st.container(horizontal=True):
            st.button("Keep mine", key=_KEEP_OWN, type="primary")
            st.button("Replace it with the file’s", key=_TAKE_SAVED)
        return False
    except OtherTableError as error:
        text.notice(str(error), "error" if tables else "warning")
        st.file_uploader("Its table", key="saved_tables", accept_multiple_files=True)
        return False
    except InputError as error:
        text.error(error)
        return False
    earlier = current_workspace().dataset.earlier  # its pages say so themselves
    current_workspace().tell(*(n for n in notes if not earlier or n != earlier.difference))
    st.toast("Opened the analysis.")
    return True
