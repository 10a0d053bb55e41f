"""The final list: its size on the curve, its score, and its rows."""

import streamlit as st

from boruta_lab.analysis.analysis import Analysis
from boruta_lab.analysis.decision import Decision
from boruta_lab.dashboard.shortening import current_decision, is_deciding, set_size
from boruta_lab.plots.size_curve import draw_size_curve
from boruta_lab.studies.shortlist.curve import NOTHING_TO_SHORTEN, Curve, ShortlistStudy
from boruta_lab.studies.shortlist.review import ListReview
from pages.parts.shared import text
from pages.parts.shared.bound import bound
from pages.parts.shared.chart import live_chart
from pages.parts.shared.direction import direction_chart
from pages.parts.shared.live import live, study_caption, study_status
from pages.parts.shared.run_status import is_running
from pages.parts.shared.workspace import current_workspace
from pages.parts.shortlist.list_rows import list_rows

_HEIGHT = 215


def list_view() -> None:
    if is_running() or current_decision(current_workspace()) is None:
        text.caption("The list follows as soon as the run has ended.")
        return
    live(_draw, lambda: is_deciding(current_workspace()))


def _draw() -> None:
    workspace = current_workspace()
    was_deciding = is_deciding(workspace)
    if (decision := current_decision(workspace)) is None:
        return
    if is_deciding(workspace) and not was_deciding:  # a tick started work, which has to be followed
        st.rerun()
    analysis, curve = decision.analysis, decision.curve
    with st.container(key="decision"):
        text.lead(decision.sentence if analysis.final else _why_empty(analysis))
    if not workspace.dataset.error:
        with st.container(gap="xsmall", key="size_and_direction"):
            _charts(decision)
    list_rows(decision)
    for wanted in decision.studies:
        if isinstance(wanted, ListReview) and not workspace.runner(wanted.name).answers(wanted):
            study_status(wanted)
        elif isinstance(wanted, ShortlistStudy) and curve:
            text.notes(wanted.notes(curve))
            study_caption(wanted)


def _why_empty(analysis: Analysis) -> str:
    return "No column is ticked." if analysis.verdicts.confirmed.any() else NOTHING_TO_SHORTEN


def _charts(decision: Decision) -> None:
    workspace, analysis = current_workspace(), decision.analysis
    left, right = st.columns(2)
    with left.container(gap=None):
        if decision.curve:
            _size_controls(decision.curve, analysis)
        for wanted in decision.studies:
            if isinstance(wanted, ShortlistStudy):
                study_status(wanted)
    shown = [workspace.picked] if workspace.picked is not None else analysis.final
    if shown:
        with right:
            direction_chart(shown[0], _HEIGHT + 20)


def _size_controls(curve: Curve, analysis: Analysis) -> None:
    def store(size: int | None) -> None:
        workspace = current_workspace()
        if (now := current_decision(workspace)) and now.curve:
            set_size(workspace, now.curve, size)

    size = analysis.max_features or curve.sizes[-1]
    is_proposed = curve.is_complete and size == curve.proposed
    with st.container(horizontal=True, vertical_alignment="center", key="size"):
        if len(sizes := sorted({*curve.sizes, size})) > 1:
            label = "**Columns to keep**" + " · proposed" * is_proposed
            tip = "The proposal is the smallest size that loses next to nothing."
            st.select_slider(label, sizes, size, help=tip, **bound("size", size, store))
        if curve.is_complete and not is_proposed:
            st.button(f"Back to {curve.proposed}", on_click=store, args=(None,), type="tertiary")
    live_chart(
        draw_size_curve(curve, analysis.max_features, _HEIGHT),
        "size_curve",
        about="Held-out score by the number of columns",
        view=(current_workspace().table_version, curve.sizes),
        on_pick=store,
    )
