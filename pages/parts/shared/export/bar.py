"""The row of buttons that exports, saves and opens, and the dialogs behind them."""

import streamlit as st

from boruta_lab.analysis.analysis import Analysis
from pages.parts.shared import text
from pages.parts.shared.export.downloads import export_panel
from pages.parts.shared.export.saved import open_panel, save_panel
from pages.parts.shared.replay import replayed
from pages.parts.shared.workspace import current_workspace

# Kept in the session, so that a dialog outlasts the rerun at the end of a run.
_DIALOG = "dialog_asked_for"
_BUTTONS = {
    "Export": "A report, tables, and scripts that give these verdicts.",
    "Save": "Keep the whole analysis in one file.",
    "Open": "Open a saved analysis.",
}


def export_bar(follows_replay: bool = False) -> None:
    """With `follows_replay`, exports stop at the round that the slider shows."""
    with st.sidebar, st.container(horizontal=True, gap="xsmall", key="export_bar"):
        for name, about in _BUTTONS.items():
            key = f"{name.lower()}_button"
            st.button(name, key=key, help=about, on_click=_ask, args=(name,), width="stretch")
    asked = st.session_state.get(_DIALOG)
    if asked == "Export":
        _export(follows_replay)
    elif asked == "Save":
        _save()
    elif asked == "Open":
        _open()


def _ask(dialog: str | None = None) -> None:
    st.session_state[_DIALOG] = dialog


@st.dialog("Export", width="medium", on_dismiss=_ask)
def _export(follows_replay: bool) -> None:
    workspace = current_workspace()
    result = workspace.result() if workspace.dataset.has_runs else None
    if result is None:
        text.notice("There is nothing to export until a round has been played.")
        return
    result = replayed(result) if follows_replay else result
    export_panel(Analysis(workspace.origin, result, dict(workspace.choices)))


@st.dialog("Save the analysis", on_dismiss=_ask)
def _save() -> None:
    save_panel()


@st.dialog("Open a saved analysis", on_dismiss=_ask)
def _open() -> None:
    if open_panel():
        _ask(None)
        st.rerun()
