"""Which columns are confirmed at each value of a setting."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from boruta_lab.arrays import Floats, Ints, Mask
from boruta_lab.plots import style
from boruta_lab.plots.style import Figure, Trace, label, numbers

_NOT_PICKED = style.tint(style.GREY, 0.16)
# For useful, useless and unknown columns: the names and colours of picked and of not picked.
_KINDS = {
    "useful": (("useful, picked", style.BLUE), ("useful, missed", style.tint(style.AMBER, 0.45))),
    "useless": (("useless, picked", style.VERMILION), ("useless, left out", _NOT_PICKED)),
    "columns": (("confirmed", style.BLUE), ("not confirmed", _NOT_PICKED)),
}
_SOME = 0.45  # the opacity of a cell that only some runs confirm
_MOST_LABELS = 50
_FEWEST_SHOWN = 20
MOST_SHOWN = 120


@dataclass(frozen=True, eq=False)
class Heatmap:
    steps: tuple[str, ...]  # the setting's values, as labels
    columns: Ints
    names: tuple[str, ...]
    share: Floats  # steps × columns; NaN for a step with no finished run
    truth: Mask | None  # over `columns`


def confirmed_heatmap(
    share: Floats,
    steps: Sequence[str],
    names: Sequence[str],
    truth: Mask | None = None,
    most: int = MOST_SHOWN,
    picked: int | None = None,
) -> Heatmap:
    """In the table's order. Past `most`, the columns that are useful or most often confirmed."""
    interest = np.nansum(share, axis=0) + (0 if truth is None else 0.5 * truth)
    if picked is not None:
        interest[picked] = np.inf
    if len(names) > most:  # columns that are never confirmed must not crowd out the others' names
        most = min(most, max(_FEWEST_SHOWN, int(np.count_nonzero(interest))))
    columns = np.sort(np.argsort(-interest, kind="stable")[:most])
    return Heatmap(
        steps=tuple(steps),
        columns=columns,
        names=tuple(names[column] for column in columns),
        share=share[:, columns],
        truth=None if truth is None else truth[columns],
    )


def heatmap_caption(each_row: str, n_columns: int, repeats: int = 1) -> str:
    return (
        f"Each row of cells is a selection {each_row}."
        + " Only the columns most often confirmed are shown." * (n_columns > MOST_SHOWN)
        + " Point at a paler cell for its share of the runs." * (repeats > 1)
    )


def draw_heatmap(
    heatmap: Heatmap,
    title: str,
    picked: int | None = None,
    line: tuple[float, str] | None = None,
    height: int = 360,
) -> Figure:
    """`title` names the setting. `line` is a place among the steps, from 0, and its label."""
    truth, n_columns = heatmap.truth, len(heatmap.columns)
    kinds = {"columns": np.ones(n_columns, dtype=bool)}
    if truth is not None:
        kinds = {"useful": truth, "useless": ~truth}
    traces = [_cells(heatmap, title, kind, which) for kind, which in kinds.items() if which.any()]
    for kind, which in kinds.items():
        (name, colour), other = _KINDS[kind]
        is_partial = ((heatmap.share > 0) & (heatmap.share < 1) & which).any()
        some = [(f"{name} in some runs", style.tint(colour, _SOME))] * bool(is_partial)
        traces += [_legend_entry(*entry) for entry in ((name, colour), *some, other)]

    shapes = []
    if line is not None:
        dashed = {"color": style.INK, "width": 1.5, "dash": "dash"}
        ends = {"x": [-1, n_columns], "y": [line[0]] * 2, "hoverinfo": "skip"}
        traces.append({"type": "scatter", "mode": "lines", "name": line[1], "line": dashed, **ends})
    for place in np.flatnonzero(heatmap.columns == picked).tolist():
        around = {"x0": place - 0.5, "x1": place + 0.5, "y0": 0, "y1": 1, "yref": "paper"}
        shapes.append({"type": "rect", "name": "picked", **around, "line": {"color": style.INK}})
    named = range(0, n_columns, -(-n_columns // _MOST_LABELS))
    return style.figure(
        traces,
        max(height, 16 * len(heatmap.steps) + 140),
        xaxis=style.axis(
            tickvals=list(named),
            ticktext=[label(heatmap.names[place], 20) for place in named],
            range=[-0.5, n_columns - 0.5],
            # Slanted the other way, as Plotly would, the last names run off the edge and vanish.
            tickangle=0 if n_columns * max(map(len, heatmap.names)) <= 100 else -45,
            ticklabeloverflow="allow",  # the margin then grows for a long first name
            showgrid=False,
        ),
        yaxis=style.named_ticks(heatmap.steps, title=title, range=[-0.5, len(heatmap.steps) - 0.5]),
        shapes=shapes,
    )


def _cells(heatmap: Heatmap, title: str, kind: str, which: Mask) -> Trace:
    (_, picked_colour), (_, other_colour) = _KINDS[kind]
    some = style.tint(picked_colour, _SOME)
    n_steps, n_columns = heatmap.share.shape
    return {
        "type": "heatmap",
        "name": kind,
        "x": list(range(n_columns)),
        "y": list(range(n_steps)),
        "z": numbers(np.where(which, heatmap.share, np.nan)),
        "customdata": [heatmap.columns.tolist()] * n_steps,
        "text": [
            [f"<b>{name}</b>, {title} {step}" for name in names]
            for names in [[label(name) for name in heatmap.names]]
            for step in heatmap.steps
        ],
        "hovertemplate": "%{text}<br>confirmed in %{z:.0%} of runs<extra></extra>",
        "hoverongaps": False,
        "colorscale": [[0, other_colour], [1e-6, some], [1 - 1e-6, some], [1, picked_colour]],
        "zmin": 0,
        "zmax": 1,
        "showscale": False,
        "xgap": 1,
        "ygap": 1,
    }


def _legend_entry(name: str, colour: str) -> Trace:
    marker = {"color": colour, "symbol": "square", "size": 12}
    nowhere = {"x": [None], "y": [None]}
    return {"type": "scatter", "mode": "markers", "name": name, "marker": marker, **nowhere}
