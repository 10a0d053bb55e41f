"""Step 9: strong columns show in few rows, and weak ones need many."""

from functools import cache

import numpy as np

from boruta_lab.arrays import Floats, Mask
from boruta_lab.dashboard.lessons.material import table, truth_of
from boruta_lab.dashboard.lessons.phrases import picks_in_words
from boruta_lab.dashboard.lessons.step import Control, Panel, Question, Scene, Step
from boruta_lab.plots.heatmap import confirmed_heatmap, draw_heatmap
from boruta_lab.progress import finish
from boruta_lab.selection.settings import SETTINGS, make_settings
from boruta_lab.studies.fractions import sweep_steps

GRADED = "graded"
FRACTIONS = (0.02, 0.05, 0.1, 0.2, 0.5, 1.0)
ASKED_FRACTION = 0.1


@cache
def share_confirmed() -> Floats:
    """Fractions × columns."""
    settings = make_settings()
    return finish(sweep_steps(table(GRADED), settings, FRACTIONS)).share_confirmed(settings.rule)


def _rows(fraction: float) -> str:
    return f"{fraction * table(GRADED).n_rows:,.0f} rows"


def tell(confirmed: Mask, truth: Mask, fraction: float) -> tuple[str, ...]:
    """`confirmed` is fractions × columns."""
    here = picks_in_words(confirmed[FRACTIONS.index(fraction)], truth)
    complete = np.flatnonzero(confirmed[:, truth].all(axis=1))
    overall = "No run finds every useful column."
    if len(complete):
        overall = f"Here it takes {_rows(FRACTIONS[complete[0]])} to find every useful column."
    return f"With {_rows(fraction)}, Boruta confirms {here}.", overall


def _panel(share: Floats, fraction: float) -> Panel:
    steps = [f"{step:g} ({_rows(step)})" for step in FRACTIONS]
    heatmap = confirmed_heatmap(share, steps, table(GRADED).names, truth_of(GRADED))
    figure = draw_heatmap(heatmap, "fraction", line=(FRACTIONS.index(fraction), _rows(fraction)))
    figure["layout"]["xaxis"] |= {"tickangle": -35}
    return Panel("Each row of cells is a whole Boruta run on part of the table", figure)


def teaser(fraction: float) -> Panel:
    whole_table = np.equal(FRACTIONS, 1)[:, None]
    return _panel(np.where(whole_table, share_confirmed(), np.nan), fraction)


def show(fraction: float) -> Scene:
    share = share_confirmed()
    sentences = tell(share == 1, truth_of(GRADED), fraction)
    return Scene(
        (_panel(share, fraction),),
        sentences,
        GRADED,
        {"sample_frac": fraction},
        lesson="Rejected never means irrelevant. With more rows, a column may yet be confirmed.",
        terms=("rejected",),
    )


STEP = Step(
    title="How many rows?",
    setting="This table has six useful columns, from strong to weak. Fewer rows make a run "
    "faster, but at what price?",
    question=Question(
        "Use only a tenth of the rows. What goes wrong first?",
        ("Weak columns are missed", "Noise is confirmed", "Nothing"),
        "Weak columns are missed",
        "In few rows, luck scores as high as a weak column does.",
    ),
    controls=(
        Control(
            "slider",
            "fraction",
            "Sample fraction",
            ASKED_FRACTION,
            FRACTIONS,
            SETTINGS["sample_frac"].help,
        ),
    ),
    teaser=teaser,
    show=show,
)
