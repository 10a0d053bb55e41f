"""Sentences about a result as a whole: what it found, at which level, and what decides."""

import math

import numpy as np

from boruta_lab.data.names import counted, listed, quoted
from boruta_lab.selection.binomial import at_most
from boruta_lab.selection.verdicts import Verdicts

_FEW_ROUNDS = 20


def conclusion(verdicts: Verdicts, target: str) -> str:
    count, tentative = verdicts.counts["confirmed"], verdicts.counts["tentative"]
    columns = counted(len(verdicts.names), "column")
    if not count:
        return f"None of {columns} is {'yet ' * bool(tentative)}confirmed for {quoted(target)}."
    best = listed(verdicts.names[at] for at in verdicts.best_first[: min(count, 3)])
    verb = "is" if count == 1 else "are"
    naming = f", led by {best}" if count > 3 else f": {best}"
    return f"{count:,} of {columns} {verb} confirmed for {quoted(target)}{naming}."


def level_sentence(verdicts: Verdicts) -> str:
    """Enough to work the accept region out by hand."""
    regions, alpha = verdicts.regions, verdicts.rule.alpha
    n_rounds, level = regions.n_rounds, regions.accept_level
    ways = {
        "none": f"alpha {alpha:g}",
        "bonferroni": f"alpha {alpha:g} ÷ {counted(len(verdicts.names), 'column')}",
    }
    how = ways.get(verdicts.rule.correction)
    if how is None and verdicts.rule.correction == "two_step" and level == alpha / n_rounds:
        how = f"alpha {alpha:g} ÷ {counted(n_rounds, 'round')}"
    elif how is None:
        passing = round(level / alpha * regions.n_tested)
        how = f"Benjamini–Hochberg: alpha {alpha:g} × {passing:,} ÷ {regions.n_tested:,} columns"
    opening = f"The level is {level:.2g} ({how})."
    if (hits := regions.accept_from) > n_rounds:
        return f"{opening} A coin hits every time with chance {0.5**n_rounds:.2g}: too often."
    chance = at_most(n_rounds)[n_rounds - hits]
    return f"{opening} A coin gets {hits:,} of {n_rounds:,} or more with chance {chance:.2g}."


def what_decides(verdicts: Verdicts, moved: str) -> str:
    """For a setting that was moved and changed no verdict."""
    if held := int((verdicts.held_back & verdicts.tentative).sum()):
        have = f"{counted(held, 'column')} {'has' if held == 1 else 'have'} the hits"
        if moved == "fdr":
            least = verdicts.q_value[verdicts.held_back].min()
            return f"No verdict changed: {have}, but the next needs a guard of {least:.2g}."
        return f"No verdict changed. The luck guard decides: {have}, but may be luck."
    hits, confirmed = verdicts.hits, verdicts.confirmed
    sides = [
        f"the confirmed have {np.min(hits[confirmed]):,} or more" if confirmed.any() else "",
        f"the others {np.max(hits[~confirmed]):,} or fewer" if not confirmed.all() else "",
    ]
    told = ", ".join(filter(None, sides))
    if not confirmed.any():
        told = f"no column has more than {np.max(hits):,}"
    return f"No verdict changed. The hits decide: of {verdicts.n_rounds:,}, {told}."


def why_none(verdicts: Verdicts) -> str:
    """The likely cause, where no column is confirmed."""
    n_rounds, rate = verdicts.n_rounds, verdicts.rule.fdr
    if verdicts.regions.accept_from > n_rounds and n_rounds < _FEW_ROUNDS:
        return f"{counted(n_rounds, 'round')} cannot pass the test. Raise max_iter."
    if rate and verdicts.held_back.any() and (n_rounds + 1) * rate < 1:
        return f"the luck guard needs {math.ceil(1 / rate)} rounds or more. Raise max_iter."
    if verdicts.tentative.any():
        count = counted(verdicts.counts["tentative"], "column")
        return f"{count} stayed tentative, which transform(X, weak=True) keeps."
    return "no column beat its shadows. The data may be too noisy, or the rows too few."
