"""Compare: Boruta beside other methods, three importances side by side, and SHAP effects."""

import streamlit as st

from pages.parts.compare.choices import choices
from pages.parts.compare.effects import effects_view
from pages.parts.compare.methods import methods_view
from pages.parts.compare.rankings import rankings_view
from pages.parts.shared.bound import bound
from pages.parts.shared.learner_controls import learner_controls
from pages.parts.shared.settings import settings_sidebar
from pages.parts.shared.table_picker import table_picker

VIEWS = {"Methods": methods_view, "Rankings": rankings_view, "Effects": effects_view}

table_picker()
settings_sidebar()
with st.container(gap="xsmall"):
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.segmented_control(
            "View",
            list(VIEWS),
            default=choices().view,
            required=True,
            label_visibility="collapsed",
            **bound("compare_view", choices().view, lambda new: setattr(choices(), "view", new)),
        )
        learner_controls("compare")
    VIEWS[choices().view]()
