"""The default rule: centre, test once on all rounds, then ask what luck alone would give."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from boruta_lab.arrays import Floats, Ints, Mask
from boruta_lab.selection.bar import shadow_bars
from boruta_lab.selection.binomial import Regions, find_regions
from boruta_lab.selection.centring import centre
from boruta_lab.selection.evidence import Evidence
from boruta_lab.selection.luck_guard import luck_q_values, lucky_columns
from boruta_lab.selection.settings import RuleSettings
from boruta_lab.selection.surprise import Scores, two_surprises
from boruta_lab.selection.verdicts import ALONE, CONFIRMED, IN_FOREST, REJECTED, TENTATIVE, Verdicts

AUTO_PERCS = (100.0, 99.75, 99.5, 99.0, 98.0, 97.0, 96.0, 95.0, 92.5, 90.0)
ROUNDS_BEFORE_CENTRING = 5  # a mean of fewer shadows adds more noise than it takes away


class _Compared(NamedTuple):
    """The costly half of a verdict, which no slider changes."""

    real: Floats
    shadow: Floats
    q_value: Floats
    two_scores: tuple[Floats, Floats] | None  # per column: alone, and the mean in the forest


_COMPARED: WeakKeyDictionary[Evidence, dict[bool, _Compared]] = WeakKeyDictionary()


def _compared(evidence: Evidence, centred: bool) -> _Compared:
    if centred not in (known := _COMPARED.setdefault(evidence, {})):
        real, shadow = centre(evidence) if centred else (evidence.real, evidence.shadow)
        two_scores = None
        if evidence.alone is not None and len(evidence):
            alone = Scores(np.broadcast_to(evidence.alone, real.shape), evidence.shadow_alone)
            both = two_surprises(alone, Scores(real, shadow))
            real, shadow = map(np.maximum, *both)
            two_scores = both[0].real[0].copy(), both[1].real.mean(axis=0)
        q_value = luck_q_values(real, shadow, of_surprises=bool(two_scores))
        known[centred] = _Compared(real, shadow, q_value, two_scores)
    return known[centred]


def judge_guarded(evidence: Evidence, rule: RuleSettings) -> Verdicts:
    n_rounds, n_columns = evidence.real.shape
    centred = rule.centre and n_rounds >= ROUNDS_BEFORE_CENTRING
    real, shadow, q_value, both = _compared(evidence, centred)
    beats_luck = q_value <= (rule.fdr or 1.0)

    def test(bar: Floats) -> tuple[Regions, Mask, Mask]:
        hits = (real > bar[:, None]).sum(axis=0)
        regions = find_regions(hits, n_rounds, rule, n_columns)
        return regions, hits >= regions.accept_from, hits <= regions.reject_up_to

    percs = AUTO_PERCS if rule.perc == "auto" else (rule.perc,)
    if both and rule.perc == "auto" and rule.fdr is None:
        percs = percs[:1]  # with no guard, a tenth of all noise would clear the 90th every time
    bars = shadow_bars(shadow, percs, n_columns)
    if centred:  # below zero, a column could score a hit without entering a single tree
        bars = np.maximum(bars, 0)
    most_found = (test(bars[-1])[1] & beats_luck).sum()
    highest = next(
        i for i, bar in enumerate(bars) if (test(bar)[1] & beats_luck).sum() >= most_found
    )
    regions, accepted, rejected = test(bars[highest])
    stood_out = None
    if both:
        allowed = (rule.fdr or rule.alpha) * max(1, (accepted & beats_luck).sum())
        stood_out = _stood_out(*both, shadow, allowed)
    return Verdicts(
        names=evidence.names,
        rule=rule,
        code=np.select([accepted & beats_luck, rejected], [CONFIRMED, REJECTED], TENTATIVE),
        real=real,
        shadow=shadow,
        centred=centred,
        perc=percs[highest],
        bar=bars[highest],
        regions=regions,
        decided_in=np.zeros(n_columns, dtype=int),
        q_value=q_value,
        held_back=accepted & ~beats_luck,
        rough_fixed=np.zeros(n_columns, dtype=bool),
        stood_out=stood_out,
    )


def _stood_out(alone: Floats, in_forest: Floats, shadow: Floats, allowed: float) -> Ints:
    """The higher score always counts, and the other if the guard would let it pass as well."""
    by_itself = (alone >= in_forest) | (lucky_columns(alone, shadow, True) <= allowed)
    with_others = (in_forest > alone) | (lucky_columns(in_forest, shadow, True) <= allowed)
    return np.asarray(ALONE * by_itself + IN_FOREST * with_others)
