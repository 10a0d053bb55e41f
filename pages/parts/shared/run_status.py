"""Where the main run stands: its progress, the question before a long one, and its label."""

import streamlit as st

from boruta_lab.analysis.history import settings_shown
from boruta_lab.analysis.result import Result
from boruta_lab.data.names import counted
from boruta_lab.selection.phrases import describe, duration
from boruta_lab.selection.settings import MAX_ROUNDS
from pages.parts.shared import text
from pages.parts.shared.live import live, show_progress
from pages.parts.shared.workspace import current_workspace

MORE_ROUNDS = 20
_PATIENCE = 0.3  # seconds; a run that ends within them is drawn once, finished
_PATIENCE_FOR_TINY_RUNS = 1.5


def follow_settings() -> Result | None:
    """Call it before the sidebar, which shows the perc that the result uses."""
    workspace = current_workspace()
    if workspace.dataset.error:
        return None
    workspace.result()
    if job := workspace.runs.job:
        # On a busy server, drawing the progress of a tiny run would cost more than the run.
        patience = _PATIENCE_FOR_TINY_RUNS if job.estimate < _PATIENCE else _PATIENCE
        job.wait(max(0, patience - job.seconds))
    return workspace.result()


def is_running() -> bool:
    workspace = current_workspace()
    return not workspace.dataset.error and workspace.runs.running


def poll_seconds() -> float:
    """Drawing takes processor time from the run, so a long one is drawn less often."""
    workspace = current_workspace()
    if workspace.dataset.error:
        return 2.0
    runs = workspace.runs
    waits = runs.asking or ((job := runs.job) and job.place_in_queue)
    return 2.0 if waits or runs.estimate(workspace.settings) > 2 else 0.5


def run_status() -> None:
    """For a page that is drawn again once the run has ended."""

    def draw() -> None:
        current_workspace().result()
        run_progress()
        run_question()

    with st.container(key="run_status"):
        live(draw, is_running)


def run_progress() -> None:
    """Draws nothing unless a run is under way."""
    if is_running() and (job := (runs := current_workspace().runs).job):
        now = job.progress
        doing = f"Round {now.done:.0f} of {now.total:.0f}" if now else "Preparing the table"
        show_progress(job, doing, runs.stop, "run")


def run_question() -> None:
    """Draws nothing unless the wanted settings wait for the user, or their run failed."""
    workspace = current_workspace()
    if workspace.dataset.error:
        return
    runs = workspace.runs
    if runs.error:
        text.error(runs.error)
    if not runs.asking and (runs.running or runs.shown):
        return
    cost = duration(runs.estimate(workspace.settings))
    sentence = f"These settings need new forests: about {cost}."
    if runs.running:
        sentence += " The run under way goes on unless you replace it."
    if runs.shown:
        sentence += f" Still shown: {describe(settings_shown(runs.shown))}."
    with st.container(horizontal=True, vertical_alignment="center", key="run_question"):
        text.notice(sentence, "warning")
        label = "Run instead" if runs.running else "Run"
        st.button(label, type="primary", icon=":material/play_arrow:", on_click=_start)


def more_rounds_button(result: Result) -> None:
    """Draws nothing where more rounds could change nothing."""
    workspace = current_workspace()
    if result.settings != workspace.settings or workspace.dataset.error:
        return
    n_rounds = len(result.evidence)
    if not result.complete:
        st.button("Continue", icon=":material/play_arrow:", on_click=_start)
    elif n_rounds < MAX_ROUNDS and not result.verdicts.decided_in.all():
        total = min(MAX_ROUNDS, n_rounds + MORE_ROUNDS)
        st.button(f"{total - n_rounds} more rounds", on_click=_start, args=(total,))


def result_label(result: Result) -> str:
    rounds = f"{counted(len(result.evidence), 'round')} on {result.evidence.n_rows:,} rows"
    took = f" in {duration(result.seconds)}" * bool(result.seconds)
    ended = ", ended as its verdicts had settled" * result.ended_early
    return f"{describe(result.settings, ('max_iter',))} · {rounds}{took}{ended}"


def _start(rounds: int | None = None) -> None:
    workspace = current_workspace()
    if rounds:
        workspace.change(max_iter=rounds)
    workspace.runs.start(workspace.settings)
    st.rerun()
