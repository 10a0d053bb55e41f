"""What waits at the top of every page: sentences, and work that needs its table back."""

import streamlit as st

from boruta_lab.analysis.saved.table import table_names
from boruta_lab.dashboard.autosave import take_back
from boruta_lab.errors import InputError
from pages.parts.shared import text
from pages.parts.shared.workspace import current_workspace


def show_messages() -> None:
    """They stay until dismissed: the end of a run redraws the page before anybody has read it."""
    workspace = current_workspace()
    # Always drawn, so that nothing below moves to a new place and is mounted again.
    with st.container(key="messages"):
        if workspace.messages:
            with st.container(horizontal=True, vertical_alignment="center"):
                text.notice(" ".join(workspace.messages), "warning")
                st.button("Dismiss", on_click=lambda: current_workspace().tell())
        if workspace.awaited is not None:
            _ask_for_the_table(workspace.awaited)


def _ask_for_the_table(saved: bytes) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        text.notice(
            f"This tab’s runs, studies and notes are kept, but not its data. Give "
            f"{table_names(saved)} again, and they are all back."
        )
        tables = st.file_uploader(
            "Its table",
            key="awaited_tables",
            accept_multiple_files=True,
            label_visibility="collapsed",
            width=320,
        )
        st.button("Start afresh", on_click=lambda: setattr(current_workspace(), "awaited", None))
    if tables:
        try:
            take_back(current_workspace(), tuple((each.name, each.getvalue()) for each in tables))
        except InputError as error:
            text.error(error)
        else:
            st.rerun()
