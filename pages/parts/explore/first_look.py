"""A picture from a few rows, for the wait until a large table's first round."""

import streamlit as st

from boruta_lab.analysis.result import Result
from boruta_lab.plots.importance import draw_boxes, importance_boxes
from boruta_lab.plots.marks import columns_in_view
from boruta_lab.studies.first_look import FirstLook
from pages.parts.shared import text
from pages.parts.shared.chart import live_chart
from pages.parts.shared.workspace import current_workspace

_SLOW_ROUND_SECONDS = 1.0
_HEIGHT = 410


def first_look() -> None:
    """Draws nothing where the run itself will soon have something to show."""
    workspace = current_workspace()
    if workspace.dataset.error:
        return
    problem, job = workspace.dataset.problem, workspace.runs.job
    slow = job and job.estimate > _SLOW_ROUND_SECONDS * workspace.settings.max_iter
    if not slow or not (study := FirstLook.of(problem)):
        return
    runner = workspace.runner(study.name)
    runner.follow(study, study.seconds)
    if not (evidence := runner.latest):
        return
    verdicts = Result(study.settings, evidence).verdicts
    with st.container(gap=None):
        text.heading(
            f"A first look, from {evidence.n_rows:,} of the rows",
            study.conclusion(evidence),
        )
        boxes = importance_boxes(verdicts, columns_in_view(verdicts, 20, None))
        figure = draw_boxes(boxes, None, problem.truth, _HEIGHT)
        live_chart(figure, "first_look", about="Importances on a sample of the rows")
