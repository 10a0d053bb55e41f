"""Ties a browser tab to its workspace on the server."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from boruta_lab.dashboard.registry import WORKSPACES
from boruta_lab.dashboard.workspace import Workspace
from boruta_lab.data.names import quoted
from boruta_lab.data.problem import Problem
from boruta_lab.errors import InputError
from boruta_lab.runtime.capacity import LIMITS
from pages.parts.server.hooks import PLOTLY_JS
from pages.parts.shared import text
from pages.parts.shared.components import component

LINK = "link_to_follow"
_TOKEN = "workspace_token"


def current_workspace() -> Workspace:
    """Call it afresh in each run. Session state that holds a workspace would outlive it."""
    try:
        return WORKSPACES.visit(st.session_state[_TOKEN])
    except InputError as error:
        text.error(error)
        st.stop()


def current_problem() -> Problem:
    """Ends the page with the reason if the table cannot be used as it stands."""
    dataset = current_workspace().dataset
    if dataset.error:
        show_obstacle()
        st.stop()
    return dataset.problem


def show_obstacle() -> None:
    """Why no forest can be grown on this table yet, if so."""

    def read_as_today() -> None:
        workspace = current_workspace()
        workspace.open(replace(workspace.dataset, earlier=None))

    dataset = current_workspace().dataset
    if dataset.earlier:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            text.notice(dataset.earlier.difference, "warning")
            about = "For new runs, studies and the report. The saved runs stay in the history."
            st.button("Use today's reading", help=about, on_click=read_as_today)
    elif dataset.needs_target:
        ask = "Choose the column to explain under Target, or add a target file on the Data page."
        guess = quoted(dataset.roles.target)
        text.notice(f"{ask} The guess, {guess}, will not do. {dataset.error}", "warning")
    elif dataset.error:
        text.error(dataset.error)


def need_runs() -> None:
    """As `current_problem`, for a page that can also show the runs of an earlier reading."""
    if current_workspace().dataset.earlier:
        show_obstacle()
    else:
        current_problem()


def connect() -> None:
    """Ends a session's first run, which only asks the tab for its token."""
    with st.container(key="unseen"):
        tab = None if _TOKEN in st.session_state else _ask_for_token()
        unseen = st.container()
    if tab:
        _admit(tab)
    if _TOKEN not in st.session_state:
        text.caption("Opening Boruta Lab…")
        st.stop()
    current_workspace()  # where a refusal can be seen
    with unseen:
        st.fragment(_stay_alive, run_every=min(120, 20 * LIMITS.idle_minutes))()


def _ask_for_token() -> Any:
    return component("token")(key="tab", data=PLOTLY_JS, on_held_change=lambda: None).get("held")


def _admit(tab: Mapping[str, Any]) -> None:
    token = str(tab["token"])
    try:
        WORKSPACES.copy(token, str(tab.get("copyOf")))
        is_known = token in WORKSPACES
        workspace = WORKSPACES.visit(token, bool(tab["returning"]))
    except InputError as error:
        text.error(error)
        st.stop()
    # After a reload the workspace knows better than the address that it wrote itself.
    if not (tab["ownLink"] and (is_known or workspace.awaited or workspace.history.runs)):
        st.session_state[LINK] = str(tab["link"])
    st.session_state[_TOKEN] = token


def _stay_alive() -> None:
    current_workspace()
