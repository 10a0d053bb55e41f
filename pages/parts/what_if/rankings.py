"""Three importances side by side."""

import streamlit as st

from boruta_lab.studies.rankings import RANKING_FITS, Rankings, RankingStudy
from pages.parts.shared import text
from pages.parts.shared.learner_controls import learner_controls
from pages.parts.shared.live import study_chart, study_panel
from pages.parts.shared.workspace import current_problem, current_workspace


def rankings_view() -> None:
    with st.container(horizontal=True):
        learner_controls("compare")
    study_panel(RankingStudy(current_problem(), current_workspace().settings), _draw)


def _draw(study: RankingStudy, rankings: Rankings) -> None:
    if not rankings.importances:
        return
    text.lead(study.conclusion(rankings))
    truth = current_problem().truth
    text.heading(
        "Do the three importances agree?",
        f"{rankings.learner}, the mean of {RANKING_FITS} fits without shadows. Impurity is what "
        "a column's splits gain, and favours columns with many values. Permutation is the error "
        "added on unseen rows when it is shuffled. SHAP is how far it moves a prediction."
        + " ★ marks the useful columns."
        * (truth is not None),
    )
    study_chart(study, rankings, "The top columns by impurity, permutation and SHAP")
