"""Going back through a finished run's rounds."""

import streamlit as st

from pages.parts.shared.bound import bound
from pages.parts.shared.workspace import current_workspace


def replay_controls(n_rounds: int) -> None:
    if n_rounds < 2:
        return
    replay = current_workspace().replay
    label, icon = ("Pause", "pause") if replay.is_playing else ("Replay", "replay")
    st.button(
        label,
        icon=f":material/{icon}:",
        key="replay",
        on_click=lambda: current_workspace().replay.play_or_pause(n_rounds),
        width=92,
    )
    position = replay.position or n_rounds
    st.slider(
        "Round",
        1,
        n_rounds,
        position,
        format="round %d",
        label_visibility="collapsed",
        **bound("round", position, lambda new: current_workspace().replay.move(new)),
    )
