"""How a column is marked by its verdict, and which columns a chart has room for."""

from dataclasses import dataclass

import numpy as np

from boruta_lab.arrays import Ints
from boruta_lab.plots.style import AMBER, BLUE, GREY, VERMILION
from boruta_lab.selection.verdicts import SURPRISE, Verdicts


@dataclass(frozen=True)
class Mark:
    name: str
    colour: str
    symbol: str  # Plotly's name, so that colour is never the only difference
    glyph: str  # the same shape, for text


MARKS = (
    Mark("confirmed", BLUE, "circle", "●"),
    Mark("may be luck", VERMILION, "diamond", "◆"),
    Mark("tentative", AMBER, "square", "■"),
    Mark("rejected", GREY, "x", "✖"),
)
MARK_NAMED = {mark.name: mark for mark in MARKS}


def mark_of(verdicts: Verdicts) -> Ints:
    """Per column, a position in MARKS."""
    held_back = verdicts.held_back & verdicts.tentative
    return np.select([verdicts.confirmed, held_back, verdicts.tentative], [0, 1, 2], 3)


def columns_in_view(
    verdicts: Verdicts, most: int = 20, picked: int | None = None, borderline: bool = False
) -> Ints:
    """The best columns, or those around the last confirmed one, and always the picked one."""
    order = verdicts.best_first
    start = int(verdicts.confirmed.sum()) - most // 2 if borderline else 0
    start = max(0, min(start, len(order) - most))
    shown = np.zeros(len(order), dtype=bool)
    shown[start : start + most] = True
    return order[np.flatnonzero(shown | (order == picked))]


def axis_title(measure: str) -> str:
    return "surprise (3: luck does as well 1 time in 1,000)" if measure == SURPRISE else measure
