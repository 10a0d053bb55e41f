"""The row of buttons that exports, saves and opens, and the dialogs behind them."""

from typing import Any

import streamlit as st

from pages.parts.shared import text
from pages.parts.shared.export.downloads import export_panel
from pages.parts.shared.export.saved import open_panel, save_panel
from pages.parts.shared.workspace import current_workspace

# Kept in the session, so that a dialog outlasts the rerun at the end of a run.
_DIALOG = "dialog_asked_for"
_BUTTONS = {
    "Export": "A report, tables, and scripts that give these verdicts.",
    "Save": "Keep the whole analysis in one file.",
    "Open": "Open a saved analysis.",
}


def export_bar(follows_replay: bool = False, in_sidebar: bool = True) -> None:
    """With `follows_replay`, exports stop at the round that the slider shows."""
    place = st.sidebar if in_sidebar else st.container(width=280)
    with place, st.container(horizontal=True, gap="xsmall", key="export_bar"):
        for name in _BUTTONS:
            dialog_button(name, width="stretch")
    open_dialog(follows_replay)


def dialog_button(name: str, **look: Any) -> None:
    """Follow it with `open_dialog`."""
    key = f"{name.lower()}_button"
    st.button(name, key=key, help=_BUTTONS[name], on_click=_ask, args=(name,), **look)


def open_dialog(follows_replay: bool = False) -> None:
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
    if result is None or not len(result.evidence):
        text.notice("There is nothing to export until a round has been played.")
        return
    if analysis := workspace.analysis(workspace.replay.of(result) if follows_replay else result):
        export_panel(analysis)


@st.dialog("Save the analysis", on_dismiss=_ask)
def _save() -> None:
    save_panel()


@st.dialog("Open a saved analysis", on_dismiss=_ask)
def _open() -> None:
    if open_panel():
        _ask(None)
        st.rerun()
