"""What deserves a second look, each with its cure."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

import streamlit as st

from boruta_lab.dashboard.carrying import carried, start_afresh
from boruta_lab.data.hints import giveaway_hint, missing_code_hint, towering_hint
from pages.parts.shared import text
from pages.parts.shared.bound import attempt, show_refusal
from pages.parts.shared.table_changes import declare_missing, give_role
from pages.parts.shared.workspace import current_workspace

_MOST_CODES = 3
Hint = tuple[str, Mapping[str, Callable[[], object]]]  # a sentence, and its buttons


def table_hints() -> None:
    # Always drawn, so that nothing below moves to a new place and is mounted again.
    with st.container(gap="xsmall", key="hints"):
        is_readable = not current_workspace().dataset.earlier
        for sentence, actions in (*_carried_over(), *_of_table(), *_towering()) * is_readable:
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                text.notice(sentence, "warning")
                for label, action in actions.items():
                    st.button(label, on_click=attempt, args=("hint", action))
        show_refusal("hint")


def _carried_over() -> Iterator[Hint]:
    if sentences := carried(current_workspace()).sentences:
        actions = {
            "Start afresh": lambda: start_afresh(current_workspace()),
            "Fine": lambda: setattr(carried(current_workspace()), "sentences", ()),
        }
        yield " ".join(sentences), actions


def _of_table() -> Iterator[Hint]:
    dataset = current_workspace().dataset
    for code, names in list(dataset.missing_codes.items())[:_MOST_CODES]:
        yield (
            missing_code_hint(code, names),
            {f"Read {code} as missing": partial(declare_missing, code)},
        )
    if names := dataset.giveaways:
        label = "Leave it out" if len(names) == 1 else "Leave them out"
        yield giveaway_hint(names), {label: partial(give_role, names, "left out")}
    if (note := dataset.weight_note) and dataset.roles.weight:
        yield note, {"Use no weights": partial(give_role, [dataset.roles.weight], "left out")}


def _towering() -> Iterator[Hint]:
    workspace = current_workspace()
    dataset, shown = workspace.dataset, workspace.shown
    if workspace.example or not (shown and shown.complete) or (column := shown.towering) is None:
        return
    known = workspace.slot(("known before", workspace.origin.file_key), set[str], lasting=True)
    if (name := shown.verdicts.names[column]) not in {*known, *dataset.giveaways}:
        actions = {
            "Leave out and rerun": partial(give_role, [dataset.column_of(name)], "left out"),
            "It is known": partial(known.add, name),
        }
        yield towering_hint(name), actions
