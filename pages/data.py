"""Data: how the table was read, what each column is for, and a control for every guess."""

import streamlit as st

from pages.parts.data.columns import column_list, first_rows
from pages.parts.data.join import target_file_controls
from pages.parts.data.rows import row_controls, run_notes
from pages.parts.data.target import task_controls
from pages.parts.shared import text
from pages.parts.shared.export.bar import export_bar
from pages.parts.shared.hints import table_hints
from pages.parts.shared.reading_controls import reading_controls
from pages.parts.shared.table_changes import set_options
from pages.parts.shared.table_picker import table_picker
from pages.parts.shared.workspace import current_workspace, show_obstacle

table_picker()
dataset = current_workspace().dataset
with st.container(gap="xsmall"):
    show_obstacle()
    if not dataset.error:
        text.lead(dataset.summary)
    table_hints()

columns, choices = st.columns([2, 1], gap="medium")
with columns, st.container(gap="xsmall"):
    text.heading("Columns", "Double-click a role or a type to change it.")
    first_rows(dataset, column_list(dataset))

with choices, st.container(gap="xsmall"):
    text.heading("What was done", dataset.reading.summary)
    with st.container():  # always there, or the tabs would move and forget which one is open
        text.notes((*dataset.notes, *run_notes(dataset)))
    target, rows, reading, second = st.tabs(["Task", "Rows", "Reading", "Target file"])
    with target:
        task_controls(dataset)
    with rows:
        row_controls(dataset)
    if dataset.source is None:
        for tab in (reading, second):
            with tab:
                text.caption("This is a built-in example. Upload a table to use these controls.")
    else:
        with reading:
            sheets = dataset.reading.sheets
            reading_controls("reading", dataset.options, dataset.reading, sheets, set_options)
        with second:
            target_file_controls(dataset)
    export_bar(in_sidebar=False)
