"""A picture from a few rows, for the wait until a large table's first round."""

from functools import partial

import streamlit as st

from boruta_lab.plots.importance import draw_boxes, importance_boxes
from boruta_lab.plots.marks import columns_in_view
from boruta_lab.selection.evidence import Evidence
from boruta_lab.selection.rounds import play_rounds
from boruta_lab.selection.settings import make_settings
from boruta_lab.workspace.runs import Result
from boruta_lab.workspace.study import Study
from pages.parts import text
from pages.parts.chart import live_chart
from pages.parts.workspace import current_workspace

_SLOW_ROUND_SECONDS = 1.0
_CELLS = 10_000_000
_MOST_ROWS = 20_000
_LEAST_ROWS = 200
_HEIGHT = 410


def first_look() -> None:
    """Draws nothing where the run itself will soon have something to show."""
    workspace = current_workspace()
    if workspace.dataset.error:
        return
    problem, job = workspace.dataset.problem, workspace.runs.job
    rows = min(_MOST_ROWS, max(_LEAST_ROWS, _CELLS // problem.n_columns))
    slow = job and job.estimate > _SLOW_ROUND_SECONDS * workspace.settings.max_iter
    if not slow or rows > problem.n_rows / 2:
        return
    # Too few rounds to decide anything, so no column is coloured by a verdict.
    settings = make_settings(
        sample_frac=rows / problem.n_rows, n_estimators=200, max_iter=3, look_ahead=False
    )
    study = workspace.slot("first look", Study[Evidence])
    study.start_if_quick(partial(play_rounds, problem, settings), None, settings, 0)
    if not (evidence := study.latest):
        return
    verdicts = Result(settings, evidence).verdicts
    with st.container(gap=None):
        text.heading(
            f"A first look, from {evidence.n_rows:,} of the rows",
            "A small forest, for the wait. It decides nothing, and the first round replaces it.",
        )
        boxes = importance_boxes(verdicts, columns_in_view(verdicts, 20, None))
        figure = draw_boxes(boxes, None, problem.truth, _HEIGHT)
        live_chart(figure, "first_look", about="Importances on a sample of the rows")
