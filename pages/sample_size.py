"""Sample size: the same selection on ever more of the rows."""

import streamlit as st

from boruta_lab.errors import InputError
from boruta_lab.plots import sample_size as figures
from boruta_lab.plots.heatmap import heatmap_caption
from boruta_lab.plots.style import BLUE
from boruta_lab.studies.fractions import FRACTIONS, Sweep
from boruta_lab.studies.sample_size import (
    ROWS_PER_COLUMN,
    SampleSize,
    SampleSizes,
    parse_fractions,
)
from pages.parts.sample_size.fraction_scores import fraction_scores_part
from pages.parts.shared import text
from pages.parts.shared.bound import bound
from pages.parts.shared.chart import live_chart
from pages.parts.shared.direction import picked_direction
from pages.parts.shared.export.bar import export_bar
from pages.parts.shared.live import study_panel
from pages.parts.shared.settings import settings_sidebar
from pages.parts.shared.study_options import option, option_binding, set_option
from pages.parts.shared.table_picker import table_picker
from pages.parts.shared.workspace import current_problem, current_workspace

_TYPED = "fractions_with_a_typo"


def plan_controls() -> None:
    """A list with a typo stays in its box, beside the reason."""

    def store(new: str) -> None:
        st.session_state[_TYPED] = new
        set_option(SampleSize, "fractions", parse_fractions(new))
        del st.session_state[_TYPED]

    typed = st.session_state.get(_TYPED) or " ".join(f"{fraction:g}" for fraction in fractions())
    st.text_input("**Fractions to try**", typed, **bound("fractions", typed, store))
    try:
        parse_fractions(typed)
    except InputError as error:
        text.error(error)
    repeats = option(SampleSize, "repeats", 1)
    tip = "Each repeat draws other rows. A cell then shows the share of runs that confirm."
    st.number_input(
        "**Repeats**", 1, 50, repeats, help=tip, **option_binding(SampleSize, "repeats", repeats)
    )


def fractions() -> tuple[float, ...]:
    return tuple(option(SampleSize, "fractions", FRACTIONS))


def headline(sizes: SampleSizes) -> None:
    in_full, rule_rows = sizes.confirmed[-1], ROWS_PER_COLUMN * current_problem().n_columns
    text.tiles(
        (f"{round(in_full, 1):,g}" if in_full >= 0 else "–", "confirmed with all rows", BLUE),
        (f"{rule_rows:,}", f"rows by the rule of thumb, {ROWS_PER_COLUMN} per column", ""),
    )


def draw_sweep(study: SampleSize, sweep: Sweep) -> None:
    workspace = current_workspace()
    sizes = study.sizes(sweep)
    text.lead(study.conclusion(sweep))
    headline(sizes)
    with st.container(gap=None):
        text.heading(
            "Which columns are confirmed with how many rows?",
            heatmap_caption("on that fraction of the table", len(sweep.names), study.repeats),
        )
        live_chart(
            figures.draw_fraction_heatmap(sizes, sweep.names, workspace.picked),
            "fraction_heatmap",
            about="Confirmed columns at each sample fraction",
            view=(workspace.table_version, sweep.values),
            on_pick=lambda column: current_workspace().pick(column),
        )
    text.notes(study.notes(sweep))
    picked_direction()
    curves = {
        "picked": (
            "Columns picked",
            "Where it levels off, rows suffice.",
            figures.draw_picked_curves,
        ),
        "agreement": (
            "Agreement with all rows",
            "Shared columns, as a share of both lists.",
            figures.draw_agreement,
        ),
        "time": ("Time", "What each fraction costs.", figures.draw_times),
    }
    for place, (key, (title, sentence, draw)) in zip(st.columns(3), curves.items(), strict=True):
        with place.container(gap=None):
            text.heading(title, sentence)
            live_chart(draw(sizes), f"fraction_{key}", about=title, view=workspace.table_version)


table_picker()
with st.sidebar:
    plan_controls()
settings_sidebar(without=("sample_frac",))
export_bar()
repeats = option(SampleSize, "repeats", 1)
sweep = SampleSize(current_problem(), current_workspace().settings, fractions(), repeats=repeats)
text.caption("How many rows does it take? The sweep selects again on fractions of the table.")
study_panel(sweep, draw_sweep)
fraction_scores_part(fractions())
