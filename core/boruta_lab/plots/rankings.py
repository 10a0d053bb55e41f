"""The top columns by each importance, side by side, with a line through each column."""

import numpy as np

from boruta_lab.arrays import Ints, Mask
from boruta_lab.plots import style
from boruta_lab.plots.style import Figure, Trace, label
from boruta_lab.studies.rankings import Rankings

TOP = 20
BIG_MOVE = 5
_MOST_LETTERS = 24
_LETTER = 0.018  # its width, as a share of the distance between two lists


def draw_rankings(rankings: Rankings, truth: Mask | None = None) -> Figure:
    titles = list(rankings.importances)
    ranks = np.array([rankings.ranks(title) for title in titles])
    top = min(TOP, len(rankings.names))
    shown = np.flatnonzero(ranks.min(axis=0) <= top)
    moves = np.ptp(ranks[:, shown], axis=0) >= BIG_MOVE
    heights = np.minimum(ranks[:, shown], top + 1)
    longest = min(_MOST_LETTERS, max(len(rankings.names[column]) for column in shown))
    gap = _LETTER * (longest / 2 + 3)
    traces = [
        _links(heights[:, ~moves], gap, "about the same place", style.GREY),
        _links(heights[:, moves], gap, f"moves {BIG_MOVE} places or more", style.VERMILION),
    ]
    for place, title in enumerate(titles):
        columns = np.argsort(ranks[place])[:top].tolist()
        stars = ["★ " * int(truth is not None and truth[column]) for column in columns]
        names = [rankings.names[column] for column in columns]
        places = [
            "<br>".join(f"{t}: place {rank:,}" for t, rank in zip(titles, ranks[:, c], strict=True))
            for c in columns
        ]
        traces.append(
            {
                "mode": "text",
                "name": title,
                "x": [place] * top,
                "y": list(range(1, top + 1)),
                "text": [
                    star + label(name, _MOST_LETTERS)
                    for star, name in zip(stars, names, strict=True)
                ],
                "hovertext": [
                    f"<b>{label(n)}</b><br>{p}" for n, p in zip(names, places, strict=True)
                ],
                "hoverinfo": "text",
                "showlegend": False,
            }
        )
    lower = ["lower"] * (len(rankings.names) > top)
    rows = ["", *map(str, range(1, top + 1)), *lower]
    return style.figure(
        traces,
        19 * len(rows) + 70,
        xaxis=style.named_ticks(
            [f"<b>{title}</b>" for title in titles], side="top", range=[-0.35, len(titles) - 0.65]
        ),
        yaxis=style.named_ticks(rows, title="place", range=[len(rows) - 0.5, 0.4]),
        margin={"l": 44, "r": 10, "t": 56, "b": 8},
    )


def _links(ranks: Ints, gap: float, name: str, colour: str) -> Trace:
    """Lists × columns, as one line with gaps where the names stand."""
    x: list[float | None] = []
    y: list[int | None] = []
    for path in ranks.T.tolist():
        for place in range(len(path) - 1):
            x += [place + gap, place + 1 - gap, None]
            y += [path[place], path[place + 1], None]
    line = {"color": colour, "width": 1.3}
    return {"mode": "lines", "name": name, "x": x, "y": y, "line": line, "hoverinfo": "skip"}
