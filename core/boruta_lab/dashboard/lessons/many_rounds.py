"""Step 5: over many rounds, hits can be compared with the heads of a fair coin."""

from typing import Any

import numpy as np

from boruta_lab.arrays import Mask
from boruta_lab.dashboard.lessons.material import (
    MOST_ROUNDS,
    SMALL,
    TEXTBOOK,
    textbook_verdicts,
    truth_of,
)
from boruta_lab.dashboard.lessons.phrases import share_of, span
from boruta_lab.dashboard.lessons.step import Control, Panel, Question, Scene, Step
from boruta_lab.data.names import counted
from boruta_lab.plots.hit_piles import draw_hit_piles
from boruta_lab.selection.verdicts import Verdicts


def tosses(rounds: int) -> Mask:
    return np.random.default_rng(1).random(MOST_ROUNDS)[:rounds] < 0.5


def tell(verdicts: Verdicts, truth: Mask, heads: int) -> tuple[str, ...]:
    useful, noise = verdicts.hits[truth], verdicts.hits[~truth]
    ahead = share_of(int((useful > heads).sum()), len(useful), "useful column")
    lucky = share_of(int((noise > heads).sum()), len(noise), "noise column")
    return (
        f"After {counted(verdicts.n_rounds, 'round')} the coin has {counted(heads, 'head')}.",
        f"Hits: {span(useful)} for the useful columns, {span(noise)} for noise.",
        f"Ahead of the coin: {ahead} and {lucky}.",
    )


def _parameters(rounds: int) -> dict[str, Any]:
    return {**TEXTBOOK, "max_iter": rounds}


def piles(rounds: int) -> Panel:
    verdicts = textbook_verdicts(_parameters(rounds))
    figure = draw_hit_piles(verdicts.names, verdicts.hit, truth_of(SMALL), tosses(rounds))
    return Panel(f"Hits after {counted(rounds, 'round')}", figure)


def show(rounds: int) -> Scene:
    parameters = _parameters(rounds)
    sentences = tell(textbook_verdicts(parameters), truth_of(SMALL), int(tosses(rounds).sum()))
    return Scene(
        (piles(rounds),),
        sentences,
        SMALL,
        parameters,
        lesson="A useful column pulls ahead of the coin. Most noise falls far behind it.",
        terms=("round",),
    )


STEP = Step(
    title="Many rounds",
    setting="Shuffle again, grow a new forest, and count the hits. For comparison, toss a fair "
    "coin in every round.",
    question=Question(
        "How often will a typical noise column score a hit?",
        ("Rarely", "Half the time", "Mostly"),
        "Rarely",
        "It has 20 shadows to beat. Press Play.",
    ),
    controls=(Control("player", "rounds", "Rounds", 1, range(1, MOST_ROUNDS + 1)),),
    teaser=piles,
    show=show,
)
