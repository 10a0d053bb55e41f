"""Keeps the address and the workspace in step."""

from urllib.parse import parse_qsl, urlencode

import streamlit as st

from boruta_lab.dashboard.links import follow_link, link_for
from pages.parts.shared.components import component
from pages.parts.shared.workspace import LINK, current_workspace

_PAGE = "address_page"
_WITH_OWN_ADDRESS = ("learn",)


def keep_address(page: str) -> None:
    """The address leads once, when the tab loads. From then on it follows the workspace."""
    query = st.session_state.pop(LINK, "")
    st.session_state[_PAGE] = None if page in _WITH_OWN_ADDRESS else page
    if query and st.session_state[_PAGE]:
        link = dict(parse_qsl(query.removeprefix("?"), keep_blank_values=True))
        workspace = current_workspace()
        earlier = workspace.messages
        workspace.tell(*earlier, *follow_link(workspace, link, page))
    write_address("address")


def write_address(key: str) -> None:
    """Also for a fragment that changes what a link holds. `key` must start with "address"."""
    if page := st.session_state.get(_PAGE):
        query = urlencode(link_for(current_workspace(), page))
        component("address")(key=key, data={"query": f"?{query}", "page": page})
