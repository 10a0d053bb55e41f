"""Step 8: copies are all kept, a pair needs depth, and many values give a head start."""

from typing import Any, NamedTuple

import numpy as np

from boruta_lab.arrays import Mask
from boruta_lab.dashboard.lessons.material import truth_of, verdicts_of
from boruta_lab.dashboard.lessons.phrases import picks_in_words
from boruta_lab.dashboard.lessons.step import Control, Panel, Question, Scene, Step, emptied
from boruta_lab.plots.importance import draw_boxes, importance_boxes
from boruta_lab.selection.settings import SETTINGS
from boruta_lab.selection.verdicts import Verdicts

COPIES, PAIR, MANY_VALUES = "Copies", "A pair", "Many values"
_RAW: dict[str, Any] = {"centre": False, "perc": 100.0, "score_alone": False}
SCALES = {"Raw": _RAW, "Centred": {"score_alone": False}}


class Case(NamedTuple):
    example: str
    title: str
    lesson: str


CASES = {
    COPIES: Case(
        "copies",
        "One useful column, and three exact copies of it",
        "Boruta keeps all that is relevant, even what is redundant.",
    ),
    PAIR: Case(
        "pair",
        "The target is whether A and B have the same sign",
        "Columns that matter only together need trees deep enough to see it.",
    ),
    MANY_VALUES: Case(
        "many_values",
        "A useful flag, and noise with ever more different values",
        "Many-valued columns get a head start. Centring takes it away.",
    ),
}


def parameters_for(case: str, depth: int, scale: str) -> dict[str, Any]:
    return {COPIES: _RAW, PAIR: _RAW | {"max_depth": depth}, MANY_VALUES: SCALES[scale]}[case]


def tell(case: str, depth: int, verdicts: Verdicts, truth: Mask) -> tuple[str, ...]:
    if case == COPIES:
        reason = "Each copy is measured against the shadows, never against the other copies."
    elif case == PAIR:
        asks = "one question, so it never sees" if depth == 1 else f"{depth} questions, and can see"
        reason = (
            f"A alone says nothing, nor does B. At depth {depth} a tree asks {asks} both together."
        )
    else:
        reason = _head_start(verdicts, truth)
    return reason, f"Confirmed: {picks_in_words(verdicts.confirmed, truth)}."


def _head_start(verdicts: Verdicts, truth: Mask) -> str:
    if verdicts.centred:
        return "Centred, each column is measured from its own shadows, which share its head start."
    fewest, most = verdicts.importance[~truth][[0, -1]]
    return (
        "More values give a tree more cuts to try. The noise with most values scores "
        f"{most / fewest:.1f} times as much as the one with fewest."
    )


def show(case: str, depth: int, scale: str) -> Scene:
    (example, title, lesson), parameters = CASES[case], parameters_for(case, depth, scale)
    verdicts, truth = verdicts_of(example, parameters), truth_of(example)
    figure = draw_boxes(importance_boxes(verdicts, np.arange(len(truth))), truth=truth, linear=True)
    caption = "A box spans a column's importances over the rounds. ★ marks the useful ones."
    sentences = tell(case, depth, verdicts, truth)
    return Scene(
        (Panel(title, figure, caption),),
        sentences,
        example,
        parameters,
        lesson=lesson,
    )


STEP = Step(
    title="All relevant, not the fewest",
    setting="Which columns does Boruta keep? Three small tables show its habits.",
    question=Question(
        "A useful column has three exact copies. How many of the four are confirmed?",
        ("One", "All four", "None"),
        "All four",
        "Try the other two tables as well.",
    ),
    controls=(
        Control("choice", "case", "Table", COPIES, tuple(CASES)),
        Control(
            "slider",
            "depth",
            "max_depth: questions in a row",
            1,
            range(1, 6),
            SETTINGS["max_depth"].help,
            ("case", PAIR),
        ),
        Control("choice", "scale", "Importance", "Raw", tuple(SCALES), when=("case", MANY_VALUES)),
    ),
    teaser=lambda **values: emptied(show(**values).panels[0], hide="xaxis"),
    show=show,
)
