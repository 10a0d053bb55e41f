"""Choosing the table and its target."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from boruta_lab.dashboard.workspace import Workspace
from boruta_lab.data.examples import EXAMPLES, GENERATOR, RECIPE_LIMITS
from boruta_lab.data.names import counted, quoted
from pages.parts.shared import text
from pages.parts.shared.bound import bound, show_refusal
from pages.parts.shared.upload import take_upload, waiting_upload
from pages.parts.shared.uploader import uploader
from pages.parts.shared.workspace import current_workspace

_MOST_TARGETS_LISTED = 400
_RECIPE_LABELS = {
    "rows": "Rows",
    "informative": "Informative columns",
    "redundant": "Redundant columns",
    "noise": "Noise columns",
    "label_noise": "Label noise",
    "seed": "Table seed",
}


def table_picker() -> None:
    """A row with the table, an upload button, the target and the table's shape."""
    workspace = current_workspace()
    with st.container(key="table_picker", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            _table(workspace)
            uploader(
                "upload", "Upload your table", take_upload, label_visibility="collapsed", width=84
            )
            _target(workspace)
            text.caption(_about(workspace))
        if workspace.example == GENERATOR:
            _recipe(workspace)
        waiting_upload()
        show_refusal("table", "upload", "target", *(f"recipe_{name}" for name in _RECIPE_LABELS))


def _table(workspace: Workspace) -> None:
    keys = {example.title: key for key, example in EXAMPLES.items()}

    def store(title: str) -> None:
        workspace = current_workspace()
        if title in keys:
            workspace.open_example(keys[title])
        elif workspace.own_table:
            workspace.open(workspace.own_table)

    titles = [f"Yours: {workspace.own_table.name}", *keys] if workspace.own_table else list(keys)
    chosen = EXAMPLES[workspace.example].title if workspace.example else titles[0]
    st.selectbox("Table", titles, titles.index(chosen), width=220, **bound("table", chosen, store))


def _target(workspace: Workspace) -> None:
    columns, target = workspace.dataset.table.columns, workspace.dataset.roles.target
    too_many = len(columns) > _MOST_TARGETS_LISTED
    half = _MOST_TARGETS_LISTED // 2
    listed = [*columns[:half], *columns[-half:]] if too_many else columns.tolist()
    options = list(dict.fromkeys([*listed, target]))
    chosen = None if workspace.dataset.needs_target else target
    st.selectbox(
        "Target",
        options,
        None if chosen is None else options.index(chosen),
        placeholder="Choose one",
        help="The first and last columns are listed. Type any other's name." if too_many else None,
        accept_new_options=too_many,
        width=180,
        **bound("target", chosen, lambda name: current_workspace().choose_target(name)),
    )


def _about(workspace: Workspace) -> str:
    if workspace.dataset.error:
        return ""
    problem = workspace.dataset.problem
    task = problem.kind.summary
    shape = f"{counted(problem.n_rows, 'row')} × {counted(problem.n_columns, 'column')}, {task}."
    if problem.groups is not None:
        shape += f" {counted(int(problem.groups.max()) + 1, 'group')}."
    elif problem.order is not None:
        shape += " A series."
    reading = workspace.dataset.reading
    if len(reading.sheets) > 1:
        shape += f" Sheet {quoted(reading.used.sheet)}, one of {len(reading.sheets):,}."
    if workspace.example and workspace.dataset.roles == workspace.example_dataset.roles:
        return f"{shape} {EXAMPLES[workspace.example].about}"
    return shape


def _recipe(workspace: Workspace) -> None:
    def store(name: str, value: Any) -> None:
        workspace = current_workspace()
        workspace.open_example(GENERATOR, replace(workspace.recipe, **{name: value}))

    steps = {"rows": 100, "label_noise": 0.05}
    with st.container(horizontal=True, gap="xsmall"):
        for name, label in _RECIPE_LABELS.items():
            least, most = RECIPE_LIMITS[name]
            value = type(least)(getattr(workspace.recipe, name))
            binding = bound(f"recipe_{name}", value, partial(store, name))
            st.number_input(label, least, most, value, steps.get(name, 1), width=145, **binding)
