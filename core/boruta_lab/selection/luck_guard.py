"""What share of the columns at some height would be there by luck, as the shadows tell."""

import numpy as np

from boruta_lab.arrays import Floats, Ints

_MEANS_PER_VALUE = 3  # a steady column reaches its own mean in about every second round


def luck_q_values(real: Floats, shadow: Floats, of_surprises: bool = False) -> Floats:
    """Per column: the estimated share of luck among the columns at least as important."""
    n_rounds, n_columns = real.shape
    if n_rounds == 0:
        return np.ones(n_columns)
    means = real.mean(axis=0)
    best_first = np.argsort(-means, kind="stable")
    lucky = lucky_columns(means[best_first], shadow, of_surprises)
    # Where few columns enter the trees, most means exceed most single rounds, of noise too.
    in_a_round = _count_at_least(np.sort(real, axis=None), means[best_first]) / n_rounds
    found = np.minimum(np.arange(1, n_columns + 1), _MEANS_PER_VALUE * in_a_round)
    share = np.where(means[best_first] > 0, lucky / np.maximum(found, lucky), 1.0)
    q_value = np.empty(n_columns)
    q_value[best_first] = np.minimum.accumulate(share[::-1])[::-1]
    return q_value


def lucky_columns(levels: Floats, shadow: Floats, of_surprises: bool) -> Floats:
    """How many columns luck alone would lift to each level. There is one level per column."""
    ordered = np.sort(shadow, axis=None)
    as_good = _count_at_least(ordered, levels)
    # The count is itself a sample. A margin on top keeps the seed from deciding.
    if of_surprises:  # these are spread evenly enough to be read between two shadows
        between = np.interp(levels, ordered, np.arange(len(ordered))[::-1])
        count = np.maximum(between, as_good - 1)
        at_most = 1 + count + np.sqrt(np.maximum(np.minimum(count, 1), count / 4))
    else:
        at_most = 1 + as_good + np.sqrt(as_good)
    return np.asarray(at_most / (len(shadow) + 1) * len(levels) / shadow.shape[1])


def _count_at_least(ordered: Floats, levels: Floats) -> Ints:
    # The mean of equal values can round to just above them.
    return len(ordered) - np.searchsorted(ordered, levels - 1e-6 * np.abs(levels))
