"""The list of columns, with a role and a type to set for one or for many."""

from contextlib import suppress
from functools import partial

import pandas as pd
import streamlit as st

from boruta_lab.data.dataset import Dataset
from boruta_lab.data.names import counted
from boruta_lab.data.options import COLUMN_TYPES
from boruta_lab.data.profile import preview, profile
from boruta_lab.data.roles import ROLES, matching
from boruta_lab.errors import InputError
from pages.parts.shared import text
from pages.parts.shared.bound import attempt, bound, show_refusal
from pages.parts.shared.table_changes import give_role, give_type
from pages.parts.shared.workspace import current_workspace

_PAGE = 100
_PREVIEW_ROWS = 50
_ROW_PIXELS = 28
_CHANGES = {"Role": give_role, "Type": give_type}


def column_list(dataset: Dataset) -> list[str]:
    """Returns the columns in view."""
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        pattern = st.text_input(
            "Find columns",
            placeholder="part of a name, or gene_*",
            help="`*` stands for any text and `?` for one character.",
            key=f"find_columns_{dataset.name}",
            width=200,
        )
        found = _found(pattern.strip(), dataset)
        _set_for_all(found if pattern.strip() else [], dataset)
        names = _page_of(found, dataset)
    show_refusal("bulk_role", "bulk_type", "column_edit")
    if names:
        _editor(names, dataset)
    else:
        text.notice("No column has such a name.")
    return names


def first_rows(dataset: Dataset, names: list[str]) -> None:
    if names:
        rows = preview(dataset.table, names, _PREVIEW_ROWS)
        text.heading("Preview", f"The first {counted(len(rows), 'row')} of the columns above.")
        unnamed = isinstance(dataset.table.index, pd.RangeIndex)
        st.dataframe(rows, hide_index=unnamed, height=290, row_height=_ROW_PIXELS, placeholder="")


def _found(pattern: str, dataset: Dataset) -> list[str]:
    with suppress(InputError):
        wild = pattern if {"*", "?"} & set(pattern) else f"*{pattern}*"
        return matching(wild if pattern else "**", dataset.table.columns)
    return []


def _set_for_all(found: list[str], dataset: Dataset) -> None:
    names = [name for name in found if name != dataset.roles.target]
    choices = {"Role": ROLES, "Type": (*COLUMN_TYPES, "as guessed")}
    for what in choices if dataset.source is not None else ["Role"]:
        st.selectbox(
            f"{what} for all found",
            choices[what],
            None,
            placeholder=f"Set for {counted(len(names), 'column')}" if names else "Find some first",
            disabled=not names,
            width=175,
            **bound(f"bulk_{what.lower()}", None, partial(_CHANGES[what], names)),
        )


def _page_of(found: list[str], dataset: Dataset) -> list[str]:
    if len(found) <= _PAGE:
        return found
    start = st.selectbox(
        f"Of {len(found):,} columns",
        range(0, len(found), _PAGE),
        format_func=lambda start: f"{start + 1:,} to {min(start + _PAGE, len(found)):,}",
        key=f"column_page_{dataset.name}_{len(found)}",
        width=150,
    )
    return found[start : start + _PAGE]


def _facts(names: list[str], dataset: Dataset) -> pd.DataFrame:
    roles, reasons = dataset.roles_in_force, dict(dataset.roles.left_out)
    features = () if dataset.error else dataset.problem.names
    reasons |= {name: "also a feature" for name in dataset.roles.order if name in features}
    found = None if dataset.error else dataset.problem.structure
    if found and found.column:
        reasons[found.column] = (
            "orders the rows" if found.kind in ("series", "runs") else "marks the groups"
        )
    reasons |= dict.fromkeys(dataset.giveaways, "a giveaway?")
    profiles = [profile(dataset.table[name]) for name in names]
    return pd.DataFrame(
        {
            "Column": names,
            "Role": [roles.get(name, "feature") for name in names],
            "Why": [reasons.get(name, "") for name in names],
            "Type": [each.type for each in profiles],
            "Missing": [100 * each.missing for each in profiles],
            "Distinct": [each.distinct for each in profiles],
            "Spread": [each.bars for each in profiles],
            "Values": [each.values for each in profiles],
        }
    )


def _editor(names: list[str], dataset: Dataset) -> None:
    facts = current_workspace().slot(("columns", *names), lambda: _facts(names, dataset))
    key = _editor_key(facts)

    def apply() -> None:
        for row, what, value in _edits(key):
            if value != facts[what][row]:
                _CHANGES[what]([names[row]], value)

    columns = st.column_config
    st.data_editor(
        facts,
        hide_index=True,
        height=min(13, len(names)) * _ROW_PIXELS + 36,
        row_height=_ROW_PIXELS,
        disabled=[
            c for c in facts.columns if c != "Role" and (c != "Type" or dataset.source is None)
        ],
        column_config={
            "Column": columns.TextColumn(width=150),
            "Role": columns.SelectboxColumn(options=ROLES, required=True, width=85),
            "Why": columns.TextColumn(width=95) if facts["Why"].any() else None,
            "Type": columns.SelectboxColumn(
                options=list(dict.fromkeys([*COLUMN_TYPES, *facts["Type"]])),
                required=True,
                width=85,
            ),
            "Missing": columns.NumberColumn(format="%.1f%%", width=65),
            "Distinct": columns.NumberColumn(format="localized", width=65),
            "Spread": columns.BarChartColumn(width=95, y_min=0),
            "Values": columns.TextColumn(width=160),
        },
        key=key,
        on_change=attempt,
        args=("column_edit", apply),
    )


def _editor_key(facts: pd.DataFrame) -> str:
    """The editor keeps its place while its edits hold, and starts afresh when one does not."""
    state = st.session_state
    stem = f"column_editor_{hash(tuple(facts['Column']))}"
    key = f"{stem}_{state.setdefault('column_editors', 0)}"
    if any(value != facts[what][row] for row, what, value in _edits(key)):
        state["column_editors"] += 1
    return f"{stem}_{state['column_editors']}"


def _edits(key: str) -> list[tuple[int, str, str]]:
    rows = st.session_state[key]["edited_rows"] if key in st.session_state else {}
    return [(int(row), what, value) for row, cells in rows.items() for what, value in cells.items()]
