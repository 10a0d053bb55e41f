"""All the figures of one result, for the report and for notebooks."""

from collections.abc import Mapping
from typing import Any

from boruta_lab.arrays import Mask
from boruta_lab.plots.binomial import coin_test, draw_coin_test
from boruta_lab.plots.history import draw_hit_history, draw_importance_history, round_history
from boruta_lab.plots.importance import draw_boxes, importance_boxes
from boruta_lab.plots.marks import columns_in_view
from boruta_lab.plots.style import Figure
from boruta_lab.selection.verdicts import Verdicts

TITLES: Mapping[str, str] = {
    "importance": "Importance against the shadows",
    "binomial": "Hits against a fair coin",
    "importance_history": "Importance by round",
    "hit_history": "Hits by round",
}


def result_figures(
    verdicts: Verdicts, truth: Mask | None = None, most: int = 20
) -> dict[str, Figure]:
    """The dashboard's figures by the keys of TITLES, for the `most` best columns."""
    columns = columns_in_view(verdicts, most)
    history = round_history(verdicts, columns)
    return {
        "importance": draw_boxes(importance_boxes(verdicts, columns), truth=truth),
        "binomial": draw_coin_test(coin_test(verdicts)),
        "importance_history": draw_importance_history(history),
        "hit_history": draw_hit_history(history),
    }


def as_plotly(figures: Mapping[str, Figure]) -> dict[str, Any]:
    """As objects that a notebook shows."""
    from plotly import graph_objects

    return {name: graph_objects.Figure(figure) for name, figure in figures.items()}
