"""The share of rows with no event yet, over time, for each level or band of one column."""

from collections.abc import Sequence

from boruta_lab.data.survival import Curve
from boruta_lab.plots import style
from boruta_lab.plots.style import Figure, label, numbers

_COLOURS = (style.BLUE, style.AMBER, style.VERMILION, style.VIOLET, style.GREY, style.INK)
_DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")


def draw_kaplan_meier(curves: Sequence[Curve], height: int = 420) -> Figure:
    traces = [
        {
            "mode": "lines",
            "name": label(curve.label, 40),
            "x": numbers(curve.times),
            "y": numbers(curve.event_free),
            "line": {"shape": "hv", "color": colour, "dash": dash},
            "showlegend": True,
        }
        for curve, colour, dash in zip(curves, _COLOURS, _DASHES, strict=False)
    ]
    share = style.axis("with no event yet", range=[0, 1.02], tickformat=".0%")
    return style.figure(traces, height, xaxis=style.axis("follow-up time"), yaxis=share)
