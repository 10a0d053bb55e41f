"""Keeps the address and the workspace in step."""

from urllib.parse import parse_qsl, urlencode

import streamlit as st

from boruta_lab.dashboard.links import follow_link, link_for
from pages.parts.shared.components import component
from pages.parts.shared.messages import tell
from pages.parts.shared.workspace import LINK, current_workspace

_PAGE = "address_page"
_WITH_OWN_ADDRESS = ("Learn",)


def keep_address(page_title: str) -> None:
    """The address leads once, when the tab loads. From then on it follows the workspace."""
    query = st.session_state.pop(LINK, "")
    st.session_state[_PAGE] = None if page_title in _WITH_OWN_ADDRESS else page_title
    if query and st.session_state[_PAGE]:
        link = dict(parse_qsl(query.removeprefix("?"), keep_blank_values=True))
        tell(follow_link(current_workspace(), link))
    write_address("address")


def write_address(key: str) -> None:
    """Also for a fragment that changes what a link holds. `key` must start with "address"."""
    if page := st.session_state.get(_PAGE):
        query = urlencode(link_for(current_workspace()))
        component("address")(key=key, data={"query": f"?{query}", "page": page})
