"""Learn: Boruta in ten steps, each with one question, one picture and one thing to touch."""

import time

import streamlit as st

from boruta_lab.dashboard.lessons.course import SECONDS_A_ROUND, prepare_in_background
from boruta_lab.selection.warm_up import COMPILING, kernels_ready
from pages.parts.learn.controls import step_controls
from pages.parts.learn.navigation import course, follow_link, navigation, presenting
from pages.parts.learn.scene import answer, pictures, question, step_heading
from pages.parts.shared.components import WEB
from pages.parts.shared.export.bar import open_dialog
from pages.parts.shared.live import live


def draw_step() -> None:
    attempt = course().attempt
    attempt.tick(time.monotonic())
    step, answered = attempt.step, attempt.guess is not None
    words, picture = st.columns([8, 17], gap="medium")
    with words.container(key="learn_words"):
        step_heading(attempt)
        if answered:
            scene = attempt.scene()
            answer(attempt, scene)
        else:
            question(attempt)
    with picture.container(key="learn_picture", gap="xsmall"):
        step_controls(attempt)
        pictures(scene.panels if answered else (step.teaser(**attempt.values),))


follow_link()
st.html(WEB / "learn.css")
with st.container(key="presenter" if presenting() else "learn", gap="small"):
    navigation()
    if not kernels_ready():
        with st.spinner(COMPILING):
            course().attempt.scene()
    live(draw_step, lambda: course().attempt.playing, SECONDS_A_ROUND)
open_dialog()
prepare_in_background(course().number + 1)
