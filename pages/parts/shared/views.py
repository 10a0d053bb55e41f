"""The views of a page, of which one is open."""

from collections.abc import Callable, Mapping

import streamlit as st

from boruta_lab.data.names import words
from pages.parts.shared.bound import bound
from pages.parts.shared.workspace import current_workspace


def _slug(title: str) -> str:
    return "-".join(words(title))


def open_view(page: str, views: Mapping[str, Callable[[], None]]) -> None:
    """The choice outlasts the page, and goes into its link."""

    def store(title: str) -> None:
        current_workspace().views[page] = "" if title == titles[0] else _slug(title)

    titles, wanted = list(views), current_workspace().views.get(page)
    title = next((each for each in titles if _slug(each) == wanted), titles[0])
    st.segmented_control(
        "View",
        titles,
        default=title,
        required=True,
        label_visibility="collapsed",
        **bound(f"{page}_view", title, store),
    )
    # One container for each, so that no view shows the fading charts of another.
    with st.container(key=f"view_{titles.index(title)}", gap="xsmall"):
        views[title]()
