"""Each column's importances as a box, against the shadows and the bar."""

from dataclasses import dataclass

import numpy as np

from boruta_lab.arrays import Floats, Ints, Mask
from boruta_lab.plots import style
from boruta_lab.plots.marks import MARKS, axis_title, columns_in_view, mark_of
from boruta_lab.plots.scale import Scale, fitting_scale
from boruta_lab.plots.style import Figure, Trace, label
from boruta_lab.selection.evidence import Evidence
from boruta_lab.selection.verdicts import RAW, Verdicts

SHADOW_ROWS = ("shadow max", "shadow mean", "shadow min")
_ROW_PIXELS = 14


@dataclass(frozen=True, eq=False)
class Boxes:
    """A box is five numbers over the rounds: least, lower quartile, median, upper, most."""

    columns: Ints
    names: tuple[str, ...]
    marks: Ints
    hits: Ints
    rounds: Ints
    boxes: Floats  # columns × 5
    shadow_boxes: Floats  # SHADOW_ROWS × 5
    bar_box: Floats
    perc: float
    measure: str


def importance_boxes(
    verdicts: Verdicts, columns: Ints | None = None, raw: Evidence | None = None
) -> Boxes:
    """Needs at least one round. With `raw`, the values are that evidence's own importances."""
    columns = columns_in_view(verdicts) if columns is None else columns
    source = verdicts if raw is None else raw
    shadow = source.shadow
    measure = verdicts.measure if raw is None else RAW
    bar = verdicts.bar
    if measure != verdicts.measure:
        bar = np.percentile(shadow, verdicts.perc, axis=1)
    shadows = [summary(shadow, axis=1) for summary in (np.nanmax, np.nanmean, np.nanmin)]
    return Boxes(
        columns=columns,
        names=tuple(verdicts.names[column] for column in columns),
        marks=mark_of(verdicts)[columns],
        hits=verdicts.hits[columns],
        rounds=verdicts.rounds_played[columns],
        boxes=_five_numbers(source.real[:, columns]),
        shadow_boxes=_five_numbers(np.column_stack(shadows)),
        bar_box=_five_numbers(bar[:, None])[0],
        perc=verdicts.perc,
        measure=measure,
    )


def _five_numbers(values: Floats) -> Floats:
    percentile = np.nanpercentile if np.isnan(values).any() else np.percentile
    return np.transpose(percentile(values, [0, 25, 50, 75, 100], axis=0))


def draw_boxes(
    boxes: Boxes,
    picked: int | None = None,
    truth: Mask | None = None,
    height: int = 420,
    linear: bool = False,
) -> Figure:
    """`truth` is over all the table's columns; useful ones get a star."""
    n_rows = len(boxes.columns) + len(SHADOW_ROWS)
    scale = Scale() if linear else fitting_scale(boxes.boxes, boxes.shadow_boxes[:, 2])
    traces = []
    for position, mark in enumerate(MARKS):
        if len(rows := np.flatnonzero(boxes.marks == position)):
            traces.append(box_trace(boxes.boxes[rows], rows, mark.colour, scale))
            traces.append(_medians(boxes, rows, position, scale))
    shadow_rows = np.arange(len(boxes.columns), n_rows)
    traces.append(box_trace(boxes.shadow_boxes, shadow_rows, style.VIOLET, scale))
    traces.append(_bar_line(boxes, n_rows, scale))

    ticks = [label(name, 24) for name in boxes.names]
    if truth is not None:
        ticks = [f"{'★ ' * int(truth[c])}{t}" for c, t in zip(boxes.columns, ticks, strict=True)]
    shapes = [_band(len(boxes.columns) - 0.5, n_rows - 0.5, style.tint(style.VIOLET, 0.1))]
    for row in np.flatnonzero(boxes.columns == picked).tolist():
        ticks[row] = f"<b>{ticks[row]}</b>"
        shapes.append(
            _band(row - 0.5, row + 0.5, style.tint(style.AMBER, 0.22)) | {"name": "picked"}
        )
    ticks += [f"<i>{name}</i>" for name in SHADOW_ROWS]
    return style.figure(
        traces,
        max(height, _ROW_PIXELS * n_rows + 70),
        xaxis=scale.axis(axis_title(boxes.measure)),
        yaxis=style.named_ticks(
            ticks, range=[n_rows - 0.5, -0.6], ticklabelstandoff=4, showspikes=False
        ),
        shapes=shapes,
        hovermode="y unified",  # plain "y" tilts its label
        hoverdistance=8,
    )


def box_trace(five: Floats, rows: Ints, colour: str, scale: Scale, upright: bool = False) -> Trace:
    parts = ("lowerfence", "q1", "median", "q3", "upperfence")
    return {
        "type": "box",
        "orientation": "v" if upright else "h",
        "x" if upright else "y": rows.tolist(),
        **dict(zip(parts, scale.place(five.T), strict=True)),
        "width": 0.66,
        "whiskerwidth": 0,
        "line": {"color": colour, "width": 1.2},
        "fillcolor": style.tint(colour, 0.3),
        "hoverinfo": "skip",
        "showlegend": False,
    }


def _medians(boxes: Boxes, rows: Ints, position: int, scale: Scale) -> Trace:
    mark = MARKS[position]
    return {
        "type": "scatter",
        "mode": "markers",
        "name": mark.name,
        "x": scale.place(boxes.boxes[rows, 2]),
        "y": rows.tolist(),
        "customdata": boxes.columns[rows].tolist(),
        "text": [
            f"{mark.name}: median {boxes.boxes[row, 2]:.3g}, "
            f"{boxes.hits[row]} hits in {boxes.rounds[row]} rounds"
            for row in rows
        ],
        "hoverinfo": "text",
        "marker": {"color": mark.colour, "symbol": mark.symbol, "size": 6},
    }


def _bar_line(boxes: Boxes, n_rows: int, scale: Scale) -> Trace:
    return {
        "type": "scatter",
        "mode": "lines",
        "name": f"median bar (perc {boxes.perc:g})",
        "x": scale.place(boxes.bar_box[[2, 2]]),
        "y": [-1, n_rows],
        "line": {"color": style.INK, "width": 1.5, "dash": "dash"},
        "hoverinfo": "skip",
    }


def _band(top: float, bottom: float, colour: str) -> Trace:
    across = {"xref": "paper", "x0": 0, "x1": 1, "y0": top, "y1": bottom}
    return {"type": "rect", **across, "fillcolor": colour, "line": {"width": 0}, "layer": "below"}
