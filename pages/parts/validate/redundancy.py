"""The Validate page's groups of confirmed columns that say the same."""

from dataclasses import replace

import streamlit as st

from boruta_lab.plots.redundancy import draw_redundancy, shown_groups
from boruta_lab.studies.redundancy import (
    Redundancy,
    RedundancyStudy,
)
from pages.parts.shared import text
from pages.parts.shared.bound import bound
from pages.parts.shared.chart import live_chart
from pages.parts.shared.live import study_panel
from pages.parts.shared.workspace import current_problem, current_workspace
from pages.parts.validate.plan import introduce, plan, store_in_plan


def redundancy_part() -> None:
    workspace, alike = current_workspace(), plan().alike
    with introduce(
        "Boruta keeps every relevant column, not the smallest set. Here the confirmed columns "
        "that say much the same are grouped."
    ):
        st.slider(
            "Alike from",
            0.3,
            0.99,
            alike,
            help="Every pair in a group has at least this association.",
            **bound("alike", alike, store_in_plan("alike")),
        )
    earlier = workspace.runs.evidence_for(workspace.settings)
    study = RedundancyStudy(current_problem(), workspace.settings, alike, earlier=earlier)
    study_panel(study, _draw_groups)


def _draw_groups(study: RedundancyStudy, result: Redundancy) -> None:
    if len(result.columns) < min(2, result.n_confirmed):
        return
    study = replace(study, alike=plan().alike)
    groups = result.groups(study.alike)
    text.notice(study.conclusion(result))
    if len(result.columns) < 2:
        return
    chart, table = st.columns(2)
    with chart:
        live_chart(
            draw_redundancy(result, groups),
            "redundancy",
            about="Association between confirmed columns",
            view=(current_workspace().table_version, hash(study), study.alike),
        )
    weakest = st.column_config.NumberColumn(
        format="%.2f", help="The lowest association between two columns of the group."
    )
    table.dataframe(
        study.table(result),
        hide_index=True,
        placeholder="",
        column_config={"weakest link": weakest},
    )
    notes = list(study.notes(result))
    if (drawn := sum(map(len, shown_groups(groups)))) < len(result.columns):
        notes.append(f"The chart shows {drawn} columns, the best of the largest groups.")
    text.notes(notes)
