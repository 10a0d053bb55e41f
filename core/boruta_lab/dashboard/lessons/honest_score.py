"""Step 10: columns chosen with the help of the test rows make noise look predictive."""

from functools import lru_cache
from typing import Any

from boruta_lab.dashboard.lessons.material import table
from boruta_lab.dashboard.lessons.step import Control, Panel, Question, Scene, Step, emptied
from boruta_lab.plots.fold_scores import draw_leak
from boruta_lab.progress import finish
from boruta_lab.selection.settings import make_settings
from boruta_lab.studies.fold_scores import FoldScores
from boruta_lab.studies.leak import MOST_KEPT, leak_steps

WIDE_NOISE = "wide_noise"
NEAR = 0.1  # scores closer than this differ no more than two deals of so few rows do


def _parameters(deal: int) -> dict[str, Any]:
    # Only the ranking is used, and a few rounds settle that.
    return {"max_iter": 5, "look_ahead": False, "random_state": deal}


@lru_cache(maxsize=32)
def scores(deal: int) -> FoldScores:
    return finish(leak_steps(table(WIDE_NOISE), make_settings(**_parameters(deal))))


def tell(wrong: float, right: float, chance: float) -> tuple[str, ...]:
    flattery = (
        "The test rows helped to choose, so they flatter the choice."
        if wrong - right > NEAR
        else "This time, the two ways are not far apart."
        if wrong - right >= -NEAR
        else "This time, luck favoured the honest way."
    )
    honest = "near chance" if abs(right - chance) <= NEAR else "off chance by luck in so few rows"
    return (
        f"Chosen on all rows, noise scores {wrong:.2f}. {flattery}",
        f"Chosen anew in each fold, without its test rows, it scores {right:.2f}: {honest}.",
    )


def show(deal: int) -> Scene:
    result = scores(deal)
    figure = draw_leak(result)
    figure["layout"]["xaxis"] |= {"range": [0, 1.02]}
    panel = Panel(f"How well {MOST_KEPT} chosen columns of noise seem to predict", figure)
    wrong, right = result.mean
    return Scene(
        (panel,),
        tell(wrong, right, result.metric.chance),
        WIDE_NOISE,
        _parameters(deal),
        lesson="Select inside each fold. Never score on rows that the selection has seen.",
        terms=("cross-validation",),
    )


STEP = Step(
    title="Scoring honestly",
    setting=f"80 rows, and 400 columns of pure noise. Choose the {MOST_KEPT} best-ranked columns, "
    "then score a model on test rows, fold by fold. 0.5 is guessing, and 1 is perfect.",
    question=Question(
        "What will the model score?",
        ("About 0.5", "Well above 0.5"),
        "Well above 0.5",
        "And yet there is nothing to predict.",
    ),
    controls=(Control("again", "deal", "Deal new folds", 0),),
    teaser=lambda deal: emptied(show(deal).panels[0], hide="yaxis"),
    show=show,
)
