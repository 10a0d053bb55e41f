"""The history of runs, and what differs between some of them."""

from collections.abc import Hashable, Sequence
from functools import partial

import streamlit as st

from boruta_lab.analysis.differences import changed_verdicts, differing_settings
from boruta_lab.analysis.history import LONGEST_NAME, MOST_RUNS, Run, settings_shown
from boruta_lab.data.names import counted
from boruta_lab.plots.marks import MARK_NAMED
from boruta_lab.selection.phrases import describe
from boruta_lab.selection.verdicts import SPELLING
from pages.parts.shared import text
from pages.parts.shared.bound import attempt, bound, show_refusal
from pages.parts.shared.plain_table import plain_table
from pages.parts.shared.workspace import current_workspace

_RECENT = 6
_MOST_COMPARED = 8
_MOST_CHANGES = 500


def history_panel() -> None:
    workspace = current_workspace()
    shown, history = workspace.result(), workspace.history
    on_screen = shown and history.find((workspace.origin.key, settings_shown(shown)))
    newest_first = history.runs[::-1]
    if not newest_first:
        text.notice("Every finished run appears here. Change a setting to add one.")
        return
    listed = [r for at, r in enumerate(newest_first) if at < _RECENT or r.pinned or r is on_screen]
    with st.container(gap="xsmall", key="history"):
        with st.container(horizontal=True, vertical_alignment="center"):
            dropped = f" {history.dropped:,} made room for newer ones." * bool(history.dropped)
            text.heading(
                "Runs",
                f"Up to {MOST_RUNS} are kept. A pinned run always stays.{dropped}",
            )
            if len(listed) < len(newest_first) and st.toggle("Show all", key="all_runs"):
                listed = list(newest_first)
        show_refusal("pin", "restore")
        for run in listed:
            _run_row(run, run is on_screen)
    _comparison(history.runs)


def _run_row(run: Run, is_on_screen: bool) -> None:
    # Callbacks find their run by its number: the session must not keep a run's table alive.
    number = run.number
    key = f"run_{number}{'_shown' * is_on_screen}"
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=key):
        st.text_input(
            f"Name of run {number}",
            run.name,
            max_chars=LONGEST_NAME,
            placeholder="Name it",
            label_visibility="collapsed",
            width=150,
            **bound(f"run_name_{number}", run.name, partial(_act, "rename", number)),
        )
        st.html(_summary(run))
        st.button(
            "Pinned" if run.pinned else "Pin",
            key=f"pin_{number}",
            icon=":material/keep:",
            type="primary" if run.pinned else "secondary",
            width=90,
            on_click=attempt,
            args=("pin", partial(_act, "pin", number, not run.pinned)),
        )
        st.button(
            "Shown" if is_on_screen else "Restore",
            key=f"restore_{number}",
            disabled=is_on_screen and run.settings == current_workspace().settings,
            width=76,
            on_click=attempt,
            args=("restore", partial(_act, "restore", number)),
        )
        st.button(
            "Delete",
            key=f"delete_{number}",
            disabled=run.pinned,
            on_click=_act,
            args=("delete", number),
        )


def _act(action: str, number: int, *more: object) -> None:
    workspace = current_workspace()
    for run in workspace.history.runs:
        if run.number == number:
            getattr(workspace if action == "restore" else workspace.history, action)(run, *more)


def _summary(run: Run) -> str:
    counts = " &ensp;".join(
        f'<span style="color: {MARK_NAMED[word].colour}">{MARK_NAMED[word].glyph}</span> '
        f"{(run.code == code).sum():,} {word}"
        for code, word in SPELLING.items()
    )
    dataset = run.origin.dataset
    table = f"{dataset.name} → {dataset.roles.target}, {counted(len(run.code), 'column')}"
    stopped = f" · stopped after {counted(len(run.evidence), 'round')}" * run.stopped
    return (
        f'<p class="plain"><b>Run {run.number}</b> &nbsp;{counts}{stopped}</p>'
        f'<p class="plain quiet">{text.escape(f"{describe(run.settings)} · {table}")}</p>'
    )


def _comparison(runs: Sequence[Run]) -> None:
    by_number = {run.number: run for run in runs}
    table = current_workspace().origin.file_key
    here = sorted((r for r in runs if r.origin.file_key == table), key=lambda run: run.pinned)
    usual = sorted({run.number for run in here if run.pinned} | {run.number for run in here[-2:]})
    occasion = table, tuple(run.number for run in runs if run.pinned)
    # A choice by hand holds until the pins or the table change.
    by_hand = current_workspace().slot("compared runs", dict[Hashable, list[int]], lasting=True)
    wanted = by_hand.get(occasion, usual[-_MOST_COMPARED:])
    numbers = [number for number in wanted if number in by_number]

    def store(titles: list[str]) -> None:
        by_hand.clear()
        by_hand[occasion] = [number_of[title] for title in titles]

    number_of = {run.title: run.number for run in runs}
    titles = [by_number[number].title for number in numbers]
    st.multiselect(
        "**Runs to compare**",
        list(number_of),
        titles,
        max_selections=_MOST_COMPARED,
        help="This table's pinned runs, or else its newest, until you choose others.",
        **bound("compared", titles, store),
    )
    if len(numbers) < 2:
        text.caption("A comparison takes two runs or more.")
        return
    _differences([by_number[number] for number in numbers])


def _differences(runs: Sequence[Run]) -> None:
    settings, changes = differing_settings(runs), changed_verdicts(runs)
    left, right = st.columns(2) if len(runs) < 4 else (st.container(), st.container())
    with left.container(gap="xsmall", key="differing_settings"):
        text.heading("Settings that differ")
        plain_table(settings, "Setting")
    with right.container(gap="xsmall", key="changed_verdicts"):
        more = f"The first {_MOST_CHANGES} are listed." * (len(changes) > _MOST_CHANGES)
        text.heading(f"{counted(len(changes), 'column')} changed verdict", more)
        plain_table(changes.head(_MOST_CHANGES), "Column", marked=True)
