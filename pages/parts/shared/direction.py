"""The target by the levels or bands of one column."""

import streamlit as st

from boruta_lab.data.directions import survival_curves
from boruta_lab.data.names import quoted
from boruta_lab.plots.direction import draw_direction
from boruta_lab.plots.kaplan_meier import draw_kaplan_meier
from pages.parts.shared import text
from pages.parts.shared.chart import live_chart
from pages.parts.shared.workspace import current_workspace


def direction_chart(column: int, height: int = 240) -> None:
    workspace = current_workspace()
    dataset, view = workspace.dataset, (workspace.table_version, column)
    direction = dataset.directions.of(column)
    adjusted = ", adjusted" * (dataset.problem.covariates is not None)
    with st.container(gap=None):
        text.heading(
            f"Which way does {quoted(direction.name)} push?",
            f"{direction.sentence}. With 95% intervals{adjusted}.",
        )
        figure = draw_direction(direction, height)
        live_chart(figure, "direction", about="The target by this column", view=view)


def picked_direction() -> None:
    """Draws nothing unless a column is picked."""
    workspace = current_workspace()
    with st.container(key="picked_direction"):
        if (column := workspace.picked) is None or workspace.dataset.error:
            return
        left, right = st.columns([11, 9])
        with left:
            direction_chart(column, 190)
        if curves := survival_curves(workspace.dataset.problem, column):
            with right.container(gap=None):
                text.heading("Kaplan–Meier", "A lower curve has earlier events.")
                live_chart(draw_kaplan_meier(curves, 240), "picked_curves", view=column)
