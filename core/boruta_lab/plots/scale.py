"""An importance axis on which both the shadows and a far stronger column can be read."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from boruta_lab.arrays import Floats
from boruta_lab.plots import style

_DWARFED = 8  # columns this many times the shadows' reach would squeeze them into a line


@dataclass(frozen=True)
class Scale:
    """Even within `knee` of zero and logarithmic beyond it; with no knee, even throughout."""

    knee: float | None = None

    def place(self, values: Floats) -> Any:
        return style.numbers(values if self.knee is None else np.arcsinh(values / self.knee))

    def axis(self, title: str) -> dict[str, Any]:
        if self.knee is None:
            return style.axis(title)
        rising = self.knee * np.array([1.0, 3, 10, 30, 100, 300, 1e3, 3e3, 1e4, 1e5, 1e6])
        ticks = np.concatenate([-rising[::-1], [0], rising])
        labels = [f"{tick:g}".replace("-", "−") for tick in ticks]
        return style.axis(f"{title}, log-like scale", tickvals=self.place(ticks), ticktext=labels)


def fitting_scale(importances: Floats, shadows: Floats) -> Scale:
    reach = float(np.nanmax(np.abs(shadows)))
    if not reach or np.nanmax(importances) < _DWARFED * reach:
        return Scale()
    # A power of ten keeps the ticks round, and the axis still from one round to the next.
    return Scale(10.0 ** round(math.log10(reach / 4)))
