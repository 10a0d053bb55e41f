"""Shortlist: which few columns to keep, which way each pushes, and what is lost."""

import streamlit as st

from boruta_lab.dashboard.carrying import carried
from pages.parts.shared.export.bar import export_bar
from pages.parts.shared.hints import table_hints
from pages.parts.shared.run_status import follow_settings, run_status
from pages.parts.shared.settings import settings_sidebar
from pages.parts.shared.table_picker import table_picker
from pages.parts.shared.views import open_view
from pages.parts.shared.workspace import current_workspace, need_runs
from pages.parts.shortlist.alike import alike_view
from pages.parts.shortlist.effects import effects_view
from pages.parts.shortlist.final_list import list_view
from pages.parts.shortlist.last_file import last_file_view

table_picker()
follow_settings()
settings_sidebar()
export_bar()
need_runs()
table_hints()
run_status()
views = {"Final list": list_view}
if not current_workspace().dataset.earlier:
    views |= {"Effects": effects_view, "Alike columns": alike_view}
    if (precedent := carried(current_workspace()).precedent) and precedent.verdicts:
        views["Since the last file"] = last_file_view
with st.container(gap="xsmall"):
    open_view("shortlist", views)
