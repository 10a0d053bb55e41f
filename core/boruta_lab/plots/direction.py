"""The target in each level or band of one column, with counts and 95% intervals."""

import numpy as np

from boruta_lab.data.directions import Direction
from boruta_lab.plots import style
from boruta_lab.plots.style import Figure, label, numbers

_ROW_PIXELS = 17


def draw_direction(direction: Direction, height: int = 240) -> Figure:
    target, n_ordered = direction.target, direction.n_ordered
    order = (
        np.arange(len(target.values)) if n_ordered else np.argsort(-target.values, kind="stable")
    )
    values, rows = target.values[order], list(range(len(order)))
    names = [label(direction.labels[at], 28) for at in order]
    points = {
        "mode": "markers",
        "x": numbers(values),
        "y": rows,
        "error_x": {
            "array": numbers(target.high[order] - values),
            "arrayminus": numbers(values - target.low[order]),
            "thickness": 1.2,
            "width": 3,
        },
        "marker": {"color": style.BLUE, "size": 8},
        "text": [
            f"{name}: <b>{direction.spelled(target.values[at])}</b> "
            f"({direction.spelled(target.low[at])} to {direction.spelled(target.high[at])})"
            for name, at in zip(names, order, strict=True)
        ],
        "hoverinfo": "text",
    }
    trend = {
        "mode": "lines",
        "x": numbers(values[:n_ordered]),
        "y": rows[:n_ordered],
        "line": {"color": style.tint(style.BLUE, 0.35)},
        "hoverinfo": "skip",
    }
    counts = [
        style.note(f"{count:,}", x=1, xref="paper", xanchor="right", xshift=52, y=row)
        for row, count in enumerate(direction.counts[order].tolist())
    ]
    above = {"y": 1, "yref": "paper", "yanchor": "bottom"}
    shares = {"tickformat": ".0%", "rangemode": "tozero"} if "%" in target.template else {}
    return style.figure(
        [trend, points],
        max(height, _ROW_PIXELS * len(rows) + 60),
        xaxis=style.axis(label(target.title), **shares),
        yaxis=style.named_ticks(names, range=[len(rows) - 0.5, -0.5], ticklabelstandoff=4),
        shapes=[style.upright(target.overall, width=1)],
        annotations=[
            *counts,
            style.note("rows", x=1, xref="paper", xanchor="right", xshift=52, **above),
            style.note("all rows", x=target.overall, **above),
        ],
        margin={"l": 44, "r": 56, "t": 18, "b": 38},
        showlegend=False,
    )
