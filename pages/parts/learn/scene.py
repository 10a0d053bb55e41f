"""A step's words and pictures."""

from collections.abc import Sequence

import streamlit as st

from boruta_lab.dashboard.lessons.course import STEPS, Attempt
from boruta_lab.dashboard.lessons.step import Panel, Scene
from boruta_lab.plots.style import Figure
from boruta_lab.selection.glossary import TERMS
from pages.parts.learn.navigation import course, presenting
from pages.parts.shared import text
from pages.parts.shared.chart import live_chart
from pages.parts.shared.text import escape

_TYPE_SIZE, _PRESENTER_TYPE_SIZE = 14, 18


def step_heading(attempt: Attempt) -> None:
    step = attempt.step
    place = f'<p class="place">Step {course().number} of {len(STEPS)}</p>'
    # Large type leaves room for either the setting or the answer.
    crowded = presenting() and attempt.guess is not None
    setting = "" if crowded else f"<p>{escape(step.setting)}</p>"
    st.html(f'<div class="lesson">{place}<h2>{escape(step.title)}</h2>{setting}</div>')


def question(attempt: Attempt) -> None:
    asked = attempt.step.question
    with st.container(key="learn_question", gap="xsmall"):
        st.html(
            f'<div class="lesson"><p class="place">Predict</p><b>{escape(asked.text)}</b></div>'
        )
        for place, choice in enumerate(asked.choices):
            if st.button(choice, key=f"learn_guess_{course().number}_{place}", width="stretch"):
                attempt.guess = choice
                st.rerun()


def answer(attempt: Attempt, scene: Scene) -> None:
    asked, reply = attempt.step.question, ""
    if asked.right is not None and attempt.guess is not None:
        outcome = "right" if attempt.guess == asked.right else "wrong"
        reply = (
            f'<p class="reply {outcome}"><span>{escape(asked.text)}</span> '
            f"{escape(asked.reply(attempt.guess))}</p>"
        )
    findings = "".join(f"<p>{escape(sentence)}</p>" for sentence in scene.sentences)
    st.html(
        f'<div class="lesson">{reply}<div class="findings" role="status">{findings}</div>'
        f'<p class="moral">{escape(scene.lesson)}</p></div>'
    )
    if scene.terms and not presenting():
        lines = (f"<p><b>{escape(term)}</b> {escape(TERMS[term])}</p>" for term in scene.terms)
        st.html(f'<div class="terms quiet">{"".join(lines)}</div>')


def pictures(panels: Sequence[Panel]) -> None:
    size = (_PRESENTER_TYPE_SIZE if presenting() else _TYPE_SIZE) - 2 * (len(panels) > 1)
    columns = st.columns(len(panels), gap="xsmall")
    for place, (column, panel) in enumerate(zip(columns, panels, strict=True), 1):
        with column.container(gap=None):
            text.heading(panel.title, panel.caption)
            figure = _in_type_size(panel.figure, size)
            # A chart of its own for each layout, or Plotly would keep the last one's margins.
            key = f"step_{course().number}_picture_{place}_of_{len(panels)}"
            live_chart(figure, key, about=panel.title, view=panel.title)


def _in_type_size(figure: Figure, size: int) -> Figure:
    """Explore's figures, with type that can be read from the back of a room."""
    layout = figure["layout"]
    titles = [axis["title"] for name, axis in layout.items() if "axis" in name and "title" in axis]
    for part in (layout, *titles, *layout.get("annotations", ())):
        if isinstance(part, dict):
            font = part.setdefault("font", {})
            font["size"] = max(size, font.get("size", 0))
    return figure
