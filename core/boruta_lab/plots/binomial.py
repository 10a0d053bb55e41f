"""A fair coin's hits with the test's three regions, and each column at its own hits."""

from dataclasses import dataclass

import numpy as np

from boruta_lab.arrays import Floats, Ints, Mask
from boruta_lab.plots import style
from boruta_lab.plots.marks import MARKS, mark_of
from boruta_lab.plots.style import Figure, Trace, label, numbers
from boruta_lab.selection.binomial import Regions, coin_chances
from boruta_lab.selection.verdicts import CONFIRMED, REJECTED, TENTATIVE, Verdicts

TALLEST_PILE = 20
_REGIONS = (("reject", style.GREY), ("tentative", style.AMBER), ("accept", style.BLUE))


@dataclass(frozen=True, eq=False)
class CoinTest:
    """Columns with equal hits form a pile, of which at most TALLEST_PILE are drawn."""

    regions: Regions
    chances: Floats  # for 0 to n_rounds hits
    piles: Ints  # 0 to n_rounds hits, then those that left early × MARKS: how many columns
    columns: Ints  # those drawn; the rest run over these
    names: tuple[str, ...]
    pile: Ints
    hits: Ints
    rounds: Ints
    level: Ints  # the place in the pile, from 0
    marks: Ints
    settled: Mask  # its verdict comes from an earlier round or the rough fix, not from this test


def coin_test(verdicts: Verdicts, picked: int | None = None) -> CoinTest:
    regions, hits, marks = verdicts.regions, verdicts.hits, mark_of(verdicts)
    n_rounds = regions.n_rounds
    pile = np.where(verdicts.rounds_played < n_rounds, n_rounds + 1, hits)
    order = verdicts.best_first
    order = order[np.lexsort((order != picked, marks[order], pile[order]))]
    piles = np.bincount(pile * len(MARKS) + marks, minlength=(n_rounds + 2) * len(MARKS))
    piles = piles.reshape(-1, len(MARKS))
    columns = order[
        _places_among(pile[order] * len(MARKS) + marks[order]) < _room(piles)[pile, marks][order]
    ]
    by_region = np.select(
        [(hits >= regions.accept_from) & ~verdicts.held_back, hits <= regions.reject_up_to],
        [CONFIRMED, REJECTED],
        TENTATIVE,
    )
    return CoinTest(
        regions=regions,
        chances=coin_chances(regions.n_rounds),
        piles=piles,
        columns=columns,
        names=tuple(verdicts.names[column] for column in columns),
        pile=pile[columns],
        hits=hits[columns],
        rounds=verdicts.rounds_played[columns],
        level=_places_among(pile[columns]),
        marks=marks[columns],
        settled=((by_region != verdicts.code) & (pile <= n_rounds))[columns],
    )


def _places_among(labels: Ints) -> Ints:
    """For sorted labels: each one's place among its equals, from 0."""
    return np.asarray(np.arange(len(labels)) - labels.searchsorted(labels))


def _room(piles: Ints) -> Ints:
    """How many of each mark are drawn. A pile that is cut keeps every mark that it has."""
    sizes, is_there = piles.sum(axis=1, keepdims=True), piles > 0
    spare = TALLEST_PILE - is_there.sum(axis=1, keepdims=True)
    cut = is_there + (piles - is_there) * spare // np.maximum(
        sizes - is_there.sum(axis=1, keepdims=True), 1
    )
    return np.where(sizes > TALLEST_PILE, cut, piles)


def _x_of(test: CoinTest, piles: Ints) -> list[float]:
    """Columns that left early had fewer rounds, so they stand apart from the axis."""
    n_rounds = test.regions.n_rounds
    return list(np.where(piles > n_rounds, -1 - n_rounds / 9, piles).tolist())


def draw_coin_test(test: CoinTest, picked: int | None = None, height: int = 420) -> Figure:
    n_rounds = test.regions.n_rounds
    edges = (0, test.regions.reject_up_to + 1, test.regions.accept_from, n_rounds + 1)
    traces, shapes, notes = [], [], []
    for (name, colour), start, end in zip(_REGIONS, edges, edges[1:], strict=False):
        if start < end:
            traces.append(_coin_bars(test, name, colour, start, end))
            shapes.append(_region(name, colour, start, end))
            notes.append(_region_note(name, start, end, n_rounds))
    for position, mark in enumerate(MARKS):
        marker = {"color": mark.colour, "symbol": mark.symbol, "size": 7.5}
        traces += _dots(test, (test.marks == position) & ~test.settled, mark.name, marker)
    hollow = {
        "color": [MARKS[position].colour for position in test.marks[test.settled]],
        "symbol": "circle-open",
        "size": 7.5,
        "line": {"width": 2},
    }
    traces += _dots(test, test.settled, "settled earlier or by rough fix", hollow)
    traces += _pile_sizes(test)
    for dot in np.flatnonzero(test.columns == picked).tolist():
        notes.append(_pointer(test, dot))

    left = _x_of(test, np.array([n_rounds + 1]))[0] if test.piles[-1].any() else 0
    if left:
        notes.append(style.note("left<br>early", x=left, y=0.54, yref="paper", yanchor="bottom"))
    tallest = int(test.piles.sum(axis=1).max())
    top = TALLEST_PILE + 8 if tallest > TALLEST_PILE else max(tallest, 10) + 1
    margin = 0.5 + n_rounds / 80
    return style.figure(
        traces,
        height,
        xaxis=style.axis(
            f"hits in {n_rounds:,} rounds" if n_rounds != 1 else "hits in 1 round",
            range=[1.5 * left - margin, n_rounds + margin],
            anchor="y2",
            showgrid=False,
            tickvals=list(range(0, n_rounds + 1, _tick_step(n_rounds))),
        ),
        yaxis=style.axis(
            "a fair coin's chance",
            domain=[0.56, 1],
            range=[0, 1.45 * float(test.chances.max())],
            tickformat=".0%",
            nticks=4,
            showgrid=False,
            fixedrange=True,
        ),
        yaxis2=style.axis(
            "columns", domain=[0, 0.53], range=[0.2, top], tickvals=[5, 10, 15, 20], fixedrange=True
        ),
        shapes=shapes,
        annotations=notes,
        bargap=0.12,
        barmode="overlay",
    )


def _tick_step(n_rounds: int) -> int:
    return next(step for step in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000) if n_rounds <= 8 * step)


def _coin_bars(test: CoinTest, name: str, colour: str, start: int, end: int) -> Trace:
    return {
        "type": "bar",
        "name": f"{name} region",
        "x": list(range(start, end)),
        "y": numbers(test.chances[start:end]),
        "marker": {"color": style.tint(colour, 0.8)},
        "hovertemplate": f"A coin gives %{{x}} hits with chance %{{y:.2~%}}<extra>{name}</extra>",
        "showlegend": False,
    }


def _region(name: str, colour: str, start: int, end: int) -> Trace:
    return {
        "type": "rect",
        "name": name,
        "x0": start - 0.5,
        "x1": end - 0.5,
        "yref": "paper",
        "y0": 0,
        "y1": 1,
        "fillcolor": style.tint(colour, 0.11),
        "line": {"width": 0},
        "layer": "below",
    }


def _region_note(name: str, start: int, end: int, n_rounds: int) -> Trace:
    span = f"{start}–{end - 1}" if end - start > 1 else f"{start}"
    # The outer labels hug the edges, so that narrow regions keep theirs in view.
    x, anchor = {"reject": (-0.5, "left"), "accept": (n_rounds + 0.5, "right")}.get(
        name, ((start + end - 1) / 2, "center")
    )
    place = {"x": x, "xanchor": anchor, "align": anchor, "y": 1, "yref": "paper", "yanchor": "top"}
    return style.note(f"<b>{name}</b><br>{span}", **place)


def _dots(test: CoinTest, which: Mask, name: str, marker: Trace) -> list[Trace]:
    dots = np.flatnonzero(which)
    trace = {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "yaxis": "y2",
        "x": _x_of(test, test.pile[dots]),
        "y": (test.level[dots] + 1).tolist(),
        "customdata": test.columns[dots].tolist(),
        "text": [
            f"<b>{label(test.names[dot])}</b>: {MARKS[test.marks[dot]].name}<br>"
            f"{test.hits[dot]} hits in {test.rounds[dot]} rounds"
            for dot in dots
        ],
        "hoverinfo": "text",
        "marker": marker,
    }
    return [trace] if len(dots) else []


def _pile_sizes(test: CoinTest) -> list[Trace]:
    """Unseen bars carry the counts, because only a bar's text can be turned upright."""
    tall = np.flatnonzero(test.piles.sum(axis=1) > TALLEST_PILE)
    trace = {
        "type": "bar",
        "name": "piles",
        "yaxis": "y2",
        "x": _x_of(test, tall),
        "y": [TALLEST_PILE + 1] * len(tall),
        "text": [" + ".join(f"{size:,}" for size in pile if size) for pile in test.piles[tall]],
        "textposition": "outside",
        "textangle": -90,
        "textfont": {"size": 10},
        "constraintext": "none",
        "marker": {"color": "rgba(0,0,0,0)", "line": {"width": 0}},
        "hoverinfo": "skip",
        "showlegend": False,
    }
    return [trace] if len(tall) else []


def _pointer(test: CoinTest, dot: int) -> Trace:
    on_the_right = 2 * test.hits[dot] > test.regions.n_rounds
    return {
        "name": "picked",
        "text": f"<b>{label(test.names[dot], 24)}</b>",
        "x": _x_of(test, test.pile[[dot]])[0],
        "y": int(test.level[dot]) + 1,
        "yref": "y2",
        "ax": -24 if on_the_right else 24,
        "ay": -34,
        "xanchor": "right" if on_the_right else "left",
        "arrowcolor": style.INK,
        "arrowwidth": 1.2,
        "standoff": 4,
        "bgcolor": style.PAPER,
        "bordercolor": style.INK,
    }
