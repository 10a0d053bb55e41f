"""Going back through a finished run's rounds."""

import time
from dataclasses import dataclass

import streamlit as st

from boruta_lab.analysis.result import Result
from pages.parts.shared.bound import bound
from pages.parts.shared.workspace import current_workspace

_SECONDS_A_ROUND = 0.35
_LONGEST_PLAY = 20.0


@dataclass
class Replay:
    run: object = None  # the rounds that `position` is in
    position: int | None = None  # None: the last round
    playing_since: tuple[float, int] | None = None  # the time, and the round then


def _replay() -> Replay:
    return current_workspace().slot(Replay, Replay)


def is_playing() -> bool:
    return _replay().playing_since is not None


def replayed(result: Result) -> Result:
    """The result as it stood at the chosen round. Other forests start at their last round."""
    replay, n_rounds = _replay(), len(result.evidence)
    run = result.settings.evidence_key, n_rounds
    if replay.run != run:
        replay.run, replay.position, replay.playing_since = run, None, None
    if replay.playing_since:
        then, start = replay.playing_since
        pace = min(_SECONDS_A_ROUND, _LONGEST_PLAY / n_rounds)
        replay.position = start + int((time.monotonic() - then) / pace)
        if replay.position >= n_rounds:
            replay.position = replay.playing_since = None
    return result.after(replay.position or n_rounds)


def replay_controls(n_rounds: int) -> None:
    def move(position: int) -> None:
        _replay().position, _replay().playing_since = position, None

    def play_or_pause() -> None:
        replay = _replay()
        start = (replay.position or 0) % n_rounds or 1
        replay.playing_since = None if is_playing() else (time.monotonic(), start)

    if n_rounds < 2:
        return
    label, icon = ("Pause", "pause") if is_playing() else ("Replay", "replay")
    st.button(label, icon=f":material/{icon}:", key="replay", on_click=play_or_pause, width=92)
    position = _replay().position or n_rounds
    st.slider(
        "Round",
        1,
        n_rounds,
        position,
        format="round %d",
        label_visibility="collapsed",
        **bound("round", position, move),
    )
