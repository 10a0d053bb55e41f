"""Which method picked which column."""

import numpy as np

from boruta_lab.plots import style
from boruta_lab.plots.style import Figure, label
from boruta_lab.studies.baselines.comparison import Comparison
from boruta_lab.studies.baselines.summary import PICKED, TENTATIVE, most_picked_first, states

MOST_COLUMNS = 40
_ROW_PIXELS = 22


def draw_grid(comparison: Comparison) -> Figure:
    """The columns that most methods pick come first. A star marks those known to be useful."""
    problem, columns = comparison.problem, most_picked_first(comparison)[:MOST_COLUMNS]
    grid = states(comparison)[:, columns]
    titles = [outcome.title for outcome in comparison.outcomes]
    names = [problem.names[column] for column in columns]
    useful = np.ones(len(columns), bool) if problem.truth is None else problem.truth[columns]
    picked = "picked" if problem.truth is None else "picked, useful (★)"
    kinds = [
        (picked, (grid == PICKED) & useful, style.BLUE, "circle", 13),
        ("picked, but noise", (grid == PICKED) & ~useful, style.VERMILION, "diamond", 12),
        ("tentative", grid == TENTATIVE, style.AMBER, "square", 9),
        ("left out", grid < TENTATIVE, style.tint(style.GREY, 0.5), "circle", 4),
    ]
    traces = []
    for name, cells, colour, symbol, size in kinds:
        methods, places = np.nonzero(cells)
        hover = zip(methods.tolist(), places.tolist(), strict=True)
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": name,
                "x": places.tolist(),
                "y": methods.tolist(),
                "text": [f"<b>{label(names[p])}</b><br>{titles[m]}: {name}" for m, p in hover],
                "hoverinfo": "text",
                "marker": {"color": colour, "symbol": symbol, "size": size},
            }
        )
    starred = useful & (problem.truth is not None)
    ticks = [label(name, 18) + " ★" * int(star) for name, star in zip(names, starred, strict=True)]
    return style.figure(
        traces,
        _ROW_PIXELS * len(titles) + 140,
        xaxis=style.named_ticks(ticks, range=[-0.6, max(len(ticks), 12) - 0.4], tickangle=-45),
        yaxis=style.named_ticks(titles, range=[len(titles) - 0.5, -0.5]) | {"showgrid": True},
    )
