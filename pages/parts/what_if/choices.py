"""The final list, and forcing a column in or out of it."""

import streamlit as st

from boruta_lab.analysis.analysis import Analysis
from boruta_lab.analysis.choices import LONGEST_NOTE, Choice
from boruta_lab.data.names import counted
from boruta_lab.plots.style import BLUE
from boruta_lab.selection.table import reason
from boruta_lab.selection.verdicts import SPELLING
from pages.parts.shared import text
from pages.parts.shared.bound import show_refusal
from pages.parts.shared.column_picker import column_picker
from pages.parts.shared.workspace import current_workspace

_MOST_NAMED = 300


def choices_panel() -> None:
    workspace = current_workspace()
    if (result := workspace.result()) is None:
        text.caption("The final list follows as soon as a round has been played.")
        return
    analysis = Analysis(workspace.origin, result, dict(workspace.choices))
    kept = sum(choice.keep for choice in analysis.forced.values())
    text.tiles(
        (f"{analysis.selected.sum():,}", "in the final list", BLUE),
        (f"{analysis.verdicts.confirmed.sum():,}", "confirmed", ""),
        (f"{kept:,}", "forced in", ""),
        (f"{len(analysis.forced) - kept:,}", "forced out", ""),
    )
    _names(analysis)
    text.heading(
        "Force a column in or out",
        "Its verdict stays as it is, and every export marks the choice as yours.",
    )
    _controls(analysis)
    for position, (name, choice) in enumerate(analysis.forced.items()):
        verdict = SPELLING[analysis.verdicts.code[analysis.verdicts.names.index(name)]]
        with st.container(horizontal=True, vertical_alignment="center", key=f"choice_{position}"):
            st.button("Undo", key=f"undo_{name}", on_click=_undo, args=(name,))
            st.html(
                f'<p class="plain"><b>{text.escape(name)}</b> is {verdict}, and {choice.wording} '
                f'by you. <span class="quiet">{text.escape(choice.note)}</span></p>'
            )


def _names(analysis: Analysis) -> None:
    verdicts = analysis.verdicts
    names = [verdicts.names[c] for c in verdicts.best_first if analysis.selected[c]]
    chips = "".join(
        f'<li class="{"forced" * (name in analysis.forced)}">{text.escape(name)}</li>'
        for name in names[:_MOST_NAMED]
    )
    if chips:
        st.html(f'<ul class="final-list">{chips}</ul>')
    if len(names) > _MOST_NAMED:
        text.caption(f"Export has these and {counted(len(names) - _MOST_NAMED, 'more name')}.")


def _controls(analysis: Analysis) -> None:
    verdicts, picked = analysis.verdicts, current_workspace().picked
    name = None if picked is None else verdicts.names[picked]
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        column_picker(verdicts.best_first[:300].tolist())
        st.text_input(
            "Note",
            max_chars=LONGEST_NOTE,
            placeholder="Why? The note goes into the exports.",
            key="choice_note",
            label_visibility="collapsed",
        )
        for label, keep in (("Force in", True), ("Force out", False)):
            st.button(label, disabled=name is None, on_click=_force, args=(name, keep))
    show_refusal("find")
    if picked is not None:
        text.caption(f"{name} is {SPELLING[verdicts.code[picked]]}. {reason(verdicts, picked)}")


def _force(name: str, keep: bool) -> None:
    choices = current_workspace().choices
    earlier = choices[name].note if name in choices else ""
    choices[name] = Choice(keep, st.session_state["choice_note"].strip() or earlier)
    st.session_state["choice_note"] = ""


def _undo(name: str) -> None:
    current_workspace().choices.pop(name, None)
