"""The test of hits against a fair coin, with its corrections for testing many columns."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

import numpy as np

from boruta_lab.arrays import Floats, Ints
from boruta_lab.selection.settings import RuleSettings


@dataclass(frozen=True)
class Regions:
    """Where the corrected test really cut. Between the two bounds lies the tentative region."""

    n_rounds: int
    reject_up_to: int  # -1: no count of hits is low enough
    accept_from: int  # n_rounds + 1: no count is high enough
    accept_level: float = 0.0  # the corrected alpha that a p-value had to reach
    n_tested: int = 0  # columns


def _ways(n_rounds: int) -> list[int]:
    # Whole numbers keep the tails exact, so that a p-value on a cut-off falls the right way.
    return list(accumulate(range(n_rounds), lambda c, k: c * (n_rounds - k) // (k + 1), initial=1))


def coin_chances(n_rounds: int) -> Floats:
    """P(X = hits) for 0 to n_rounds hits."""
    outcomes = 1 << n_rounds
    return np.array([ways / outcomes for ways in _ways(n_rounds)])


@lru_cache(maxsize=512)
def at_most(n_rounds: int) -> Floats:
    """P(X ≤ hits) for 0 to n_rounds hits. Reversed, it is P(X ≥ hits)."""
    outcomes = 1 << n_rounds
    return np.array([ways / outcomes for ways in accumulate(_ways(n_rounds))])


def find_regions(hits: Ints, n_rounds: int, rule: RuleSettings, n_columns: int) -> Regions:
    """Regions for the `hits` of the columns in play, out of `n_columns` in the table."""
    tail = at_most(n_rounds)
    # R asks for p < alpha where BorutaPy asks for p ≤ alpha.
    passes = np.less if rule.method == "r" else np.less_equal
    levels = [_cut_off(tail[count], n_rounds, rule, n_columns) for count in (hits, n_rounds - hits)]
    low, high = (int(passes(tail, level).sum()) for level in levels)
    return Regions(n_rounds, low - 1, n_rounds + 1 - high, levels[1], len(hits))


def _cut_off(p_values: Floats, n_rounds: int, rule: RuleSettings, n_columns: int) -> float:
    if rule.correction == "none":
        return rule.alpha
    if rule.correction == "bonferroni":
        return rule.alpha / n_columns
    steps = np.arange(1, len(p_values) + 1) / len(p_values) * rule.alpha
    passed = steps[np.sort(p_values) <= steps]
    benjamini_hochberg = float(passed[-1] if len(passed) else steps[0])
    if rule.correction == "two_step":
        return min(benjamini_hochberg, rule.alpha / max(n_rounds, 1))
    return benjamini_hochberg
