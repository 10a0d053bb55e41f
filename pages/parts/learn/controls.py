"""A step's own controls. Their values live in the visitor's Attempt."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from boruta_lab.dashboard.lessons.course import Attempt
from boruta_lab.dashboard.lessons.step import Control
from pages.parts.learn.navigation import course
from pages.parts.shared import text
from pages.parts.shared.bound import bound

_MANY_ROUNDS = 20


def step_controls(attempt: Attempt) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="learn_controls"):
        if attempt.guess is None and attempt.step.question.right is not None:
            text.caption("← Make your prediction first. Then try it out here.")
            return
        for control in attempt.controls:
            _DRAW[control.kind](attempt, control)


def _key(control: Control) -> str:
    return f"learn_{course().number}_{control.name}"


def _binding(attempt: Attempt, control: Control) -> dict[str, Any]:
    store = partial(attempt.values.__setitem__, control.name)
    return bound(_key(control), attempt.values[control.name], store)


def _slider(attempt: Attempt, control: Control) -> None:
    st.select_slider(
        f"**{control.label}**",
        control.options,
        attempt.values[control.name],
        format_func="{:g}".format,
        help=control.help,
        **_binding(attempt, control),
    )


def _choice(attempt: Attempt, control: Control) -> None:
    st.segmented_control(
        f"**{control.label}**",
        control.options,
        default=attempt.values[control.name],
        required=True,
        help=control.help,
        **_binding(attempt, control),
    )


def _again(attempt: Attempt, control: Control) -> None:
    st.button(
        control.label,
        icon=":material/casino:",
        type="primary",
        key=_key(control),
        on_click=attempt.advance,
        args=(control,),
    )


def _player(attempt: Attempt, control: Control) -> None:
    def play_or_pause() -> None:
        if attempt.playing:
            attempt.pause()
        else:
            attempt.play(control, time.monotonic())

    ended = attempt.values[control.name] == control.options[-1]
    label, icon = ("Pause", "pause") if attempt.playing else ("Play", "play_arrow")
    st.button(
        "Play again" if ended else label,
        icon=f":material/{icon}:",
        type="primary",
        key="learn_play",
        on_click=play_or_pause,
    )
    for name, by in (("Step", 1), (f"{_MANY_ROUNDS} more", _MANY_ROUNDS)):
        st.button(name, disabled=ended, on_click=attempt.advance, args=(control, by))


_DRAW: dict[str, Callable[[Attempt, Control], None]] = {
    "slider": _slider,
    "choice": _choice,
    "again": _again,
    "player": _player,
}
