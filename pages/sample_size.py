"""Sample size: the same selection on ever more of the rows."""

from dataclasses import dataclass

import streamlit as st

from boruta_lab.plots import sample_size as figures
from boruta_lab.plots.heatmap import heatmap_caption
from boruta_lab.plots.style import BLUE
from boruta_lab.studies.fractions import FRACTIONS, Sweep
from boruta_lab.studies.sample_size import (
    ENOUGH,
    ROWS_PER_COLUMN,
    SampleSize,
    SampleSizes,
    parse_fractions,
)
from pages.parts.sample_size.fraction_scores import fraction_scores_part
from pages.parts.shared import text
from pages.parts.shared.bound import bound, show_refusal
from pages.parts.shared.chart import live_chart
from pages.parts.shared.direction import picked_direction
from pages.parts.shared.export.bar import export_bar
from pages.parts.shared.live import study_panel
from pages.parts.shared.settings import settings_sidebar
from pages.parts.shared.table_picker import table_picker
from pages.parts.shared.workspace import current_problem, current_workspace


@dataclass
class Plan:
    fractions: tuple[float, ...] = FRACTIONS
    repeats: int = 1


def plan() -> Plan:
    return current_workspace().slot("sample size plan", Plan, lasting=True)


def plan_controls() -> None:
    typed = " ".join(f"{fraction:g}" for fraction in plan().fractions)
    st.text_input(
        "**Fractions to try**",
        typed,
        **bound("fractions", typed, lambda new: setattr(plan(), "fractions", parse_fractions(new))),
    )
    show_refusal("fractions")
    st.number_input(
        "**Repeats**",
        1,
        50,
        plan().repeats,
        help="Each repeat draws other rows. A cell then shows the share of runs that confirm.",
        **bound("repeats", plan().repeats, lambda new: setattr(plan(), "repeats", new)),
    )


def headline(sizes: SampleSizes) -> None:
    problem, in_full = current_problem(), sizes.confirmed[-1]
    rule_rows = ROWS_PER_COLUMN * problem.n_columns
    if sizes.enough is not None:
        rows = sizes.rows[sizes.fractions.index(sizes.enough)]
        about = f"is enough: {rows:,.0f} rows find at least {ENOUGH:.0%} of these"
        enough = (f"{sizes.enough:g}", about, BLUE)
    else:
        enough = (
            "–",
            "all rows confirm nothing" if in_full == 0 else "is enough: not known yet",
            BLUE,
        )
    text.tiles(
        (f"{round(in_full, 1):,g}" if in_full >= 0 else "–", "confirmed with all rows", ""),
        enough,
        (f"{rule_rows:,}", f"rows by the rule of thumb, {ROWS_PER_COLUMN} per column", ""),
    )


def draw_sweep(study: SampleSize, sweep: Sweep) -> None:
    workspace = current_workspace()
    sizes = study.sizes(sweep)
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
sweep = SampleSize(
    current_problem(), current_workspace().settings, plan().fractions, repeats=plan().repeats
)
study_panel(sweep, draw_sweep)
fraction_scores_part(plan().fractions)
