"""Finding one column among thousands."""

import streamlit as st

from boruta_lab.data.names import find_name
from pages.parts.shared.address import write_address
from pages.parts.shared.bound import bound
from pages.parts.shared.workspace import current_workspace

_MOST_LISTED = 300


def column_picker(first: list[int] | None = None) -> None:
    """Sets `workspace.picked`. In a wide table only `first` are listed; others can be typed.

    Follow it with `show_refusal("find")`.
    """
    workspace = current_workspace()
    names = workspace.dataset.feature_names

    def store(name: str | None) -> None:
        current_workspace().picked = None if name is None else names.index(find_name(name, names))

    too_many = len(names) > _MOST_LISTED
    listed = [names[column] for column in first] if too_many and first else names[:_MOST_LISTED]
    picked = None if workspace.picked is None else names[workspace.picked]
    binding = bound("find", picked, store)
    # Only a box whose default is empty can be emptied again.
    st.session_state.setdefault(binding["key"], picked)
    st.selectbox(
        "Find a column",
        list(dict.fromkeys([*listed, *([] if picked is None else [picked])])),
        None,
        placeholder="Find a column",
        accept_new_options=too_many,
        label_visibility="collapsed",
        width=180,
        **binding,
    )
    write_address("address_of_pick")
