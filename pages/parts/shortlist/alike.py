"""Groups of confirmed columns that say the same."""

import streamlit as st

from boruta_lab.analysis.history import settings_shown
from boruta_lab.plots.redundancy import draw_redundancy, shown_groups
from boruta_lab.studies.redundancy import (
    ALIKE,
    Redundancy,
    RedundancyStudy,
)
from pages.parts.shared import text
from pages.parts.shared.chart import live_chart
from pages.parts.shared.live import study_panel
from pages.parts.shared.plain_table import plain_table
from pages.parts.shared.run_status import is_running
from pages.parts.shared.study_options import option, option_binding
from pages.parts.shared.workspace import current_problem, current_workspace


def alike_view() -> None:
    workspace = current_workspace()
    if is_running() or (shown := workspace.shown) is None:
        text.caption("The groups follow as soon as the run has ended.")
        return
    words, control = st.columns([4, 1], vertical_alignment="center")
    with words:
        text.plain("All confirmed columns, kept or not, grouped by whether they say much the same.")
    alike, tip = (
        option(RedundancyStudy, "alike", ALIKE),
        "Every pair in a group has at least this association.",
    )
    binding = option_binding(RedundancyStudy, "alike", alike)
    control.slider("Alike from", 0.3, 0.99, alike, help=tip, **binding)
    study = RedundancyStudy(current_problem(), settings_shown(shown), alike, earlier=shown.evidence)
    study_panel(study, _draw_groups)


def _draw_groups(study: RedundancyStudy, result: Redundancy) -> None:
    if len(result.columns) < min(2, result.n_confirmed):
        return
    groups = result.groups(study.alike)
    text.lead(study.conclusion(result))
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
    with table:
        shown = study.table(result).set_index("most important")
        shown["weakest link"] = shown["weakest link"].map("{:.2f}".format, na_action="ignore")
        shown = shown[shown["columns"] > 1].astype("string")
        plain_table(shown[["alike", "weakest link"]].rename(columns=str.capitalize), "Strongest")
    notes = list(study.notes(result))
    if (drawn := sum(map(len, shown_groups(groups)))) < len(result.columns):
        notes.append(f"The chart shows {drawn} columns, the best of the largest groups.")
    text.notes(notes)
