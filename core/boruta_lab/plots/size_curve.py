"""The held-out score against the number of columns kept."""

import numpy as np

from boruta_lab.plots import style
from boruta_lab.plots.style import Figure, numbers
from boruta_lab.studies.shortlist.curve import Curve

_MOST_ON_AN_EVEN_AXIS = 24
_ROUND_SIZES = (1, 2, 3, 5, 8, 12, 20, 35, 60, 100, 200, 500, 1000, 2000, 5000)


def draw_size_curve(curve: Curve, size: int | None, height: int = 300) -> Figure:
    """`size` is marked; None is every confirmed column."""
    sizes, scores, metric = list(curve.sizes), curve.scores, curve.scores.metric.name
    # Against all columns on the same fold, so that a hard fold does not widen the band.
    losses = scores.scores[:, :-1] - scores.scores[:, -1:]
    doubt = losses.std(axis=0, ddof=1) / np.sqrt(len(scores)) if len(scores) > 1 else 0
    mean = scores.mean[:-1]
    band = {
        "mode": "none",
        "name": "± standard error",
        "x": sizes + sizes[::-1],
        "y": numbers(np.append(mean + doubt, (mean - doubt)[::-1])),
        "fill": "toself",
        "fillcolor": style.tint(style.BLUE, 0.16),
        "hoverinfo": "skip",
        "showlegend": False,
    }
    line = {
        "mode": "lines+markers",
        "name": "shortlist",
        "x": sizes,
        "y": numbers(mean),
        "customdata": sizes,
        "line": {"color": style.BLUE},
        "hovertemplate": "%{x} columns: %{y:.3f}<extra></extra>",
    }
    of_all = {
        "mode": "lines",
        "name": "all columns",
        "x": [sizes[0], sizes[-1]],
        "y": numbers(scores.mean[[-1, -1]]),
        "line": {"color": style.INK, "width": 1, "dash": "dash"},
        "hoverinfo": "skip",
    }
    at = [] if (choice := curve.choice_for(size)) is None else [choice]
    ring = {"color": style.VERMILION, "symbol": "circle-open", "size": 16, "line": {"width": 2}}
    chosen = {
        "mode": "markers",
        "name": "chosen size",
        "x": [sizes[place] for place in at],
        "y": numbers(mean[at]),
        "marker": ring,
        "hoverinfo": "skip",
    }
    ticks = {"tickvals": sizes[:: 1 + len(sizes) // 13], "tickangle": 0}
    if sizes[-1] > _MOST_ON_AN_EVEN_AXIS:
        ticks |= {"type": "log", "tickvals": list(_ROUND_SIZES)}
    return style.figure(
        [band, line, of_all, chosen],
        height,
        xaxis=style.axis("columns kept", showgrid=False, **ticks),
        yaxis=style.axis(f"held-out {metric}", showticklabels=bool(len(scores))),
    )
