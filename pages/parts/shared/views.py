"""The views of a page, of which one is open."""

from collections.abc import Callable, Mapping

import streamlit as st

from pages.parts.shared.bound import bound
from pages.parts.shared.workspace import current_workspace


def open_view(page: str, views: Mapping[str, Callable[[], None]]) -> None:
    """The choice outlasts the page, and goes into its link."""

    def store(title: str) -> None:
        current_workspace().views[page] = title

    titles = list(views)
    title = wanted if (wanted := current_workspace().views.get(page, "")) in views else titles[0]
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
