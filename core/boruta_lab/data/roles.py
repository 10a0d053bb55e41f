"""What each column of a table is for."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import Any

import pandas as pd

from boruta_lab.data.identifiers import (
    repeating_identifier,
    unusable_columns,
)
from boruta_lab.data.limits import MAX_CLASSES
from boruta_lab.data.names import find_name, quoted, words
from boruta_lab.data.options import pairs
from boruta_lab.data.survival import guess_time
from boruta_lab.data.time_order import guess_order
from boruta_lab.errors import InputError

ROLES = (
    "feature",
    "target",
    "follow-up",
    "adjust for",
    "weight",
    "group",
    "time order",
    "stratum",
    "left out",
)
BY_CHOICE = "your choice"
# Each role with the field of Roles that holds it.
SINGLE_ROLES = {"weight": "weight", "group": "group", "follow-up": "time"}
SHARED_ROLES = {"time order": "order", "stratum": "stratum", "adjust for": "adjust_for"}
_TARGET_NAMES = (
    *("target", "label", "y", "outcome", "class", "response", "decision"),
    *("churn", "survived", "diagnosis"),
)


@dataclass(frozen=True)
class Roles:
    """`Roles(**json.loads(json.dumps(asdict(roles))))` round-trips."""

    target: str
    task: str = "auto"
    positive: str | None = None  # this class against the rest
    weight: str | None = None
    group: str | None = None
    order: tuple[str, ...] = ()  # a date or a number, and perhaps a time of day
    stratum: tuple[str, ...] = ()  # their combinations
    left_out: tuple[tuple[str, str], ...] = ()  # (column, reason)
    without_classes: tuple[str, ...] = ()
    window: tuple[str, str, str] | None = None  # (column, first, last); "" leaves an end open
    date_parts: bool = False  # month, weekday and hour of each date, as further features
    rows: str = "auto"  # "independent": do not look for groups or a series that no role names
    kept: tuple[str, ...] = ()  # features, even if they are found to name the groups
    time: str | None = None  # the follow-up time, up to the target's event or censoring
    adjust_for: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for field in SHARED_ROLES.values():
            names = getattr(self, field) or ()
            object.__setattr__(self, field, (names,) if isinstance(names, str) else tuple(names))
        object.__setattr__(self, "left_out", pairs(self.left_out))
        object.__setattr__(self, "without_classes", tuple(self.without_classes))
        object.__setattr__(self, "kept", tuple(self.kept))
        object.__setattr__(self, "window", tuple(self.window) if self.window else None)

    def by_column(self) -> dict[str, str]:
        """The role of each column that is not a plain feature."""
        roles = {name: "left out" for name, _ in self.left_out}
        roles |= {name: role for role, f in SHARED_ROLES.items() for name in getattr(self, f)}
        roles |= {name: role for role, f in SINGLE_ROLES.items() if (name := getattr(self, f))}
        return roles | {self.target: "target"}

    def assign(self, names: Iterable[str], role: str) -> "Roles":
        """Give these columns a role other than the target. Whoever held it becomes a feature."""
        chosen = dict.fromkeys(names)
        if self.target in chosen:
            raise InputError(f"{quoted(self.target)} is the target: choose another target first.")
        if role in SINGLE_ROLES and len(chosen) != 1:
            raise InputError(f"Only one column can be the {role}, not {len(chosen):,}: choose one.")
        left_out = {name: why for name, why in self.left_out if name not in chosen}
        if role == "left out":
            left_out = dict.fromkeys(chosen, BY_CHOICE) | dict(self.left_out)
        held: dict[str, Any] = {}
        for each, field in SHARED_ROLES.items():
            others = (name for name in getattr(self, field) if name not in chosen)
            held[field] = (*others, *(chosen if each == role else ()))
        for each, field in SINGLE_ROLES.items():
            other = None if getattr(self, field) in chosen else getattr(self, field)
            held[field] = next(iter(chosen)) if each == role else other
        kept = tuple(name for name in self.kept if role == "feature" or name not in chosen)
        return replace(self, left_out=pairs(left_out), kept=kept, **held)


def matching(pattern: str, names: Iterable[str]) -> list[str]:
    """The column with exactly this name, or those that fit its * and ?, in any case."""
    every = list(names)
    if pattern in every or not {"*", "?"} & set(pattern):
        return [find_name(pattern, every)]
    wild = pattern.casefold().replace("[", "[[]")
    found = [name for name in every if fnmatchcase(name.casefold(), wild)]
    if not found:
        raise InputError(f"No column fits {quoted(pattern)}: * stands for any text, as in gene_*.")
    return found


def guess_target(table: pd.DataFrame) -> str:
    """A column with a telling name, or else the last one that could be a target."""
    short = {" ".join(words(name)): name for name in table.columns if len(name) <= 12}
    if "x" in short:
        short.pop("y", None)  # a coordinate
    named = [short[name] for name in _TARGET_NAMES if name in short]
    candidates = table[list(dict.fromkeys([*named, *table.columns[:-21:-1]]))]
    # A constant stays a candidate: its user should hear that the target has only one class.
    unusable = {name for name, why in unusable_columns(candidates).items() if why != "constant"}
    for name in candidates.columns.drop(list(unusable)):
        column = table[name]
        many_labels = column.dtype.kind == "O" and column.nunique() > MAX_CLASSES
        if column.dtype.kind not in "Mm" and not many_labels:
            return str(name)
    return str(table.columns[-1])


def guess_roles(table: pd.DataFrame, target: str, rows: str = "auto") -> Roles:
    order, time = guess_order(table, target), guess_time(table, target)
    group = repeating_identifier(table, {target, *order})
    left_out = unusable_columns(table)
    for name in (target, group, time):
        left_out.pop(name or "", None)
    if rows == "independent":
        left_out |= {group: "identifier"} if group else {}
        group, order = None, ()
    return Roles(target, time=time, group=group, order=order, left_out=pairs(left_out), rows=rows)
