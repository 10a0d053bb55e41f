"""Time to an event. An outcome is rows × (follow-up time, 1 for an event or 0 for censored)."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from boruta_lab.arrays import Floats
from boruta_lab.data.features import has_kind
from boruta_lab.data.names import find_name, folded, listed, quoted, words
from boruta_lab.data.spellings import NO, YES
from boruta_lab.data.targets import class_codes, has_target
from boruta_lab.errors import InputError

_ENDPOINTS = "os|dfs|pfs|rfs|dss|efs|dmfs|pfi|dfi"
_SURVIVAL = rf"(?:(?:overall|.* free|.* specific) )?survival|surv|{_ENDPOINTS}"
_UNIT = r"(?:in )?(?:day|week|month|year|mo|yr)s?"
_EVENT_NAME = re.compile(
    r"(?:.* )?(?:event|death|dead|died|deceased|cens|censor|censored|relapse|recurrence)(?: .*)?"
    rf"|(?:(?:vital|{_SURVIVAL}) )?stat(?:us)?|fstat|fustat|delta|{_ENDPOINTS}"
)
_TIME_NAME = re.compile(
    rf"(?:[a-z]|fu ?|surv)?time(?: {_UNIT})?|lenfol|(?:.* )?follow ?up(?: .*)?|fu {_UNIT}"
    rf"|(?:{_UNIT}|time) (?:to|until) .*|(?:{_SURVIVAL})(?: ?(?:time|{_UNIT})(?: .*)?)?"
    rf"|{_UNIT} (?:of )?(?:survival|survived)"
)
_EVENT_MARKS = {"e", "event", "observed", "cens", "censor", "censored"}
_TIME_MARKS = {"t", "time", "duration", "days", "weeks", "months", "years"}
_HAPPENED = re.compile(r"(?:1 ?: ?)?(?:dead|death|died|deceased|event|relapsed?|recurred|failed)")
_DID_NOT = re.compile(r"(?:0 ?: ?)?(?:alive|living|censor(?:ed)?|survived)")
_LEAST_TIMES = 5
_MOST_LABELS = 4
_MOST_STEPS = 200  # of a curve


class Curve(NamedTuple):
    label: str
    times: Floats
    event_free: Floats  # the share of rows, from each time on


def guess_time(table: pd.DataFrame, target: str) -> str | None:
    """The follow-up time, where it and the target are named or labelled as such a pair is."""
    event = " ".join(words(target))
    is_event = bool(_EVENT_NAME.fullmatch(event)) or _reads_as_outcome(table[target])
    if not is_event and _EVENT_MARKS.isdisjoint(words(target)):
        return None
    numbers = table.columns[has_kind(table, "iuf")]
    names = {name: " ".join(words(name)) for name in numbers if name != target}
    found = [name for name in names if _are_twins(target, name)] or [
        name for name in names if is_event and _TIME_NAME.fullmatch(names[name])
    ]
    found = [name for name in found if table[name].nunique() >= _LEAST_TIMES]
    if len(found) > 1:  # os_time goes with os_status, and dtime with death
        shared = [name for name in found if set(words(name)) & set(words(target))]
        usual = (f"{event[:1]}time", "futime", "time", "(?:os|overall survival)(?: .*)?")
        found = shared or [n for each in usual for n in found if re.fullmatch(each, names[n])][:1]
    if len(found) != 1 or not table[found[0]].min() >= 0:
        return None
    try:
        events_of(table[target], None)
    except InputError:  # such as a status of open or closed
        return None
    return str(found[0])


def _reads_as_outcome(target: pd.Series) -> bool:
    """Such as alive and dead, whatever the column is called."""
    labels = target.dropna().unique()[:_MOST_LABELS] if target.dtype.kind == "O" else ()
    return any(_DID_NOT.fullmatch(folded(str(label))) for label in labels)


def _are_twins(event: str, time: str) -> bool:
    """As `e.tdm` and `t.tdm` are, or `stroke_event` and `stroke_days`."""
    one, other = set(words(event)), set(words(time))
    return set() < one - other <= _EVENT_MARKS and set() < other - one <= _TIME_MARKS


def events_of(target: pd.Series, event: str | None) -> tuple[pd.Series, list[str]]:
    """1 for an event, 0 for censored and NaN for unknown; and the labels that mean an event."""
    known = has_target(target)
    codes, labels = class_codes(target.where(known))
    events = (
        _event_labels(labels, str(target.name))
        if event is None
        else [find_name(event, labels, "class")]
    )
    happened = np.isin(codes, [labels.index(label) for label in events])
    return pd.Series(np.where(known, happened, np.nan), name=target.name), events


def _event_labels(labels: tuple[str, ...], name: str) -> list[str]:
    """All but those that mean censored, so that competing events count alike."""
    plain = {label: folded(label) for label in labels}
    if list(plain.values()) == ["1", "2"]:  # as R's survival package has it
        return [labels[1]]
    yes, no = {*YES, "1"}, {*NO, "0"}
    if "censored" in words(name):
        yes, no = no, yes
    happened = [label for label, word in plain.items() if word in yes or _HAPPENED.fullmatch(word)]
    censored = [label for label, word in plain.items() if word in no or _DID_NOT.fullmatch(word)]
    if censored and len(labels) <= _MOST_LABELS:
        return [label for label in labels if label not in censored]
    if happened and len(labels) <= 2:
        return happened
    raise InputError(
        f"The target {quoted(name)} has {listed(labels)}: choose the one that means an event, "
        "as its positive class."
    )


def _risk_table(outcome: Floats) -> tuple[Floats, Floats]:
    """Each distinct time, and the share of the rows still followed that have the event then."""
    times, at, leaving = np.unique(outcome[:, 0], return_inverse=True, return_counts=True)
    return times, np.bincount(at, outcome[:, 1]) / leaving[::-1].cumsum()[::-1]


def log_rank_scores(outcome: Floats) -> Floats:
    """The event less the Nelson–Aalen hazard up to the row's time: early events score high."""
    times, hazard = _risk_table(outcome)
    return np.asarray(outcome[:, 1] - hazard.cumsum()[times.searchsorted(outcome[:, 0])])


def kaplan_meier(outcome: Floats, label: str) -> Curve:
    times, hazard = _risk_table(outcome)
    steps = np.unique(np.linspace(0, len(times) - 1, _MOST_STEPS).round().astype(int))
    return Curve(label, np.append(0, times[steps]), np.append(1, np.cumprod(1 - hazard)[steps]))
