"""The cross-validated score against the number of columns kept."""

from boruta_lab.plots import style
from boruta_lab.plots.style import Figure, numbers
from boruta_lab.studies.baselines.top_k import KCurve


def draw_k_curve(curve: KCurve, metric: str, height: int = 300) -> Figure:
    sizes = curve.sizes.tolist()
    scores = {
        "mode": "lines+markers",
        "name": "mean ± standard error",
        "x": sizes,
        "y": numbers(curve.mean),
        "error_y": {"array": numbers(curve.error), "thickness": 1, "width": 3},
        "line": {"color": style.BLUE},
        "hovertemplate": "K = %{x}: %{y:.3f}<extra></extra>",
    }
    good_enough = {
        "mode": "lines",
        "name": "best − 1 error",
        "x": [sizes[0], sizes[-1]],
        "y": [curve.good_enough] * 2,
        "line": {"color": style.INK, "width": 1, "dash": "dash"},
        "hoverinfo": "skip",
    }
    chosen = {
        "mode": "markers",
        "name": f"chosen: K = {curve.chosen:,}",
        "x": [curve.chosen],
        "y": numbers(curve.mean[curve.sizes == curve.chosen]),
        "marker": {
            "color": style.VERMILION,
            "symbol": "circle-open",
            "size": 16,
            "line": {"width": 2},
        },
        "hoverinfo": "skip",
    }
    return style.figure(
        [scores, good_enough, chosen],
        height,
        xaxis=style.axis("K, the columns kept", type="log", tickvals=sizes, showgrid=False),
        yaxis=style.axis(metric),
    )
