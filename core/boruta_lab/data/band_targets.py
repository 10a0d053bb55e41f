"""The target in each band of a column, with its 95% interval."""

from typing import NamedTuple

import numpy as np

from boruta_lab.arrays import Floats, Ints

Z = 1.96


class BandRows(NamedTuple):
    band: Ints  # per row
    weights: Floats  # per row
    worth: Floats  # per band: as how many independent rows of equal weight it counts

    def means(self, values: Floats) -> Floats:
        return np.bincount(self.band, self.weights * values) / np.bincount(self.band, self.weights)


class BandTargets(NamedTuple):
    values: Floats
    low: Floats
    high: Floats
    overall: float
    title: str  # what the values are
    trends: tuple[str, str]  # words for a column that falls and that rises with them
    template: str = ""  # of a value; empty for a plain amount


def shares(rows: BandRows, flags: Floats, label: str) -> BandTargets:
    """With Wilson's interval."""
    share, pull = rows.means(flags), Z**2 / rows.worth
    middle = (share + pull / 2) / (1 + pull)
    reach = np.sqrt(share * (1 - share) * pull + pull**2 / 4) / (1 + pull)
    overall = float(np.average(flags, weights=rows.weights))
    trends = f"Lower in {label}", f"Higher in {label}"
    ends = np.minimum(middle - reach, share), np.maximum(middle + reach, share)
    return BandTargets(share, *ends, overall, f"share of {label}", trends, "{:.0%}")


def means(rows: BandRows, values: Floats, name: str) -> BandTargets:
    """A small band's spread leans on that of all rows."""
    mean, scale = rows.means(values), np.ptp(values) or 1.0
    squares = ((values - mean[rows.band]) / scale) ** 2
    variance = (rows.worth * rows.means(squares) + 3 * squares.mean()) / (rows.worth + 2)
    reach = Z * scale * np.sqrt(variance / rows.worth)
    overall = float(np.average(values, weights=rows.weights))
    trends = "Target falls", "Target rises"
    return BandTargets(mean, mean - reach, mean + reach, overall, f"mean {name}", trends)


def risks(rows: BandRows, log_rank_scores: Floats, events: Floats) -> BandTargets:
    """Events over those expected at the same follow-up, with a Poisson interval."""
    observed = rows.means(events) * rows.worth
    expected = np.maximum(observed - rows.means(log_rank_scores) * rows.worth, 1e-3)
    low, high = (np.maximum(np.sqrt(observed) + side * Z / 2, 0) ** 2 for side in (-1, 1))
    title, trends = "risk, against the average", ("Risk falls", "Risk rises")
    return BandTargets(
        observed / expected, low / expected, high / expected, 1, title, trends, "×{:.2f}"
    )
