"""What if: other settings at a glance, other methods, and earlier runs."""

import streamlit as st

from pages.parts.shared.export.bar import export_bar
from pages.parts.shared.run_status import follow_settings, run_status
from pages.parts.shared.settings import settings_sidebar
from pages.parts.shared.table_picker import table_picker
from pages.parts.shared.views import open_view
from pages.parts.shared.workspace import current_workspace, need_runs
from pages.parts.what_if.history import history_panel
from pages.parts.what_if.maps import depth_panel, rule_map_panel
from pages.parts.what_if.other_methods import methods_view
from pages.parts.what_if.rankings import rankings_view

VIEWS = {
    "perc × alpha": rule_map_panel,
    "max_depth": depth_panel,
    "Other methods": methods_view,
    "Other importances": rankings_view,
    "History": history_panel,
}

table_picker()
follow_settings()
settings_sidebar()
export_bar()
need_runs()
run_status()
with st.container(gap="xsmall"):
    # No forest can be grown on an earlier reading.
    open_view(
        "what_if", {"History": history_panel} if current_workspace().dataset.earlier else VIEWS
    )
