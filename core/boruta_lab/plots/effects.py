"""How columns act on a prediction: a SHAP beeswarm, and one column's dependence plot."""

from typing import Any

import numpy as np
import pandas as pd

from boruta_lab.arrays import Floats
from boruta_lab.plots import style
from boruta_lab.plots.style import Figure, Trace, label, numbers
from boruta_lab.studies.effects import Effects

MOST_SWARMS = 15
MOST_LEVELS = 15
_SWARM_SLOTS = 60
_LOW_TO_HIGH = [[0, style.BLUE], [0.5, "#b9a7a0"], [1, style.VERMILION]]


def draw_beeswarm(effects: Effects, output: int, picked: int, height: int = 420) -> Figure:
    order = effects.strongest_first(output)
    shown = order[(np.arange(len(order)) < MOST_SWARMS) | (order == picked)].tolist()
    values = effects.values[:, shown, output].T
    slot = np.ptp(values) / _SWARM_SLOTS or 1.0
    heights = np.array([row + swarm_offsets(own / slot) for row, own in enumerate(values)])
    columns = [effects.rows.iloc[:, column] for column in shown]
    levels = np.array([_low_to_high(*each) for each in zip(columns, values, strict=True)])
    texts = np.array([[f"{label(c.name)} = {_worded(value)}" for value in c] for c in columns])
    ordered = ~np.isnan(levels)
    scale = {"tickvals": [0, 1], "ticktext": ["low", "high"], "thickness": 8, "outlinewidth": 0}
    coloured = {"color": numbers(levels[ordered]), "colorscale": _LOW_TO_HIGH, "cmin": 0, "cmax": 1}
    coloured["colorbar"] = scale | {"title": {"text": "the column’s value", "side": "right"}}
    rest = _dots(values[~ordered], heights[~ordered], texts[~ordered], color=style.GREY, symbol="x")
    ticks = [label(column.name, 22) for column in columns]
    ticks[shown.index(picked)] = f"<b>{ticks[shown.index(picked)]}</b>"
    return style.figure(
        [
            _dots(values[ordered], heights[ordered], texts[ordered], **coloured),
            rest | {"name": "missing", "showlegend": bool((~ordered).any())},
        ],
        height,
        xaxis=style.axis(_shap_title(effects, output)),
        yaxis=style.named_ticks(ticks, range=[len(shown) - 0.5, -0.7]),
        shapes=[style.upright(0, width=1)],
        annotations=[
            note for row, own in enumerate(columns) for note in _level_names(own, values[row], row)
        ],
    )


def swarm_offsets(values: Floats) -> Floats:
    """Values within one unit are stacked alternately above and below 0, at most 0.4 away."""
    slots = pd.Series(np.round(values))
    turn = slots.groupby(slots).cumcount().to_numpy()
    stacked = (turn + 1) // 2 * np.where(turn % 2, 1, -1)
    return np.asarray(0.4 * stacked / max(4, np.abs(stacked).max()))


def draw_dependence(effects: Effects, output: int, picked: int, height: int = 420) -> Figure:
    column, values = effects.rows.iloc[:, picked], effects.values[:, picked, output]
    texts = np.array([_worded(value) for value in column])
    jitter = np.random.default_rng(0).uniform(-0.2, 0.2, len(column))
    title, layout = label(column.name), {}
    if isinstance(column.dtype, pd.CategoricalDtype):
        common = pd.Series(texts).value_counts().index[:MOST_LEVELS]
        level = pd.Series(np.where(np.isin(texts, common), texts, "(rarer levels)"))
        ticks = pd.Series(values).groupby(level).mean().sort_values().index
        traces = [_dots(ticks.get_indexer(pd.Index(level)) + jitter, values, texts)]
        layout["xaxis"] = style.named_ticks(ticks, title=title, tickangle=-45 * (len(ticks) > 4))
    else:
        gaps = column.isna().to_numpy()
        traces = [_dots(column.to_numpy(float)[~gaps], values[~gaps], texts[~gaps])]
        layout["xaxis"] = style.axis(title, domain=[0, 0.86 if gaps.any() else 1])
        if gaps.any():
            apart = _dots(jitter[gaps], values[gaps], texts[gaps], color=style.GREY, symbol="x")
            traces.append(apart | {"xaxis": "x2"})
            layout["xaxis2"] = style.named_ticks(["missing"], domain=[0.9, 1], range=[-0.5, 0.5])
    shap_axis = style.axis(_shap_title(effects, output), zeroline=True, zerolinecolor=style.GREY)
    return style.figure(traces, height, yaxis=shap_axis, **layout)


def _dots(x: Floats, y: Floats, texts: Any, **marker: Any) -> Trace:
    return {
        "mode": "markers",
        "x": numbers(x),
        "y": numbers(y),
        "text": texts.tolist(),
        "hoverinfo": "text",
        "marker": {"color": style.BLUE, "size": 5, "opacity": 0.75} | marker,
        "showlegend": False,
    }


def _level_names(column: "pd.Series[Any]", values: Floats, row: int) -> list[Trace]:
    """A category's lowest and highest level, each beside its dots and in their colour."""
    if not isinstance(column.dtype, pd.CategoricalDtype):
        return []
    by_level = pd.Series(values, column.index).groupby(column)
    means = by_level.mean()[by_level.size() >= min(5, by_level.size().max())].sort_values()
    ends = ((0, "right", style.BLUE), (-1, "left", style.VERMILION))
    return [
        style.note(label(means.index[end], 16), x=means.iloc[end], xanchor=side, y=row - 0.48)
        | {"font": {"size": 10, "color": colour}}
        for end, side, colour in ends * (len(means) > 1)
    ]


def _low_to_high(column: "pd.Series[Any]", values: Floats) -> Floats:
    """From 0 to 1 by rank, so that one wild value does not take all the colour.

    Levels are ranked by their mean effect.
    """
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = pd.Series(values, column.index).groupby(column).transform("mean")
    ranks = column.rank() - column.rank().min()
    return (ranks / (ranks.max() or 1)).to_numpy()


def _worded(value: Any) -> str:
    if pd.isna(value):
        return "(missing)"
    return f"{value:.5g}" if isinstance(value, float) else label(value, 30)


def _shap_title(effects: Effects, output: int) -> str:
    return f"SHAP: change in {effects.unit} “{label(effects.outputs[output], 24)}”"
