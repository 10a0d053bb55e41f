"""One forest's importances as bars, with a cut among them or a bar to beat."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from boruta_lab.arrays import Floats, Mask
from boruta_lab.plots import style
from boruta_lab.plots.style import Figure, Trace, label, numbers

_GAP = 0.6  # places between the columns and what they are measured against
_NARROW = 0.4  # of a place, for each of several yardsticks
_LEFT_OUT = style.tint(style.GREY, 0.55)


@dataclass(frozen=True, eq=False)
class RankedBars:
    """The columns, in the order in which they are drawn."""

    names: Sequence[str]
    importance: Floats
    picked: Mask
    truth: Mask | None  # None hides it
    words: tuple[str, str] = ("kept", "dropped")  # for picked, and for not picked


@dataclass(frozen=True, eq=False)
class Yardstick:
    """What the columns are measured against: a noise column, or the shadows."""

    name: str
    importance: Floats
    bar: float | None  # None draws no line
    bar_name: str = ""


def draw_ranked_bars(
    bars: RankedBars,
    *,
    cut_after: int | None = None,
    yardstick: Yardstick | None = None,
    top: float | None = None,
) -> Figure:
    """Bars that run past `top` carry their value, so that the small ones stay readable."""
    n_columns = len(bars.names)
    top = top or 1.08 * float(bars.importance.max())
    traces = [_columns(bars, *group, top) for group in _groups(bars)]
    useful = np.zeros(n_columns, bool) if bars.truth is None else bars.truth
    ticks = ["★" * int(u) + label(name) for name, u in zip(bars.names, useful, strict=True)]
    places: list[float] = list(range(n_columns))
    shapes, notes, end = [], [], n_columns - 1.0
    if cut_after is not None:
        shapes.append(style.upright(cut_after - 0.5, width=2))
        side = "left" if cut_after < 0.8 * n_columns else "right"
        place = {"x": cut_after - 0.5, "xanchor": side, "y": 0.97, "yref": "paper"}
        notes.append(style.note("<b> your cut </b>", **place))
    if yardstick is not None:
        count = len(yardstick.importance)
        width = 1 if count == 1 else _NARROW
        own_places = n_columns + _GAP + width * np.arange(count)
        traces += _yardstick(yardstick, own_places, width)
        places.append(float(own_places.mean()))
        end = float(own_places[-1])
        ticks.append(f"<i>{yardstick.name}</i>")
    return style.figure(
        traces,
        xaxis=style.axis(
            tickvals=places,
            ticktext=ticks,
            autotickangles=[0, -90],
            tickfont={"size": 11},
            showgrid=False,
            range=[-0.7, end + 0.9],
        ),
        yaxis=style.axis("importance", range=[0, top]),
        shapes=shapes,
        annotations=notes,
        barmode="overlay",
    )


def _groups(bars: RankedBars) -> list[tuple[str, str, Mask]]:
    (yes, no), picked, truth = bars.words, bars.picked, bars.truth
    groups = [(yes, style.BLUE, picked), (no, _LEFT_OUT, ~picked)]
    if truth is not None:
        groups = [
            (f"★ useful, {yes}", style.BLUE, truth & picked),
            (f"★ useful, {no}", style.AMBER, truth & ~picked),
            (f"noise, {yes}", style.VERMILION, ~truth & picked),
            (f"noise, {no}", _LEFT_OUT, ~truth & ~picked),
        ]
    return [group for group in groups if group[2].any()]


def _columns(bars: RankedBars, name: str, colour: str, which: Mask, top: float) -> Trace:
    places, values = np.flatnonzero(which).tolist(), bars.importance[which]
    return {
        "type": "bar",
        "name": name,
        "x": places,
        "y": numbers(np.minimum(values, top)),
        "width": 0.8,
        "marker": {"color": colour, "line": {"width": 0}},
        "text": [f"up to {value:.2f} →" * int(value > top) for value in values],
        "textangle": -90,
        "textposition": "inside",
        "hovertext": [f"<b>{label(bars.names[p])}</b>: {bars.importance[p]:.3g}" for p in places],
        "hoverinfo": "text",
    }


def _yardstick(yardstick: Yardstick, places: Floats, width: float) -> list[Trace]:
    bars = {
        "type": "bar",
        "name": yardstick.name,
        "x": numbers(places),
        "y": numbers(yardstick.importance),
        "width": 0.8 * width,
        "marker": {"color": style.VIOLET, "line": {"width": 0}},
        "hovertemplate": "%{y:.3g}<extra></extra>",
        "showlegend": False,
    }
    line = {
        "type": "scatter",
        "mode": "lines",
        "name": yardstick.bar_name,
        "x": [-1, float(places[-1]) + 1],
        "y": [yardstick.bar] * 2,
        "line": {"color": style.INK, "width": 2, "dash": "dash"},
        "hoverinfo": "skip",
    }
    return [bars] if yardstick.bar is None else [bars, line]
