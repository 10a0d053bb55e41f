"""The final list and the confirmed columns left off it, each with a tick and a note."""

import math
from functools import partial
from typing import Any

import streamlit as st

from boruta_lab.analysis.decision import Decision
from boruta_lab.analysis.final_list import LONGEST_NOTE
from boruta_lab.dashboard.shortening import tick
from pages.parts.shared import text
from pages.parts.shared.bound import attempt, show_refusal
from pages.parts.shared.column_picker import column_picker
from pages.parts.shared.components import component
from pages.parts.shared.workspace import current_workspace

_PAGE_ROWS = 50
_KEY = "list_rows"
_SEEN = "list_edits_seen"


def list_rows(decision: Decision) -> None:
    analysis, picked = decision.analysis, current_workspace().picked
    columns = decision.listed
    if picked is not None and picked not in columns[:_PAGE_ROWS]:
        columns = list(dict.fromkeys([picked, *columns]))
    with st.container(horizontal=True, vertical_alignment="center"):
        text.caption("Tick a column in or out. Its verdict stays, and exports mark your choice.")
        pages = -(-len(columns) // _PAGE_ROWS)
        page = st.pagination(pages, key=f"list_page_{pages}") if pages > 1 else 1
        column_picker(analysis.verdicts.best_first[:300].tolist())
    show_refusal("find", _KEY)
    columns = columns[(page - 1) * _PAGE_ROWS : page * _PAGE_ROWS]
    rows = [
        {
            "column": column,
            "name": row["feature"],
            "keep": row["kept"],
            "note": row["note"],
            "forced": row["feature"] in analysis.forced,
            "cells": [row["direction"], _lost(row["lost_without"]), row["others"]],
        }
        for column, row in zip(columns, decision.table(columns).to_dict("records"), strict=True)
    ]
    head = ["Keep", "Column", "Which way it pushes", "Lost without it", "Stand-in or cover", "Note"]
    data = {"head": head, "rows": rows, "picked": picked, "longestNote": LONGEST_NOTE}
    data["seen"] = st.session_state.get(_SEEN, 0)
    component(_KEY)(key=_KEY, data=data, on_picked_change=_pick, on_edits_change=_edit)


def _lost(score: float) -> str:
    return "" if math.isnan(score) else f"{score:z.3f}"


def _pick() -> None:
    if (column := st.session_state[_KEY].get("picked")) is not None:
        current_workspace().pick(column)


def _edit() -> None:
    """The table sends all edits that it has not seen taken, so that no quick one is lost."""
    edits: list[dict[str, Any]] = st.session_state[_KEY].get("edits") or []
    for edit in edits:
        if edit["number"] > st.session_state.get(_SEEN, 0):
            st.session_state[_SEEN] = edit["number"]
            given = str(edit["name"]), bool(edit["keep"]), str(edit["note"])
            attempt(_KEY, partial(tick, current_workspace(), *given))
