"""SHAP values of the final list."""

import streamlit as st

from boruta_lab.plots.effects import draw_beeswarm, draw_dependence
from boruta_lab.plots.kaplan_meier import draw_kaplan_meier
from boruta_lab.studies.effects import (
    MOST_COLUMNS,
    Effects,
    EffectStudy,
)
from pages.parts.shared import text
from pages.parts.shared.bound import bound
from pages.parts.shared.chart import live_chart
from pages.parts.shared.live import study_panel
from pages.parts.shared.run_status import is_running
from pages.parts.shared.workspace import current_problem, current_workspace


def effects_view() -> None:
    analysis = None if is_running() else current_workspace().analysis()
    if analysis is None:
        text.caption("The effects follow as soon as the run has ended.")
    elif columns := tuple(sorted(analysis.final[:MOST_COLUMNS])):
        study_panel(EffectStudy(current_problem(), analysis.settings, columns), _draw)
    else:
        text.notice("The final list is empty, so there is no effect to show.")


def _draw(study: EffectStudy, effects: Effects) -> None:
    workspace, names = current_workspace(), list(effects.rows.columns)
    text.lead(study.conclusion(effects))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        output = 0
        if len(effects.outputs) > 1:
            key = f"effect_class_{workspace.table_version}"
            output = effects.outputs.index(
                st.selectbox("Class", effects.outputs, key=key, width=200)
            )
        picked = _column_choice([names[column] for column in effects.strongest_first(output)])
        text.caption(" ".join(study.notes(effects)))
    left, right = st.columns(2)
    view = (workspace.table_version, output, picked)
    with left.container(gap=None):
        text.heading("Beeswarm", "One dot per row. To the right, the column raises the prediction.")
        swarm = draw_beeswarm(effects, output, names.index(picked))
        live_chart(swarm, "beeswarm", about="SHAP values of the final list", view=view)
    with right.container(gap=None):
        if effects.curves:
            text.heading("Kaplan–Meier", "By this column alone. A lower curve has earlier events.")
            curves = draw_kaplan_meier(effects.curves[names.index(picked)])
            live_chart(curves, "kaplan_meier", about="Survival curves by the column", view=view)
            return
        text.heading("Dependence", "Spread at one value comes from acting with other columns.")
        dependence = draw_dependence(effects, output, names.index(picked))
        live_chart(dependence, "dependence", about="SHAP value against the column", view=view)


def _column_choice(names: list[str]) -> str:
    """The column picked on any page if it is among these, or else the first."""
    every, position = current_problem().names, current_workspace().picked
    picked = every[position] if position is not None and every[position] in names else names[0]

    def store(name: str) -> None:
        current_workspace().picked = every.index(name)

    st.selectbox("Column", names, names.index(picked), width=260, **bound("effect", picked, store))
    return picked
