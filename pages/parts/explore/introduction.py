"""For a newcomer: what Boruta does, and the way to the lessons."""

import streamlit as st

from boruta_lab.dashboard.lessons.course import LUCK_STEP, SHORT_ROUTE
from boruta_lab.data.names import counted
from boruta_lab.selection.verdicts import Verdicts
from pages.parts.shared import text
from pages.parts.shared.workspace import current_workspace

_INTRODUCTION = (
    "Boruta shuffles each column into a shadow, which can only be lucky. A column that beats the "
    "shadow max scores a hit, and a binomial test of its hits gives the verdict."
)


def introduction() -> None:
    workspace = current_workspace()
    with st.container(key="introduction"):
        if workspace.is_introduced or not workspace.example:
            return
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            text.notice(_INTRODUCTION)
            _lesson_link("Learn it in ten minutes", step=str(SHORT_ROUTE[0]), route="short")
            st.button(
                "Got it", on_click=lambda: setattr(current_workspace(), "is_introduced", True)
            )


def confirmed_noise(verdicts: Verdicts) -> None:
    """Draws nothing unless a classic rule has confirmed a column that is known to be noise."""
    truth = current_workspace().dataset.truth_mask
    with st.container(key="confirmed_noise"):
        if truth is None or not verdicts.rule.drops_columns:
            return
        if wrong := int((verdicts.confirmed & ~truth).sum()):
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                sentence = f"The textbook rule confirmed {counted(wrong, 'column')} of pure noise."
                text.notice(sentence, "warning")
                _lesson_link("Why does it?", step=str(LUCK_STEP))


def _lesson_link(label: str, **query: str) -> None:
    if st.button(label):
        st.switch_page("pages/learn.py", query_params=query)
