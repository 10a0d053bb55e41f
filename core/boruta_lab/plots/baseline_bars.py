"""One bar per column, by the number that a method picks by."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from boruta_lab.arrays import Array, Floats, Ints, Mask
from boruta_lab.plots import style
from boruta_lab.plots.style import Figure, label, numbers
from boruta_lab.studies.baselines.information import Information
from boruta_lab.studies.baselines.top_k import SeedSpread
from boruta_lab.studies.baselines.trial import Pick

MOST_BARS = 30
_BEFORE_BREAK = 20


@dataclass(frozen=True, eq=False)
class Bars:
    """The arrays are over all columns."""

    title: str
    values: Array
    best_first: Ints
    errors: Floats | None = None
    notes: Sequence[str] | None = None
    cut_off: float | None = None


def bars_of(pick: Pick) -> Bars:
    detail = pick.detail
    if isinstance(detail, Information):
        order = np.argsort(-detail.values, kind="stable")
        return Bars(detail.title.lower(), detail.values, order, cut_off=detail.cut_off)
    assert isinstance(detail, SeedSpread)
    seeds = len(detail.fits)
    notes = [f"<br>in the top {detail.k} for {n} of {seeds} seeds" for n in detail.times_in_top]
    order = np.argsort(-detail.mean, kind="stable")
    return Bars("importance", detail.mean, order, detail.spread if seeds > 1 else None, notes)


def draw_bars(pick: Pick, names: Sequence[str], height: int = 300) -> Figure:
    bars = bars_of(pick)
    shown, breaks = _in_view(bars.best_first, int(pick.picked.sum()))
    tentative: Mask = np.zeros(len(names), bool) if pick.tentative is None else pick.tentative
    kinds = [
        ("picked", pick.picked, style.BLUE),
        ("tentative", tentative, style.AMBER),
        ("left out", ~pick.picked & ~tentative, style.GREY),
    ]
    traces = []
    for kind, which, colour in kinds:
        places = np.flatnonzero(which[shown])
        columns = shown[places]
        trace = {
            "type": "bar",
            "name": kind,
            "x": places.tolist(),
            "y": numbers(bars.values[columns]),
            "width": 0.75,
            "hovertext": [_hover(bars, column, names[column]) for column in columns],
            "hoverinfo": "text",
            "marker": {"color": colour},
        }
        if bars.errors is not None:
            errors = numbers(bars.errors[columns])
            trace["error_y"] = {"array": errors, "color": style.INK, "thickness": 1, "width": 2}
        traces.append(trace)
    if bars.cut_off is not None:
        ends = {"x": [-1, len(shown)], "y": [bars.cut_off] * 2, "hoverinfo": "skip"}
        dashed = {"color": style.INK, "width": 1.5, "dash": "dash"}
        traces.append({"mode": "lines", "name": "cut-off", "line": dashed, **ends})
    window = f"the first {len(shown)} of {len(names):,}"
    if breaks:
        window = f"the first {_BEFORE_BREAK}, then where the picks end, of {len(names):,}"
    return style.figure(
        traces,
        height,
        xaxis=style.named_ticks(
            [label(names[column], 16) for column in shown],
            title=window if len(shown) < len(names) else "",
            range=[-0.6, len(shown) - 0.4],
            tickangle=-60,
        ),
        yaxis=style.axis(bars.title),
        barmode="overlay",
        shapes=[style.upright(_BEFORE_BREAK - 0.5, dash="dot", width=1)] if breaks else [],
    )


def _in_view(best_first: Ints, n_picked: int) -> tuple[Ints, bool]:
    """The columns to draw, and whether some between the best and the last picked are skipped."""
    after = MOST_BARS - _BEFORE_BREAK
    resume = max(_BEFORE_BREAK, min(n_picked - after // 2, len(best_first) - after))
    shown = np.concatenate([best_first[:_BEFORE_BREAK], best_first[resume : resume + after]])
    return shown, resume > _BEFORE_BREAK


def _hover(bars: Bars, column: int, name: str) -> str:
    note = bars.notes[column] if bars.notes else ""
    return f"<b>{label(name)}</b>: {bars.values[column]:.4g}{note}"
