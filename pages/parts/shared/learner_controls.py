"""The choice of learner and importance. Only valid pairs are offered."""

import streamlit as st

from boruta_lab.learners.catalogue import LEARNERS, entry_for
from boruta_lab.selection.settings import SETTINGS
from pages.parts.shared.bound import bound
from pages.parts.shared.setting_controls import select_box
from pages.parts.shared.workspace import current_workspace


def learner_controls(place: str = "setting") -> None:
    """`place` keeps the widgets apart where a page shows them beside the sidebar's."""
    forest, entry = current_workspace().settings.forest, SETTINGS["estimator"]
    names = list(LEARNERS)
    st.selectbox(
        entry.label,
        names,
        names.index(forest.estimator),
        format_func=lambda name: LEARNERS[name].title,
        help=entry.help,
        **bound(f"{place}_estimator", forest.estimator, _choose_learner),
    )
    # One widget per learner, since they have different titles for one value.
    key = f"{place}_importance_{forest.estimator}"
    select_box("importance", entry_for(forest.estimator).importances, forest.importance, key)


def _choose_learner(name: str) -> None:
    workspace = current_workspace()
    chosen = workspace.parameters["importance"]
    kept = chosen if chosen in LEARNERS[name].importances else "auto"
    workspace.change(estimator=name, importance=kept)
