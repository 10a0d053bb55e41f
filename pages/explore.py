"""Explore: watch a selection happen, and tune it."""

import streamlit as st

from boruta_lab.analysis.result import Result
from boruta_lab.selection.explanations import conclusion
from pages.parts.explore.first_look import first_look
from pages.parts.explore.introduction import confirmed_noise, introduction
from pages.parts.explore.result_charts import history_charts, main_charts
from pages.parts.shared import text
from pages.parts.shared.bound import show_refusal
from pages.parts.shared.column_picker import column_picker
from pages.parts.shared.direction import picked_direction
from pages.parts.shared.export.bar import export_bar
from pages.parts.shared.hints import table_hints
from pages.parts.shared.live import live
from pages.parts.shared.replay import replay_controls
from pages.parts.shared.run_status import (
    follow_settings,
    is_running,
    more_rounds_button,
    poll_seconds,
    result_label,
    run_progress,
    run_question,
)
from pages.parts.shared.settings import settings_sidebar
from pages.parts.shared.table_picker import table_picker
from pages.parts.shared.verdict_list import picked_rounds, verdict_counts, verdict_list
from pages.parts.shared.workspace import current_workspace, need_runs

_ROWS_ABOVE_THE_CHARTS = 10


def draw_result() -> None:
    """An example is for watching the rounds, and an upload for its verdicts."""
    workspace = current_workspace()
    if not (dataset := workspace.dataset).has_runs:
        return
    whole = workspace.result()
    if whole is None:
        run_progress()
        run_question()
        first_look()
        text.notes(dataset.notes)
        return
    result, is_example = workspace.replay.of(whole), workspace.example is not None
    verdicts = result.verdicts
    with st.container(gap="xsmall", key="result"):
        text.lead(conclusion(verdicts, dataset.roles.target))
        with st.container(horizontal=True, vertical_alignment="center", key="counts"):
            verdict_counts(verdicts, dataset.truth_mask)
            column_picker(verdicts.best_first[:300].tolist())
        confirmed_noise(verdicts)
        run_controls(whole)
        if not is_example:
            verdict_list(verdicts, page_rows=_ROWS_ABOVE_THE_CHARTS)
            picked_column(result)
        main_charts(result)
        with st.container(gap="xsmall", key="about_result"):
            text.caption(result_label(result))
            if is_example:
                picked_column(result)
            text.notes((*dataset.notes, *whole.evidence.notes))
    if is_example:
        history_charts(result)
        text.heading("Verdicts")
        verdict_list(verdicts, dataset.truth_mask)
    elif (folded := st.expander("Over the rounds", key="over_the_rounds", on_change="rerun")).open:
        with folded:
            history_charts(result)


def run_controls(whole: Result) -> None:
    with st.container(gap="xsmall", key="run"):
        show_refusal("find")
        if is_running():
            run_progress()
        else:
            with st.container(horizontal=True, vertical_alignment="center", key="rounds"):
                replay_controls(len(whole.evidence))
                more_rounds_button(whole)
        run_question()


def picked_column(result: Result) -> None:
    picked_rounds(result.verdicts, current_workspace().picked)
    picked_direction()


def is_playing() -> bool:
    return current_workspace().replay.is_playing


table_picker()
follow_settings()
settings_sidebar()
export_bar(follows_replay=True)
need_runs()
introduction()
table_hints()
live(draw_result, lambda: is_running() or is_playing(), 0.35 if is_playing() else poll_seconds())
