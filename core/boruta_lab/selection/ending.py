"""When a run has played enough rounds."""

import math
from collections.abc import Sequence

from boruta_lab.selection.evidence import Evidence
from boruta_lab.selection.rules import judge
from boruta_lab.selection.settings import LEAST_OFFERED_ALPHA, Settings, make_settings

COSTLY_CELLS = 200_000
_EARLIER = 0.75  # of the rounds: the verdicts then are set against those now
_MAY_CHANGE = 0.03  # of the confirmed columns, since some always lie on the guard's edge
# With few finds, the guard is limited by the rounds: the rest could still bring this down to 0.05.
_FEW_FINDS, _WITHIN_REACH = 3, 0.15
_USUAL = make_settings()
_LOOKS = range(16, _USUAL.max_iter, 4)


def looks(evidence: Evidence) -> Sequence[int]:
    """The numbers of rounds after which a run may end."""
    return _LOOKS if evidence.n_rows * len(evidence.names) >= COSTLY_CELLS else ()


def has_settled(evidence: Evidence) -> bool:
    """By the default rule, so that moving `perc` or `alpha` never calls for more rounds."""
    n_rounds, n_columns = len(evidence), len(evidence.names)
    if n_rounds not in looks(evidence):
        return False
    verdicts = judge(evidence, _USUAL.rule)
    now, count = verdicts.confirmed, verdicts.counts["confirmed"]
    if count < _FEW_FINDS and (verdicts.q_value[~now] < _WITHIN_REACH).any():
        return False
    # A perfect record has to pass the strictest alpha too, which takes more rounds if it is rare.
    least_level = min(LEAST_OFFERED_ALPHA * count, _USUAL.rule.alpha) / n_columns
    if count and n_rounds < -math.log2(least_level):
        return False
    before = judge(evidence.first(int(_EARLIER * n_rounds)), _USUAL.rule).confirmed
    return bool((now != before).sum() <= _MAY_CHANGE * count)


def rounds_wanted(evidence: Evidence, settings: Settings) -> int:
    """As far as these rounds tell."""
    ends_at = evidence.settled_after if settings.end_early else None
    return min(settings.max_iter, ends_at or settings.max_iter)


def as_far_as_wanted(evidence: Evidence, settings: Settings) -> Evidence:
    return evidence.first(rounds_wanted(evidence, settings))


def is_enough(evidence: Evidence, settings: Settings) -> bool:
    if len(evidence) >= rounds_wanted(evidence, settings):
        return True
    return settings.rule.drops_columns and bool(judge(evidence, settings.rule).decided_in.all())


def ended_early(evidence: Evidence, settings: Settings) -> bool:
    return len(evidence) == rounds_wanted(evidence, settings) < settings.max_iter


def notes_of(evidence: Evidence, settings: Settings) -> tuple[str, ...]:
    """What was done to the rows, and why the rounds ended."""
    note = f"Ended after {len(evidence)} rounds, as the verdicts had settled."
    return evidence.notes + (note,) * ended_early(evidence, settings)
