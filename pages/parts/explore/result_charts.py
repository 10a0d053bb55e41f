"""The charts of one result."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from boruta_lab.analysis.result import Result
from boruta_lab.arrays import Ints
from boruta_lab.plots.binomial import coin_test, draw_coin_test
from boruta_lab.plots.history import draw_hit_history, draw_importance_history, round_history
from boruta_lab.plots.importance import draw_boxes, importance_boxes
from boruta_lab.plots.marks import columns_in_view
from boruta_lab.plots.style import Figure
from boruta_lab.selection.explanations import level_sentence
from boruta_lab.selection.glossary import TERMS
from boruta_lab.selection.verdicts import RAW, SURPRISE
from pages.parts.shared import text
from pages.parts.shared.bound import bound
from pages.parts.shared.chart import live_chart
from pages.parts.shared.workspace import current_workspace

_HEIGHT = 390
# How many columns, and whether around the last confirmed one.
_RANGES = {
    "Top 20": (20, False),
    "Borderline 20": (20, True),
    "Top 50": (50, False),
    "Top 200": (200, False),
}


@dataclass
class View:
    range: str = "Top 20"
    raw: bool = False
    linear: bool = False


def _view() -> View:
    return current_workspace().slot(View, View)


def main_charts(result: Result) -> None:
    workspace, verdicts = current_workspace(), result.verdicts
    picked, truth = workspace.picked, workspace.dataset.truth_mask
    reading = "Boxes span the rounds; past the bar is a hit."
    if result.settings.rule.drops_columns:
        reading = "Past the bar is a hit. All values grow as columns leave."
    left, right = st.columns([11, 9])
    with left.container(gap=None):
        with st.container(
            horizontal=True, gap="xsmall", vertical_alignment="center", key="boxes_heading"
        ):
            text.heading("Does it beat the shadows?", reading)
            _view_controls(result)
        boxes = importance_boxes(
            verdicts, _columns(result), result.evidence if _view().raw else None
        )
        figure = draw_boxes(boxes, picked, truth, _HEIGHT, _view().linear)
        _chart(figure, "importance", "Importance of columns and shadows", (_view(), boxes.measure))
    with right.container(gap=None):
        text.heading(
            "More often than a coin would?",
            "The binomial test. Each mark is a column, at its hits.",
        )
        figure = draw_coin_test(coin_test(verdicts, picked), picked, _HEIGHT)
        _chart(figure, "binomial", "Each column's hits against a fair coin")
        text.caption(level_sentence(verdicts))


def history_charts(result: Result) -> None:
    history, picked = round_history(result.verdicts, _columns(result)), current_workspace().picked
    left, right = st.columns([11, 9])
    with left.container(gap=None):
        text.heading("Importance over the rounds", "The same columns, with each round's own bar.")
        figure = draw_importance_history(history, picked, linear=_view().linear)
        _chart(figure, "importance_history", "Importance by round", (_view(), history.measure))
    with right.container(gap=None):
        text.heading("Hits over the rounds", "A useful column climbs faster than a coin.")
        _chart(draw_hit_history(history, picked), "hit_history", "Hits by round")


def _columns(result: Result) -> Ints:
    most, borderline = _RANGES[_view().range]
    return columns_in_view(result.verdicts, most, current_workspace().picked, borderline)


def _view_controls(result: Result) -> None:
    def binding(name: str) -> dict[str, Any]:
        return bound(f"view_{name}", getattr(_view(), name), lambda v: setattr(_view(), name, v))

    if result.verdicts.measure != RAW:
        tip = f"The forest’s own importances. Hits are counted on {result.verdicts.measure}."
        st.toggle("Raw", _view().raw, help=tip, **binding("raw"))
    with st.popover("Axis", type="tertiary"):
        st.toggle("Always a linear scale", _view().linear, **binding("linear"))
        if result.verdicts.measure != RAW:
            st.caption(TERMS["surprise" if result.verdicts.measure == SURPRISE else "centred"])
    if len(result.evidence.names) > 20:
        st.selectbox(
            "Columns shown",
            list(_RANGES),
            list(_RANGES).index(_view().range),
            label_visibility="collapsed",
            width=124,
            **binding("range"),
        )


def _chart(figure: Figure, key: str, about: str, view: object = None) -> None:
    live_chart(
        figure,
        key,
        about=about,
        view=(current_workspace().table_version, view),
        on_pick=lambda column: current_workspace().pick(column),
    )
