"""Step 1: importances rank the columns, and do not say where the noise begins."""

from functools import cache

import numpy as np

from boruta_lab.arrays import Floats, Mask
from boruta_lab.dashboard.lessons.material import SMALL, TEXTBOOK, table, truth_of
from boruta_lab.dashboard.lessons.phrases import picks_in_words, share_of
from boruta_lab.dashboard.lessons.step import Control, Panel, Question, Scene, Step
from boruta_lab.data.names import counted
from boruta_lab.plots.ranked_bars import RankedBars, draw_ranked_bars
from boruta_lab.progress import CancelToken
from boruta_lab.selection.settings import make_settings
from boruta_lab.studies.baselines.importances import fitted_importances
from boruta_lab.studies.baselines.trial import best


@cache
def plain_importances() -> Floats:
    return next(
        fitted_importances(table(SMALL), make_settings(**TEXTBOOK).forest, 1, CancelToken())
    )


def steepest_drop(importance: Floats) -> int:
    """How many columns stand before it."""
    return int(np.argmax(-np.diff(np.sort(importance)[::-1]))) + 1


def tell(importance: Floats, truth: Mask, k: int) -> tuple[str, ...]:
    drop = steepest_drop(importance)
    lost = int((truth & ~best(importance, drop)).sum())
    cost = f"lose {share_of(lost, int(truth.sum()), 'useful column')}"
    if not lost:
        cost = "keep every useful column, this time"
    scoring = share_of(int((importance[~truth] > 0).sum()), int((~truth).sum()), "noise column")
    kept = best(importance, k)
    praise = " Well cut, but by what rule?" if (kept == truth).all() else ""
    return (
        f"Your cut keeps {picks_in_words(kept, truth)}.{praise}",
        f"Cutting at the steepest drop, after {counted(drop, 'column')}, would {cost}.",
        f"Cutting at zero would keep {scoring}.",
    )


def _panel(k: int, truth: Mask | None) -> Panel:
    importance = plain_importances()
    order = np.argsort(-importance, kind="stable")
    bars = RankedBars(
        [table(SMALL).names[column] for column in order],
        importance[order],
        best(importance, k)[order],
        None if truth is None else truth[order],
    )
    return Panel("How much each column helped one forest", draw_ranked_bars(bars, cut_after=k))


def show(k: int) -> Scene:
    truth = truth_of(SMALL)
    return Scene(
        (_panel(k, truth),),
        tell(plain_importances(), truth, k),
        SMALL,
        TEXTBOOK,
        lesson="Importance ranks the columns. It does not say where the noise begins.",
        terms=("importance",),
    )


STEP = Step(
    title="Where would you cut?",
    setting="A forest of decision trees has learned to predict a target from 20 columns. "
    "Some columns are useful. The rest are random noise.",
    question=Question(
        "Move the slider until you keep only the columns that you believe in.",
        ("Reveal the truth",),
    ),
    controls=(Control("slider", "k", "Columns to keep", 10, range(1, 21)),),
    teaser=lambda k: _panel(k, None),
    show=show,
)
