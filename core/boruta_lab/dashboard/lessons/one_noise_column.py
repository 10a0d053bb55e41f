"""Step 2: a single noise column is a cut-off that moves with every draw."""

import numpy as np

from boruta_lab.arrays import Floats, Mask
from boruta_lab.dashboard.lessons.material import SMALL, TEXTBOOK, table, truth_of
from boruta_lab.dashboard.lessons.phrases import picks_in_words
from boruta_lab.dashboard.lessons.step import Control, Panel, Question, Scene, Step
from boruta_lab.dashboard.lessons.where_to_cut import plain_importances
from boruta_lab.data.names import counted
from boruta_lab.plots.ranked_bars import RankedBars, Yardstick, draw_ranked_bars
from boruta_lab.progress import CancelToken
from boruta_lab.selection.settings import make_settings
from boruta_lab.studies.baselines.noise_column import NOISES, importances_beside_noise

_HEADROOM = 2.2  # the chart's top, over the best noise column of step 1


def importances(noise: str, draw: int) -> Floats:
    """The added noise column comes last."""
    forest = make_settings(**TEXTBOOK).forest
    return importances_beside_noise(table(SMALL), forest, noise, draw, CancelToken())


def kept(importance: Floats) -> Mask:
    return np.asarray(importance[:-1] > importance[-1])


def tell(now: Mask, before: Mask, truth: Mask, noise: str) -> tuple[str, ...]:
    changed = int((now != before).sum())
    comparison = (
        f"The draw before kept {before.sum()}, and {counted(changed, 'column')} changed sides."
        if changed
        else "The draw before happened to keep the same ones."
    )
    sentences = [f"This draw keeps {now.sum()}: {picks_in_words(now, truth)}.", comparison]
    if noise == "binary" and now.all():
        sentences.append("With only two values, it gives a tree little to try, so it scores last.")
    return tuple(sentences)


def _panel(importance: Floats, title: str) -> Panel:
    plain, truth = plain_importances(), truth_of(SMALL)
    order = np.argsort(-plain, kind="stable")
    names = [table(SMALL).names[column] for column in order]
    bars = RankedBars(names, importance[order], kept(importance)[order], truth[order])
    added = Yardstick("added noise", importance[-1:], float(importance[-1]), "the cut-off")
    top = max(_HEADROOM * plain[~truth].max(), 1.1 * importance[-1])
    figure = draw_ranked_bars(bars, yardstick=added, top=float(top))
    return Panel(title, figure)


def show(noise: str, draw: int) -> Scene:
    before, now = (importances(noise, each) for each in (draw - 1, draw))
    sentences = tell(kept(now), kept(before), truth_of(SMALL), noise)
    return Scene(
        (_panel(before, "The draw before"), _panel(now, "This draw")),
        sentences,
        SMALL,
        TEXTBOOK,
        lesson="One noise column is a shaky yardstick. We need many, shaped like the real columns.",
    )


STEP = Step(
    title="One noise column as the cut-off",
    setting="Add a column of random numbers. It is useless for certain, so keep only the columns "
    "that beat it.",
    question=Question(
        "Draw new random numbers for it. Are the same columns kept?",
        ("The same", "Different ones"),
        "Different ones",
        "Its importance is a matter of luck too.",
    ),
    controls=(
        Control("choice", "noise", "Distribution", "normal", tuple(NOISES)),
        Control("again", "draw", "Draw again", 1),
    ),
    teaser=lambda noise, draw: _panel(
        importances(noise, draw - 1), "Keep whatever beats the added noise column"
    ),
    show=show,
)
