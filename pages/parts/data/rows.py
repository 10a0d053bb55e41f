"""Which rows are used, and how they hang together."""

from functools import partial

import pandas as pd
import streamlit as st

from boruta_lab.data.dataset import Dataset
from boruta_lab.data.features import has_kind
from boruta_lab.data.names import counted
from boruta_lab.data.profile import shown
from boruta_lab.errors import InputError
from boruta_lab.selection.prepare import prepare
from pages.parts.data.target import one_or_none
from pages.parts.shared import text
from pages.parts.shared.bound import bound, show_refusal
from pages.parts.shared.table_changes import set_roles
from pages.parts.shared.workspace import current_workspace

_MOST_LISTED = 400
_MOST_REPEATS_LISTED = 5000
_ROWS = {"auto": "Find groups or a series", "independent": "Independent"}


def run_notes(dataset: Dataset) -> tuple[str, ...]:
    """What a run under the current settings does to the rows and the target."""
    if dataset.error:
        return ()
    workspace = current_workspace()
    forest = workspace.settings.forest
    try:
        return workspace.slot(("run notes", forest), lambda: prepare(dataset.problem, forest).notes)
    except InputError as error:
        return (f"A run with these settings would fail. {error}",)


def row_controls(dataset: Dataset) -> None:
    _structure(dataset)
    _window(dataset)
    if has_kind(dataset.table, "M").any():
        parts = dataset.roles.date_parts
        st.toggle(
            "Add each date's month, weekday and hour as features",
            parts,
            **bound("date_parts", parts, lambda on: set_roles(date_parts=on)),
        )
    show_refusal("rows", "window", "window_From", "window_To", "date_parts")
    if not dataset.error and current_workspace().settings.forest.merge_duplicates:
        _repeats(current_workspace().slot("repeated rows", dataset.repeated_rows))


def _structure(dataset: Dataset) -> None:
    def store(rows: str) -> None:
        current_workspace().open(current_workspace().dataset.with_rows(rows))

    rows = dataset.roles.rows
    st.radio(
        "How the rows hang together",
        list(_ROWS),
        list(_ROWS).index(rows),
        format_func=_ROWS.__getitem__,
        horizontal=True,
        help="Rows from one subject, or close in time, share their luck. Shadows must share it "
        "too, or noise is confirmed. A group or time order that you set is used either way.",
        **bound("rows", rows, store),
    )
    if not dataset.error and dataset.problem.groups is None and dataset.problem.order is None:
        found = "None was found" if rows == "auto" else "Nothing was looked for"
        text.caption(f"{found}: each row counts on its own.")


def _window(dataset: Dataset) -> None:
    table = dataset.table
    dates, numbers = (table.columns[has_kind(table, kinds)].tolist() for kinds in ("M", "iuf"))
    name, first, last = dataset.roles.window or (None, "", "")
    one_or_none(
        "Keep the rows in a window of",
        "window",
        [*dates, *numbers[:_MOST_LISTED]],
        name,
        lambda column: set_roles(window=column and (column, "", "")),
        "A column of dates or numbers. Both ends of the window are included.",
    )
    if name:
        _window_ends(table[name], first, last)


def _window_ends(column: pd.Series, first: str, last: str) -> None:
    def store(label: str, end: str) -> None:
        ends = {"From": first, "To": last, label: end.strip()}
        set_roles(window=(column.name, ends["From"], ends["To"]))

    with st.container(horizontal=True, gap="xsmall"):
        for label, end, extreme in ("From", first, column.min()), ("To", last, column.max()):
            binding = bound(f"window_{label}", end, partial(store, label))
            st.text_input(label, end, placeholder=shown(extreme), **binding)


def _repeats(repeats: pd.DataFrame) -> None:
    if len(repeats):
        more = f" The first {_MOST_REPEATS_LISTED:,}." * (len(repeats) > _MOST_REPEATS_LISTED)
        text.heading(
            f"{counted(len(repeats), 'repeated row')}, which a run leaves out",
            f"Rows are counted from 1, below the header.{more}",
        )
        st.dataframe(repeats.head(_MOST_REPEATS_LISTED), hide_index=True, height=170, row_height=28)
