"""What deserves a second look, each with its cure. Explore and Data both show these."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from boruta_lab.data.hints import giveaway_hint, missing_code_hint
from pages.parts.shared import text
from pages.parts.shared.bound import attempt, show_refusal
from pages.parts.shared.table_changes import declare_missing, give_role
from pages.parts.shared.workspace import current_workspace

_MOST_CODES = 3


def table_hints() -> None:
    dataset = current_workspace().dataset
    offers: list[tuple[str, str, Callable[[], None]]] = [
        (missing_code_hint(code, names), f"Read {code} as missing", partial(declare_missing, code))
        for code, names in list(dataset.missing_codes.items())[:_MOST_CODES]
    ]
    if names := dataset.giveaways:
        label = "Leave it out" if len(names) == 1 else "Leave them out"
        offers.append((giveaway_hint(names), label, partial(give_role, names, "left out")))
    if (note := dataset.weight_note) and dataset.roles.weight:
        unweigh = partial(give_role, [dataset.roles.weight], "left out")
        offers.append((note, "Use no weights", unweigh))
    # Always drawn, so that nothing below moves to a new place and is mounted again.
    with st.container(gap="xsmall", key="hints"):
        for sentence, label, action in () if dataset.earlier else offers:
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                text.notice(sentence, "warning")
                st.button(label, on_click=attempt, args=("hint", action), width=190)
        show_refusal("hint")
