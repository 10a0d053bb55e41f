"""The settings sidebar."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from boruta_lab.dashboard.workspace import Workspace
from boruta_lab.learners.models import trees_per_round
from boruta_lab.selection.explanations import what_decides
from boruta_lab.selection.glossary import GISTS, METHOD_HELP, PRESET_HELP
from boruta_lab.selection.settings import METHODS, PRESETS, SETTINGS
from pages.parts.shared import text
from pages.parts.shared.bound import show_refusal
from pages.parts.shared.learner_controls import learner_controls
from pages.parts.shared.setting_controls import binding_for, number_box, setting_control, slider
from pages.parts.shared.workspace import current_workspace

_PLACED = (*GISTS, "method", "estimator", "importance", "n_estimators")
_NEXT = ("max_iter", "random_state")  # every other setting follows these


def settings_sidebar(without: Sequence[str] = ()) -> None:
    """`without` names main controls that the page sets itself."""
    workspace = current_workspace()
    with st.sidebar, st.container(key="settings", gap="xsmall"):
        if workspace.has_lesson_settings:
            st.button(
                "Back to my own settings", on_click=lambda: current_workspace().leave_lesson()
            )
        _method_control(workspace.settings.rule.method)
        for name in GISTS:
            is_idle = SETTINGS[name].is_guarded_only and workspace.settings.rule.drops_columns
            if name not in without and not is_idle:
                _main_control(workspace, name)
        show_refusal(*(f"setting_{name}" for name in SETTINGS))
        more = st.expander("More settings", key="more_settings", on_change="rerun")
        if more.open:
            with more:
                _further_controls(workspace)


def _method_control(method: str) -> None:
    with st.container(key="control_method", gap="xxsmall"):
        st.segmented_control(
            SETTINGS["method"].label,
            list(METHODS),
            default=method,
            required=True,
            format_func=METHODS.__getitem__,
            width="stretch",
            wrap=False,
            label_visibility="collapsed",
            **binding_for("method", method),
        )
        st.caption(METHOD_HELP[method])


def _main_control(workspace: Workspace, name: str) -> None:
    entry, value = SETTINGS[name], workspace.settings.parameters[name]
    automatic = value == "auto"  # only perc is left for the run to settle
    with st.container(key=f"control_{name}", gap=None):
        label = f"**{entry.label}**" + " · auto" * automatic
        slider(name, label, _chosen_perc(workspace) if automatic else value)
        if (in_vain := workspace.moved_in_vain) and in_vain[0] == name:
            text.notice(what_decides(in_vain[1], name))
        else:
            st.caption(GISTS[name])
        if name == "perc" and not automatic and not workspace.settings.rule.drops_columns:
            st.button("back to auto", type="tertiary", on_click=_perc_on_auto)


def _perc_on_auto() -> None:
    current_workspace().change(perc="auto")


def _chosen_perc(workspace: Workspace) -> float:
    shown = workspace.shown
    return shown.verdicts.perc if shown and shown.settings.rule.perc == "auto" else 100.0


def _further_controls(workspace: Workspace) -> None:
    settings, dataset = workspace.settings, workspace.dataset
    problem = None if dataset.error else dataset.problem

    def offer(name: str) -> None:
        entry = SETTINGS[name]
        fits = entry.offered(settings.parameters, len(problem.classes) if problem else 0)
        if fits and not (entry.is_guarded_only and settings.rule.drops_columns):
            setting_control(name)

    _presets()
    learner_controls()
    n_rows = round(problem.n_rows * settings.forest.sample_frac) if problem else 0
    trees = trees_per_round(settings.forest, problem.n_columns, n_rows) if problem else "auto"
    number_box("n_estimators", trees)
    for name in dict.fromkeys([*_NEXT, *SETTINGS]):
        if name not in _PLACED:
            offer(name)


def _presets() -> None:
    def apply(parameters: Mapping[str, Any]) -> None:
        current_workspace().set_parameters(parameters)

    with st.container(horizontal=True, gap="xxsmall", key="presets"):
        for name, parameters in PRESETS.items():
            st.button(name, help=PRESET_HELP[name], on_click=apply, args=(parameters,))
        st.button("Defaults", on_click=apply, args=({},))
