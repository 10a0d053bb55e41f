"""Importance and hits over the rounds."""

from dataclasses import dataclass

import numpy as np

from boruta_lab.arrays import Floats, Ints
from boruta_lab.plots import style
from boruta_lab.plots.marks import MARKS, columns_in_view, mark_of
from boruta_lab.plots.scale import Scale, fitting_scale
from boruta_lab.plots.style import Figure, Trace, label
from boruta_lab.selection.binomial import Regions
from boruta_lab.selection.verdicts import Verdicts

_MOST_ROUNDS_DRAWN = 120


@dataclass(frozen=True, eq=False)
class History:
    """A long run is thinned to evenly spaced rounds. Values are NaN once a column has left."""

    rounds: Ints  # counted from 1
    columns: Ints
    names: tuple[str, ...]
    marks: Ints
    importance: Floats  # rounds × columns
    hits: Floats  # rounds × columns, running totals
    bar: Floats
    shadow_reach: Floats  # the median of the best shadow, as one number
    perc: float
    measure: str
    regions: Regions


def round_history(verdicts: Verdicts, columns: Ints | None = None) -> History:
    columns = columns_in_view(verdicts) if columns is None else columns
    n_rounds = verdicts.n_rounds
    drawn = np.linspace(0, n_rounds - 1, min(n_rounds, _MOST_ROUNDS_DRAWN)).round().astype(int)
    importance = verdicts.real[:, columns][drawn]
    hits = np.cumsum(verdicts.hit[:, columns], axis=0)[drawn]
    return History(
        rounds=drawn + 1,
        columns=columns,
        names=tuple(verdicts.names[column] for column in columns),
        marks=mark_of(verdicts)[columns],
        importance=importance,
        hits=np.where(np.isnan(importance), np.nan, hits),
        bar=verdicts.bar[drawn],
        shadow_reach=np.median(np.nanmax(verdicts.shadow, axis=1), keepdims=True),
        perc=verdicts.perc,
        measure=verdicts.measure,
        regions=verdicts.regions,
    )


def draw_importance_history(
    history: History, picked: int | None = None, height: int = 300, linear: bool = False
) -> Figure:
    scale = Scale() if linear else fitting_scale(history.importance, history.shadow_reach)
    bar = _guide(f"bar (perc {history.perc:g})", history.rounds.tolist(), scale.place(history.bar))
    return style.figure(
        [*_lines(history, history.importance, picked, scale), bar],
        height,
        xaxis=_round_axis(history),
        yaxis=scale.axis(history.measure),
    )


def draw_hit_history(history: History, picked: int | None = None, height: int = 300) -> Figure:
    last = history.regions.n_rounds
    coin = _guide("a fair coin", [1, last], [0.5, last / 2])
    return style.figure(
        [*_lines(history, history.hits, picked, Scale()), coin],
        height,
        xaxis=_round_axis(history),
        yaxis=style.axis("hits so far", rangemode="tozero"),
    )


def _round_axis(history: History) -> Trace:
    few = {"dtick": 1} if history.regions.n_rounds < 10 else {}
    return style.axis("round", showgrid=False, **few)


def _lines(history: History, values: Floats, picked: int | None, scale: Scale) -> list[Trace]:
    """One trace holds all the lines of a mark, with a gap between columns."""
    is_picked = history.columns == picked
    opacity = 0.3 if is_picked.any() else 0.75

    def trace(members: Ints, name: str, line: Trace) -> Trace:
        points = len(history.rounds) + 1
        gapped = np.vstack([values[:, members], np.full(len(members), np.nan)])
        return {
            "type": "scatter",
            "mode": "lines" if points > 2 else "markers",
            "name": name,
            "x": [*history.rounds.tolist(), None] * len(members),
            "y": scale.place(gapped.T.ravel()),
            "customdata": np.repeat(history.columns[members], points).tolist(),
            "text": np.repeat([label(history.names[m], 40) for m in members], points).tolist(),
            "hovertext": [f"{value:.4g}" for value in gapped.T.ravel().tolist()],
            "hovertemplate": "<b>%{text}</b><br>round %{x}: %{hovertext}<extra></extra>",
            "line": line,
        }

    traces = []
    for position, mark in reversed(list(enumerate(MARKS))):
        if len(members := np.flatnonzero((history.marks == position) & ~is_picked)):
            line = {"color": style.tint(mark.colour, opacity), "width": 1.3}
            traces.append(trace(members, mark.name, line) | {"legendrank": position})
    for member in np.flatnonzero(is_picked):
        line = {"color": MARKS[history.marks[member]].colour, "width": 3.5}
        name = f"<b>{label(history.names[member], 24)}</b>"
        traces.append(trace(np.array([member]), name, line) | {"meta": "picked"})
    return traces


def _guide(name: str, x: list[float], y: list[float]) -> Trace:
    line = {"color": style.INK, "width": 1.5, "dash": "dash"}
    points = {"x": x, "y": y, "hoverinfo": "skip"}
    return {"type": "scatter", "mode": "lines", "name": name, "line": line, **points}
