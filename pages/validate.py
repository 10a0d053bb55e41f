"""Validate: four questions to ask of a selection, and one mistake to avoid."""

import streamlit as st

from pages.parts.shared.bound import bound
from pages.parts.shared.settings import settings_sidebar
from pages.parts.shared.table_picker import table_picker
from pages.parts.shared.workspace import current_problem
from pages.parts.validate.plan import plan, store_in_plan
from pages.parts.validate.redundancy import redundancy_part
from pages.parts.validate.repeats import luck_part, stability_part
from pages.parts.validate.scores import cross_validation_part, leak_part

QUESTIONS = {
    "Does the selection help?": cross_validation_part,
    "Is it stable?": stability_part,
    "What would luck give?": luck_part,
    "What is redundant?": redundancy_part,
    "A mistake to avoid": leak_part,
}

table_picker()
settings_sidebar()
current_problem()
asked = plan().question or next(iter(QUESTIONS))
st.segmented_control(
    "Question",
    list(QUESTIONS),
    default=asked,
    required=True,
    label_visibility="collapsed",
    **bound("question", asked, store_in_plan("question")),
)
# One container for each, so that no question shows the fading charts of another.
with st.container(key=f"question_{list(QUESTIONS).index(asked)}", gap="xsmall"):
    QUESTIONS[asked]()
