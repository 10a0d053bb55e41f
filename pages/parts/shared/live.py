"""Parts of a page that follow background work."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import streamlit as st

from boruta_lab.plots.study_figures import study_figures
from boruta_lab.runtime.job_queue import QUICK_SECONDS
from boruta_lab.runtime.jobs import Job
from boruta_lab.selection.phrases import duration
from boruta_lab.selection.warm_up import COMPILING, kernels_ready
from boruta_lab.studies.study import Study
from pages.parts.shared import text
from pages.parts.shared.chart import live_chart
from pages.parts.shared.workspace import current_workspace

S = TypeVar("S", bound=Study[Any])


def live(draw: Callable[[], None], running: Callable[[], bool], every: float = 0.5) -> None:
    """Draw now, and again and again while `running()`. Its widgets rerun only this part."""
    polling = running()

    @st.fragment(run_every=every if polling else None)
    def part() -> None:
        if running() != polling:
            st.rerun()
        draw()

    part()


def show_progress(job: Job[Any], doing: str, stop: Callable[[], None], key: str) -> None:
    left = job.seconds_left
    label = doing if left is None else f"{doing} · about {duration(left)} left"
    if left is None and job.estimate > max(QUICK_SECONDS, job.seconds):
        label = f"{doing} · roughly {duration(job.estimate)} in all"
    if job.awaited:
        label = f"Waiting for {text.code(job.awaited)}"
    if place := job.place_in_queue:
        label = f"The server is busy with other runs. This one is number {place} in the queue."
    with st.container(horizontal=True, vertical_alignment="center", key=f"{key}_progress"):
        st.progress(job.share_done, label if kernels_ready() else COMPILING)
        st.button("Stop", icon=":material/stop:", key=f"{key}_stop", on_click=stop)


def study_panel(
    wanted: S,
    draw: Callable[[S, Any], None],
    *,
    key: str = "",
    unasked: bool = True,
    patience: float = 0,
) -> None:
    """A start button with its estimate, then progress and Stop, above the result so far.

    `draw` gets the result with the study that it came from, which may be an earlier one than
    `wanted`. Work that ends within `patience` seconds is drawn once, whole.
    """
    workspace, key = current_workspace(), key or wanted.name
    if job := workspace.follow(wanted, key, unasked).job:
        job.wait(max(0, patience - job.seconds))

    def panel() -> None:
        runner = current_workspace().runner(key)
        study_status(wanted, key)
        if (result := runner.latest) is not None:
            draw(cast(S, runner.study), result)
        study_caption(wanted, key)

    live(panel, lambda: current_workspace().runner(key).running)


def study_chart(study: Study[Any], result: Any, about: str) -> None:
    """The study's figures, for one that has no choices on screen."""
    for name, figure in study_figures(study, result).items():
        view = current_workspace().table_version, hash(study)
        live_chart(figure, name, about=about, view=view)


def study_status(wanted: Study[Any], key: str = "") -> None:
    """Its progress, or its start button and what is shown meanwhile."""
    key = key or wanted.name
    with st.container(key=f"{key}_status", gap="xsmall"):
        _status(wanted, key)


def _status(wanted: Study[Any], key: str) -> None:
    def start() -> None:
        current_workspace().runner(key).start(wanted, seconds)

    runner = current_workspace().runner(key)
    seconds = current_workspace().seconds_for(wanted, key)
    job, current = runner.job, runner.answers(wanted)
    caption = runner.study.caption if runner.study else ""
    if job and runner.running:
        show_progress(job, f"{job.share_done:.0%} done", runner.stop, key)
    if job and job.error:
        text.error(job.error)
    if job is None or not current or job.stopped or job.error:
        action = "Continue" if job and job.stopped and current else wanted.action
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(
                f"{action} (about {duration(seconds)})",
                type="primary",
                icon=":material/play_arrow:",
                key=f"{key}_start",
                on_click=start,
            )
            if job and not current:
                text.notice(f"Shown with earlier choices: {caption}.", "warning")


def study_caption(wanted: Study[Any], key: str = "") -> None:
    """How the result on screen came about."""
    runner = current_workspace().runner(key or wanted.name)
    study, job = runner.study, runner.job
    if study and job and runner.answers(wanted) and not runner.running and not job.error:
        ending = "Stopped after" if job.stopped else "Finished in"
        with st.container(key=f"{key or wanted.name}_caption"):
            text.caption(f"{ending} {duration(job.seconds)} · {study.caption}")
