"""Validate: three questions to ask of a selection."""

import streamlit as st

from pages.parts.shared.export.bar import export_bar
from pages.parts.shared.run_status import follow_settings, run_status
from pages.parts.shared.settings import settings_sidebar
from pages.parts.shared.table_picker import table_picker
from pages.parts.shared.views import open_view
from pages.parts.shared.workspace import current_problem, current_workspace
from pages.parts.validate.repeats import luck_part, stability_part
from pages.parts.validate.scores import cross_validation_part

QUESTIONS = {
    "Does the selection help?": cross_validation_part,
    "Is it stable?": stability_part,
    "What would luck give?": luck_part,
}

table_picker()
settings_sidebar()
export_bar()
current_problem()
if current_workspace().choices or current_workspace().cut.size:  # the final list needs the run
    follow_settings()
    run_status()
with st.container(gap="xsmall"):
    open_view("validate", QUESTIONS)
