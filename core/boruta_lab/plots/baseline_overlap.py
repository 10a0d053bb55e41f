"""How far each two methods agree."""

from boruta_lab.plots import style
from boruta_lab.plots.style import Figure, numbers
from boruta_lab.studies.baselines.comparison import Comparison


def draw_overlap(comparison: Comparison, height: int = 300) -> Figure:
    titles = [outcome.title for outcome in comparison.outcomes]
    shared = comparison.shared
    cells = {
        "type": "heatmap",
        "z": numbers(comparison.overlap),
        "text": [
            [
                f"{one} picks {shared[i, i]:,}<br>{other} picks {shared[j, j]:,}<br>"
                f"both pick {shared[i, j]:,}"
                for j, other in enumerate(titles)
            ]
            for i, one in enumerate(titles)
        ],
        "hoverinfo": "text",
        "texttemplate": "%{z:.0%}",
        "textfont": {"color": style.INK, "size": 12},
        "colorscale": [[0, style.tint(style.BLUE, 0.03)], [1, style.tint(style.BLUE, 0.6)]],
        "zmin": 0,
        "zmax": 1,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }
    return style.figure(
        [cells],
        height,
        xaxis=style.named_ticks(titles, tickangle=-35),
        yaxis=style.named_ticks(titles, autorange="reversed"),
        showlegend=False,
        margin={"l": 44, "r": 10, "t": 8, "b": 38},
    )
