"""Boruta beside other methods."""

import streamlit as st

from boruta_lab.export.csv_text import csv_bytes
from boruta_lab.plots.baseline_charts import Chart, baseline_charts
from boruta_lab.plots.baseline_grid import MOST_COLUMNS, draw_grid
from boruta_lab.studies.baselines.comparison import (
    Comparison,
)
from boruta_lab.studies.baselines.study import BaselineStudy
from boruta_lab.studies.baselines.summary import grid_table
from boruta_lab.studies.scoring import metric_for
from pages.parts.shared import text
from pages.parts.shared.chart import live_chart
from pages.parts.shared.live import study_panel
from pages.parts.shared.workspace import current_problem, current_workspace
from pages.parts.what_if.method_choices import chosen_methods, chosen_options, method_controls


def methods_view() -> None:
    problem = current_problem()
    method_controls(problem)
    keys = chosen_methods()
    if not keys:
        text.notice("Choose at least one method.")
        return
    settings = current_workspace().settings
    study_panel(BaselineStudy(problem, settings, keys, chosen_options()), _draw)


def _draw(study: BaselineStudy, comparison: Comparison) -> None:
    if current_workspace().runner(study.name).running:
        text.caption(f"Now: {comparison.doing}")
    for note in comparison.notes:
        text.notice(note, "warning")
    if not comparison.outcomes:
        return
    text.lead(study.conclusion(comparison))
    n_columns = comparison.problem.n_columns
    cut = f" These are the first {MOST_COLUMNS} of {n_columns:,}." * (n_columns > MOST_COLUMNS)
    sentence = f"The columns that most methods pick come first.{cut}"
    _chart(("baseline_grid", "Who picks which column?", sentence, draw_grid(comparison)))
    _summary(study, comparison)
    charts = list(baseline_charts(comparison))
    for first in range(0, len(charts), 2):
        for place, chart in zip(st.columns(2), charts[first : first + 2], strict=False):
            with place:
                _chart(chart)
    st.download_button(
        "Download every column’s picks",
        lambda: csv_bytes(grid_table(comparison)),
        "picks.csv",
        "text/csv",
        icon=":material/download:",
        on_click="ignore",
    )


def _summary(study: BaselineStudy, comparison: Comparison) -> None:
    table, metric = study.table(comparison), metric_for(comparison.problem)
    text.heading("How good are the picks?", " ".join(study.notes(comparison)))
    number = st.column_config.NumberColumn
    st.dataframe(
        table,
        hide_index=True,
        height="content",
        row_height=28,
        placeholder="",
        key="baseline_summary",
        column_config={
            "right": number(help="Picked, and known to be useful."),
            "wrong": number(help="Picked, but known to be noise."),
            "missed": number(help="Known to be useful, but not picked."),
            "seconds": number(format="%.2f"),
            "score": number(f"held-out {metric.name}", format="%.3f", help=metric.meaning),
            "spread": number("± over folds", format="%.3f", help="The standard deviation."),
        },
    )


def _chart(chart: Chart) -> None:
    key, title, sentence, figure = chart
    with st.container(gap=None):
        text.heading(title, sentence)
        live_chart(figure, key, about=title, view=current_workspace().table_version)
