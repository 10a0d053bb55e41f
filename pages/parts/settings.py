"""The settings sidebar. Its state is the workspace's flat parameters."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from boruta_lab.glossary import CONTROL_HELP, METHOD_HELP, PRESET_HELP
from boruta_lab.learners.models import trees_per_round
from boruta_lab.selection.settings import DEFAULTS, MAX_ROUNDS, MAX_TREES, PRESETS
from boruta_lab.workspace.state import Workspace
from pages.parts.bound import bound, show_refusal
from pages.parts.compare_learner_controls import learner_controls
from pages.parts.workspace import current_workspace

PERCS = (10, 25, 50, 60, 70, 75, 80, 85, 90, 92.5, 95, 96, 97, 98, 99, 99.5, 99.75, 100)
ALPHAS = (0.0001, 0.001, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4)
DEPTHS = (*range(1, 13), 15, 20, 30, None)
FRACTIONS = (0.01, 0.02, *(step / 20 for step in range(1, 21)))
SHADOW_SHARES = (0.05, 0.1, 0.25, 0.5, 1.0)
GUARD_RATES = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, None)

_METHODS = {"guarded": "Guarded", "borutapy": "BorutaPy", "r": "R"}
_CORRECTIONS = {
    "none": "None",
    "bonferroni": "Bonferroni",
    "bh": "Benjamini–Hochberg",
    "two_step": "Two-step",
}
_LARGEST_SEED = 2**32 - 1


def settings_sidebar(without: Sequence[str] = ()) -> None:
    """`without` names main controls that the page sets itself."""
    workspace = current_workspace()
    with st.sidebar, st.container(key="settings", gap="xsmall"):
        _main_controls(workspace, without)
        show_refusal(*(f"setting_{name}" for name in DEFAULTS))
        more = st.expander("More settings", key="more_settings", on_change="rerun")
        if more.open:
            with more:
                _further_controls(workspace)


def _main_controls(workspace: Workspace, without: Sequence[str]) -> None:
    settings = workspace.settings
    automatic = settings.rule.perc == "auto"
    controls: dict[str, tuple[str, Sequence[Any], Any]] = {
        "perc": ("**perc** · auto" if automatic else "**perc**", PERCS, _perc_in_force(workspace)),
        "alpha": ("**alpha**", ALPHAS, settings.rule.alpha),
        "max_depth": ("**max_depth**", DEPTHS, settings.forest.max_depth),
        "sample_frac": ("**sample fraction**", FRACTIONS, settings.forest.sample_frac),
    }
    for name, (label, options, value) in controls.items():
        if name in without:
            continue
        with st.container(key=f"control_{name}", gap=None):
            _slider(name, label, options, value, "no limit")
            st.caption(CONTROL_HELP[name])
            if name == "perc" and not automatic and not settings.rule.drops_columns:
                st.button("back to auto", type="tertiary", on_click=_store("perc"), args=("auto",))


def _perc_in_force(workspace: Workspace) -> float:
    if workspace.settings.rule.perc != "auto":
        return workspace.settings.rule.perc
    shown = workspace.shown
    return shown.verdicts.perc if shown and shown.settings.rule.perc == "auto" else 100.0


def _further_controls(workspace: Workspace) -> None:
    settings, dataset = workspace.settings, workspace.dataset
    problem = None if dataset.error else dataset.problem
    _presets()
    method = settings.rule.method
    st.segmented_control(
        "Method",
        list(_METHODS),
        default=method,
        required=True,
        format_func=_METHODS.__getitem__,
        width="stretch",
        wrap=False,
        **_bind("method", method),
    )
    st.caption(METHOD_HELP[method])
    if not settings.rule.drops_columns:
        _slider("fdr", "Luck guard", GUARD_RATES, settings.rule.fdr, "off", CONTROL_HELP["fdr"])
    learner_controls()
    trees = f"auto ({trees_per_round(settings.forest, problem.n_columns)})" if problem else "auto"
    _count("n_estimators", "Trees", MAX_TREES, trees)
    _count("max_iter", "Rounds", MAX_ROUNDS, f"auto ({settings.max_iter})")
    seed = settings.forest.random_state
    st.number_input(
        "Seed",
        0,
        max(seed, _LARGEST_SEED),
        seed,
        help=CONTROL_HELP["random_state"],
        **_bind("random_state", seed),
    )
    _choice("correction", "Correction", _CORRECTIONS, settings.rule.correction)
    _switch("rough_fix", "Rough fix", settings.rule.rough_fix)
    if problem and problem.task == "classification":
        weighted = settings.forest.class_weight is not None
        _switch("class_weight", "Balanced class weights", weighted, on="balanced", off=None)
        if len(problem.classes) == 2 and not weighted:
            _switch("balance_rare", "Lift a rare class", settings.forest.balance_rare)
    elif problem:
        ranking = {"auto": "If heavy-tailed", True: "Always", False: "Never"}
        _choice("rank_target", "Rank the target", ranking, settings.forest.rank_target)
    _switch("merge_duplicates", "Merge duplicate rows", settings.forest.merge_duplicates)
    _switch("look_ahead", "Look ahead for pairs", settings.forest.look_ahead)
    if not settings.rule.drops_columns:
        _switch("centre", "Centre importances", settings.rule.centre)
    share = settings.forest.shadow_share
    _slider(
        "shadow_share", "Shadows per column", SHADOW_SHARES, share, tip=CONTROL_HELP["shadow_share"]
    )


def _presets() -> None:
    def apply(parameters: Mapping[str, Any]) -> None:
        current_workspace().set_parameters(parameters)

    with st.container(horizontal=True, gap="xxsmall", key="presets"):
        for name, parameters in PRESETS.items():
            st.button(name, help=PRESET_HELP[name], on_click=apply, args=(parameters,))
        st.button("Defaults", on_click=apply, args=({},))


def _store(name: str) -> Callable[[Any], None]:
    return lambda value: current_workspace().change(**{name: value})


def _bind(name: str, value: Any, meaning: Mapping[Any, Any] | None = None) -> dict[str, Any]:
    """`meaning` maps widget values to the parameter's, where they differ."""
    store = _store(name)
    return bound(f"setting_{name}", value, lambda new: store((meaning or {}).get(new, new)))


def _slider(
    name: str,
    label: str,
    options: Sequence[Any],
    value: Any,
    none: str = "",
    tip: str | None = None,
) -> None:
    # A link or a saved run may bring a value that lies between the stops.
    stops = sorted({*options, value} - {None})
    shown = none if value is None else value
    st.select_slider(
        label,
        [*stops, none] if None in options else stops,
        shown,
        format_func=lambda stop: stop if isinstance(stop, str) else f"{stop:g}",
        help=tip,
        **_bind(name, shown, {none: None}),
    )


def _choice(name: str, label: str, titles: Mapping[Any, str], value: Any) -> None:
    options = list(dict.fromkeys([*titles, value]))
    st.selectbox(
        label,
        options,
        options.index(value),
        format_func=lambda option: titles.get(option, str(option)),
        help=CONTROL_HELP[name],
        **_bind(name, value),
    )


def _count(name: str, label: str, most: int, placeholder: str) -> None:
    given = current_workspace().parameters[name]
    value = None if given == "auto" else int(given)
    binding = _bind(name, value, {None: "auto"})
    # Only a number box whose default is empty can be emptied again.
    st.session_state.setdefault(binding["key"], value)
    st.number_input(
        label, 1, most, None, 1, placeholder=placeholder, help=CONTROL_HELP[name], **binding
    )


def _switch(name: str, label: str, value: bool, on: Any = True, off: Any = False) -> None:
    st.toggle(label, value, help=CONTROL_HELP[name], **_bind(name, value, {True: on, False: off}))
