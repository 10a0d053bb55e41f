"""The verdicts: their counts, the picked column's rounds, and the table."""

import streamlit as st

from boruta_lab.arrays import Ints, Mask
from boruta_lab.dashboard.search import matching_columns
from boruta_lab.plots.marks import MARKS, mark_of
from boruta_lab.plots.style import AMBER, BLUE, GREY
from boruta_lab.selection.picks import score_picks
from boruta_lab.selection.table import direction, reason
from boruta_lab.selection.verdicts import SPELLING, SURPRISE, Verdicts
from pages.parts.shared import text
from pages.parts.shared.components import component
from pages.parts.shared.workspace import current_workspace

_PAGE_ROWS = 50
_MOST_ROUNDS_DRAWN = 400
# By (useful, confirmed).
_OUTCOMES = {
    (True, True): "✓ useful, found",
    (True, False): "✗ useful, missed",
    (False, True): "✗ noise, picked",
    (False, False): "✓ noise",
}


def verdict_counts(verdicts: Verdicts, truth: Mask | None = None) -> None:
    counts = verdicts.counts
    held_back = int((verdicts.held_back & verdicts.tentative).sum())
    tentative = f"tentative ({held_back:,} may be luck)" if held_back else "tentative"
    cells = [
        (f"{counts['confirmed']:,}", "confirmed", BLUE),
        (f"{counts['tentative']:,}", tentative, AMBER),
        (f"{counts['rejected']:,}", "rejected", GREY),
    ]
    if truth is not None:
        picks = score_picks(verdicts.confirmed, truth)
        if picks.useful:
            cells.append((f"{picks.found:,} of {picks.useful:,}", "★ useful found", ""))
        cells.append((f"{picks.false:,}", "noise picked", ""))
    text.tiles(*cells)


def picked_rounds(verdicts: Verdicts, column: int | None) -> None:
    """One square a round, filled for a hit."""
    if column is None:
        text.caption("Click a column in any chart or in the table to follow it round by round.")
        return
    mark = MARKS[mark_of(verdicts)[column]]
    played = int(verdicts.rounds_played[column])
    first = max(0, played - _MOST_ROUNDS_DRAWN)
    squares = "".join(
        f'<i class="{"hit" if hit else "miss"}" title="Round {number}: {"hit" if hit else "miss"}">'
        "</i>"
        for number, hit in enumerate(verdicts.hit[first:played, column].tolist(), first + 1)
    )
    st.html(
        f'<div class="picked" style="--mark: {mark.colour}"><p class="plain">'
        f"<b>{text.escape(verdicts.names[column])}</b> <span class=glyph>{mark.glyph}</span> "
        f"{SPELLING[verdicts.code[column]]}. {text.escape(reason(verdicts, column))}</p>"
        f'<div class="squares">{squares}<span class="quiet">'
        f"rounds {first + 1:,}–{played:,}, filled for a hit</span></div></div>"
    )


def verdict_list(
    verdicts: Verdicts, truth: Mask | None = None, page_rows: int = _PAGE_ROWS
) -> None:
    """Every column, a page at a time, so that only the rows in view cost anything."""
    with st.container(horizontal=True, vertical_alignment="center"):
        query = st.text_input(
            "Search the verdicts",
            placeholder="Search names",
            icon=":material/search:",
            key="verdict_search",
            label_visibility="collapsed",
            width=220,
        )
        wanted = st.segmented_control(
            "Verdict", list(SPELLING.values()), key="verdict_filter", label_visibility="collapsed"
        )
        columns = matching_columns(verdicts, query, wanted)
        text.caption(
            f"{len(columns):,} of {len(verdicts.names):,} columns. "
            "Rejected means not shown to beat luck, and not irrelevant."
        )
        pages = -(-len(columns) // page_rows)
        page = st.pagination(pages, key=f"verdict_page_{query}_{wanted}") if pages > 1 else 1
    _rows(verdicts, columns[(page - 1) * page_rows : page * page_rows], truth)


def _rows(verdicts: Verdicts, columns: Ints, truth: Mask | None) -> None:
    def picked() -> None:
        if (column := st.session_state["verdict_rows"].get("picked")) is not None:
            current_workspace().pick(column)

    marks, confirmed = mark_of(verdicts), verdicts.confirmed
    dataset = current_workspace().dataset
    directions = None if dataset.error else dataset.directions
    digits = 1 if verdicts.measure == SURPRISE else 4
    rows = [
        {
            "column": column,
            "colour": MARKS[marks[column]].colour,
            "glyph": MARKS[marks[column]].glyph,
            "cells": [
                verdicts.names[column],
                SPELLING[verdicts.code[column]],
                f"{verdicts.hits[column]} of {verdicts.rounds_played[column]}",
                f"{verdicts.importance[column]:z.{digits}f}",
                *([] if truth is None else [_OUTCOMES[truth[column], confirmed[column]]]),
                direction(verdicts, column, directions),
                reason(verdicts, column),
            ],
        }
        for column in columns.tolist()
    ]
    measure = verdicts.measure.split()[0].capitalize()
    head = ["Column", "Verdict", "Hits", measure, *([] if truth is None else ["Truth"])]
    head += ["Which way it pushes", "Why"]
    data = {"head": head, "rows": rows, "picked": current_workspace().picked}
    component("verdict_rows")(key="verdict_rows", data=data, on_picked_change=picked)
