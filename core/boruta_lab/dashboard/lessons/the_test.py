"""Step 6: hits become verdicts once a fair coin could hardly have given them."""

from collections.abc import Mapping
from typing import Any

from boruta_lab.arrays import Mask
from boruta_lab.dashboard.lessons.many_rounds import piles
from boruta_lab.dashboard.lessons.material import (
    MOST_ROUNDS,
    SMALL,
    TEXTBOOK,
    textbook_verdicts,
    truth_of,
)
from boruta_lab.dashboard.lessons.step import Control, Panel, Question, Scene, Step
from boruta_lab.plots.binomial import coin_test, draw_coin_test
from boruta_lab.selection.settings import SETTINGS
from boruta_lab.selection.verdicts import Verdicts

CORRECTIONS = {"none": "No correction", "bonferroni": "Bonferroni", "two_step": "Two-step"}
ASKED_ROUNDS = 4


def _parameters(alpha: float, rounds: int, correction: str = "two_step") -> dict[str, Any]:
    return {**TEXTBOOK, "alpha": alpha, "max_iter": rounds, "correction": correction}


def tested(alpha: float, rounds: int) -> dict[str, Verdicts]:
    return {name: textbook_verdicts(_parameters(alpha, rounds, name)) for name in CORRECTIONS}


def first_possible_round(alpha: float) -> int:
    """The fewest rounds in which all heads are rare enough, even with no correction."""
    return next(rounds for rounds in range(1, MOST_ROUNDS) if 0.5**rounds <= alpha)


def tell(by_correction: Mapping[str, Verdicts], truth: Mask) -> tuple[str, ...]:
    plain = by_correction["none"]
    rounds, alpha, needed = plain.n_rounds, plain.rule.alpha, plain.regions.accept_from
    earliest = f"At alpha {alpha:g}, nothing is decided before round {first_possible_round(alpha)}."
    if needed > rounds:
        return (
            f"Even a full score, {rounds} of {rounds}, is not rare enough: a coin gets it 1 time "
            f"in {2**rounds:,}.",
            earliest,
        )
    asks = [
        f"{hits}" if (hits := verdicts.regions.accept_from) <= rounds else "more rounds"
        for verdicts in (by_correction["bonferroni"], by_correction["two_step"])
    ]
    return (
        f"A column needs {needed} of {rounds} hits. But among {len(plain.names)} columns flukes "
        f"add up, so Bonferroni asks for {asks[0]} and two-step for {asks[1]}.",
        *_mistakes(by_correction, truth),
        earliest,
    )


def _mistakes(by_correction: Mapping[str, Verdicts], truth: Mask) -> list[str]:
    fooled = [name for name, each in by_correction.items() if (each.confirmed & ~truth).any()]
    if len(fooled) == len(by_correction):
        return ["Lucky noise slips through all three."]
    named = " and ".join(f"“{CORRECTIONS[name]}”" for name in fooled)
    return [f"Lucky noise slips through {named}."] if fooled else []


def _panel(verdicts: Verdicts) -> Panel:
    figure = draw_coin_test(coin_test(verdicts))
    figure["layout"] |= {"showlegend": False}
    notes = figure["layout"]["annotations"]
    if len(notes) > 1:  # three charts side by side have no room for the middle region's label
        notes[:] = [note for note in notes if "tentative" not in note["text"]]
    for trace in figure["data"]:
        if trace["type"] == "scatter":
            trace["marker"]["size"], trace["cliponaxis"] = 11, False
    counts = " · ".join(f"{count} {word}" for word, count in verdicts.counts.items())
    return Panel(CORRECTIONS[verdicts.rule.correction], figure, counts)


def show(alpha: float, rounds: int) -> Scene:
    by_correction = tested(alpha, rounds)
    panels = tuple(_panel(verdicts) for verdicts in by_correction.values())
    return Scene(
        panels,
        tell(by_correction, truth_of(SMALL)),
        SMALL,
        _parameters(alpha, rounds),
        lesson="Each mark is a column, at its hits. The region that it lies in is its verdict.",
        terms=("two-step",),
    )


STEP = Step(
    title="The test",
    setting="If a coin would rarely give so many hits, a column is confirmed. If it would rarely "
    "give so few, it is rejected. The rest are tentative.",
    question=Question(
        f"A column hits in all of the first {ASKED_ROUNDS} rounds. Is it confirmed at alpha 0.05?",
        ("Yes", "Not yet"),
        "Not yet",
        f"A coin does that 1 time in {2**ASKED_ROUNDS}, which is more than 5%.",
    ),
    controls=(
        Control(
            "slider",
            "alpha",
            "alpha: what counts as rare",
            0.05,
            (0.001, 0.01, 0.05, 0.1, 0.2),
            SETTINGS["alpha"].help,
        ),
        Control("slider", "rounds", "Rounds", 12, (*range(1, 21), *range(25, MOST_ROUNDS + 1, 5))),
    ),
    teaser=lambda alpha, rounds: piles(ASKED_ROUNDS),
    show=show,
)
