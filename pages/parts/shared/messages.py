"""Sentences that wait for the top of the next page that is drawn."""

from collections.abc import Iterable

import streamlit as st

from pages.parts.shared import text

_WAITING = "waiting_messages"


def tell(sentences: Iterable[str]) -> None:
    st.session_state[_WAITING] = tuple(sentences)


def show_messages() -> None:
    """They stay until dismissed: the end of a run redraws the page before anybody has read it."""
    # Always drawn, so that nothing below moves to a new place and is mounted again.
    with st.container(key="messages"):
        if sentences := st.session_state.get(_WAITING):
            with st.container(horizontal=True, vertical_alignment="center"):
                text.notice(" ".join(sentences), "warning")
                st.button("Dismiss", on_click=tell, args=((),))
