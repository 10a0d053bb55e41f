"""Each fold's held-out score for each choice of columns, with the mean and its spread."""

from collections.abc import Sequence

import numpy as np

from boruta_lab.plots import style
from boruta_lab.plots.style import Figure, Trace, numbers
from boruta_lab.studies.fold_scores import FoldScores

COLOURS = (
    style.GREY,
    style.BLUE,
    style.AMBER,
    style.VERMILION,
)  # as the choices of CrossValidation
_FOLDS_BELOW = 0.25  # of a row, so that the folds never hide the mean


def draw_fold_scores(result: FoldScores, colours: Sequence[str] = COLOURS) -> Figure:
    """`colours` has one entry for each choice."""
    rows, metric = np.arange(len(result.choices)), result.metric
    folds: Trace = {
        "type": "scatter",
        "mode": "markers",
        "name": "one fold",
        "x": numbers(result.scores.ravel()),
        "y": numbers(np.tile(rows + _FOLDS_BELOW, len(result))),
        "text": [
            f"fold {fold}, {count:,} columns"
            for fold, counts in enumerate(result.counted, 1)
            for count in counts
        ],
        "marker": {"symbol": "circle-open", "size": 8, "color": style.GREY, "line": {"width": 1.5}},
        "hovertemplate": "%{text}: %{x:.3f}<extra></extra>",
    }
    means: Trace = {
        "type": "scatter",
        "mode": "markers",
        "name": "mean ± standard deviation",
        "x": numbers(result.mean),
        "y": numbers(rows),
        "error_x": {"array": numbers(result.spread), "color": style.INK, "thickness": 1.2},
        "marker": {"symbol": "diamond", "size": 14, "color": list(colours[: len(rows)])},
        "hovertemplate": "mean %{x:.3f}<extra></extra>",
    }
    return style.figure(
        [means, folds],
        110 + 50 * len(rows),
        xaxis=style.axis(f"held-out {metric.name} (higher is better)", range=score_range(result)),
        yaxis=style.named_ticks(result.choices, range=[len(rows) - 0.4, -0.7]),
        shapes=[style.upright(metric.chance, width=1)],
        annotations=[style.note("chance", x=metric.chance, xanchor="left", xshift=3, y=-0.5)],
    )


def score_range(result: FoldScores) -> list[float]:
    """At least from chance to perfect, so that a tiny difference looks tiny."""
    chance, reach = result.metric.chance, np.nan_to_num(result.spread)
    ends = [chance, 1, *result.scores.ravel(), *(result.mean - reach), *(result.mean + reach)]
    margin = 0.03 * (1 - chance)
    return [float(np.nanmin(ends) - margin), float(np.nanmax(ends) + margin)]


def draw_leak(result: FoldScores) -> Figure:
    return draw_fold_scores(result, (style.VERMILION, style.BLUE))
