"""Step 3: a shadow has its column's values, and not its link to the target."""

from dataclasses import dataclass

import numpy as np

from boruta_lab.arrays import Ints, Mask
from boruta_lab.dashboard.lessons.material import SMALL, TEXTBOOK, table
from boruta_lab.dashboard.lessons.step import Control, Panel, Question, Scene, Step
from boruta_lab.data.problem import Problem
from boruta_lab.plots.shuffled_rows import draw_shuffled_rows
from boruta_lab.sampling.shuffles import Shuffler

COLUMN = "x1"
ROWS_A_CLASS = 5
_TITLE = f"{2 * ROWS_A_CLASS} typical rows, with the {ROWS_A_CLASS} highest values coloured"


@dataclass(frozen=True)
class Link:
    """How closely values follow the target."""

    matches: int  # of the few rows' high values, those beside a target of 1
    correlation: float  # over the whole table


def few_rows() -> Problem:
    """Rows spread over the middle of each class's values, with the target of 1 on top."""
    problem = table(SMALL)
    falling = np.argsort(-problem.features[COLUMN].to_numpy())
    classes = [falling[problem.target[falling] == value] for value in (1, 0)]
    spread = np.linspace(0.2, 0.8, ROWS_A_CLASS)
    return problem.take(
        np.concatenate([rows[(spread * len(rows)).astype(int)] for rows in classes])
    )


def donors(problem: Problem, shuffle: int | None) -> Ints:
    """With None, every value stays where it is."""
    if shuffle is None:
        return np.arange(problem.n_rows)
    return np.asarray(Shuffler(problem).donors(1, shuffle)[0])


def link(shuffle: int | None) -> Link:
    rows, whole = few_rows(), table(SMALL)
    matches = _high(rows)[donors(rows, shuffle)] & (rows.target == 1)
    values = whole.features[COLUMN].to_numpy()[donors(whole, shuffle)]
    return Link(int(matches.sum()), float(np.corrcoef(values, whole.target)[0, 1]))


def tell(real: Link, shadow: Link) -> tuple[str, ...]:
    remark = "about what chance gives"
    if abs(shadow.matches - ROWS_A_CLASS / 2) > 1:
        remark = "a pattern made by luck alone, as happens with few rows"
    return (
        f"In {COLUMN}, {real.matches} of the {ROWS_A_CLASS} high values sit in a “1” row. "
        f"In its shadow it is {shadow.matches}: {remark}.",
        f"Over the whole table, the correlation with the target goes from "
        f"{real.correlation:.2f} to {shadow.correlation:z.2f}.".replace("-", "−"),
    )


def _high(rows: Problem) -> Mask:
    values = rows.features[COLUMN].to_numpy()
    return np.asarray(values > np.median(values))


def _panel(shuffle: int | None) -> Panel:
    rows = few_rows()
    lent = None if shuffle is None else donors(rows, shuffle)
    values = rows.features[COLUMN].to_numpy()
    return Panel(_TITLE, draw_shuffled_rows(COLUMN, rows.target, values, _high(rows), lent))


def show(shuffle: int) -> Scene:
    return Scene(
        (_panel(shuffle),),
        tell(link(None), link(shuffle)),
        SMALL,
        TEXTBOOK,
        lesson="A shadow looks just like its column. Whatever it scores is luck.",
        terms=("shadow",),
    )


STEP = Step(
    title="Shadows",
    setting=f"Boruta makes its own noise: it copies each column and shuffles the copy. Here is "
    f"{COLUMN}, whose high values go with a target of 1.",
    question=Question(
        "What does the shuffled copy keep?",
        ("The values", "The link to the target", "Both"),
        "The values",
        "Each value is still there, in a random row.",
    ),
    controls=(Control("again", "shuffle", "Shuffle", 0),),
    teaser=lambda shuffle: _panel(None),
    show=show,
)
