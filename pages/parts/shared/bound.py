"""Widgets whose value lives in the workspace, so that other code and a reload can set it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from boruta_lab.errors import InputError
from pages.parts.shared import text


def bound(name: str, value: Any, store: Callable[[Any], object]) -> dict[str, Any]:
    """The `key` and `on_change` for a widget that is also given `value` as its default.

    `store` gets what the user chose. If it raises InputError, `show_refusal(name)` tells why.
    """
    state = st.session_state
    key = f"{name}-{state.setdefault(f'{name}#', 0)}"
    if key in state and state[key] != value:
        # A new widget takes the old one's place. Were the old one set instead, a poll already on
        # its way would bring its former value back, as if the user had chosen that.
        state[f"{name}#"] += 1
        key = f"{name}-{state[f'{name}#']}"

    def changed() -> None:
        nonlocal value
        # Streamlit also calls this when a late poll reports a widget that has since left the page.
        if (chosen := state.get(key, value)) != value:
            value = chosen
            attempt(name, lambda: store(chosen))

    return {"key": key, "on_change": changed}


def attempt(name: str, action: Callable[[], object]) -> None:
    """For callbacks, which cannot draw in place."""
    try:
        action()
        st.session_state.pop(f"{name}!", None)
    except InputError as error:
        st.session_state[f"{name}!"] = str(error)


def show_refusal(*names: str) -> None:
    """Shown until the next rerun."""
    for name in names:
        if refusal := st.session_state.pop(f"{name}!", None):
            text.error(refusal)
