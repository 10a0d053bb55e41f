"""How many columns beat one noise column, by its distribution and its draw."""

from collections.abc import Sequence

import numpy as np

from boruta_lab.arrays import Mask
from boruta_lab.plots import style
from boruta_lab.plots.style import Figure, label
from boruta_lab.studies.baselines.noise_column import DRAWS, NoisePicks

_MOST_NAMED = 6


def draw_noise_picks(
    picks: NoisePicks, used: Mask, names: Sequence[str], height: int = 300
) -> Figure:
    """Hovering over a draw names the columns by which it differs from the `used` pick."""
    draws = np.concatenate(list(picks.picked.values()))
    counts = draws.sum(axis=1)
    places = np.add.outer(np.arange(len(picks.picked)), np.linspace(-0.2, 0.2, DRAWS))
    means = {
        "type": "bar",
        "name": "mean",
        "y": counts.reshape(-1, DRAWS).mean(axis=1).tolist(),
        "width": 0.6,
        "marker": {"color": style.tint(style.BLUE, 0.3)},
        "hoverinfo": "skip",
    }
    dots = {
        "mode": "markers",
        "name": "one draw of the noise",
        "x": places.ravel().tolist(),
        "y": counts.tolist(),
        "text": [
            f"<b>{count:,} picked</b>"
            + _listing("adds", drawn & ~used, names)
            + _listing("drops", used & ~drawn, names)
            for count, drawn in zip(counts, draws, strict=True)
        ],
        "hoverinfo": "text",
        "marker": {"color": style.BLUE, "size": 8},
    }
    return style.figure(
        [means, dots],
        height,
        xaxis=style.named_ticks(picks.picked, title="the noise column’s distribution"),
        yaxis=style.axis(f"columns picked, of {len(names):,}", rangemode="tozero"),
    )


def _listing(verb: str, which: Mask, names: Sequence[str]) -> str:
    columns = np.flatnonzero(which)
    named = ", ".join(label(names[column], 16) for column in columns[:_MOST_NAMED])
    more = f" and {len(columns) - _MOST_NAMED:,} more" * (len(columns) > _MOST_NAMED)
    return f"<br>{verb} {named}{more}" if len(columns) else ""
