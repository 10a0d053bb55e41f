"""What if: other settings at a glance, earlier runs, and the analyst's last word."""

import streamlit as st

from pages.parts.shared import text
from pages.parts.shared.export.bar import export_bar
from pages.parts.shared.live import live
from pages.parts.shared.run_status import follow_settings, is_running, run_progress, run_question
from pages.parts.shared.settings import settings_sidebar
from pages.parts.shared.table_picker import table_picker
from pages.parts.shared.workspace import current_workspace, need_runs
from pages.parts.what_if.choices import choices_panel
from pages.parts.what_if.history import history_panel
from pages.parts.what_if.maps import depth_panel, rule_map_panel

PANELS = {
    "perc × alpha": rule_map_panel,
    "max_depth": depth_panel,
    "History": history_panel,
    "Final list": choices_panel,
}


def run_status() -> None:
    current_workspace().result()
    run_progress()
    run_question()


def panels() -> None:
    last_open = current_workspace().slot("what-if tab", dict[str, str], lasting=True)
    st.session_state.setdefault("what_if_tab", last_open.get("title", next(iter(PANELS))))
    tabs = st.tabs(list(PANELS), key="what_if_tab", on_change="rerun")
    for tab, (title, draw) in zip(tabs, PANELS.items(), strict=True):
        if tab.open:
            last_open["title"] = title
            with tab:
                if current_workspace().dataset.earlier and draw in (rule_map_panel, depth_panel):
                    text.caption("This needs today's reading. History has the saved runs.")
                else:
                    draw()


table_picker()
follow_settings()
settings_sidebar()
export_bar()
need_runs()
with st.container(key="what_if_run"):
    live(run_status, is_running)
panels()
