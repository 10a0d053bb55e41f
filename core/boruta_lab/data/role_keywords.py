"""Roles as flat keywords: those of `open_table`, which the command's flags mirror."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from boruta_lab.data.dataset import Dataset
from boruta_lab.data.names import find_name
from boruta_lab.data.roles import Roles, matching
from boruta_lab.errors import InputError

# In the order in which they apply, so that `keep` can take one column back from a pattern.
COLUMN_ROLES = {
    "leave_out": "left out",
    "keep": "feature",
    "weight": "weight",
    "group": "group",
    "order": "time order",
    "stratum": "stratum",
    "time": "follow-up",
    "adjust_for": "adjust for",
}
_PLAIN = ("task", "positive", "without_classes", "window", "date_parts", "rows")
ROLE_KEYWORDS = (*COLUMN_ROLES, *_PLAIN)


def with_role_keywords(dataset: Dataset, target: str | None, **told: Any) -> Dataset:
    """Whatever is not told stays as it is guessed."""
    columns, roles = dataset.table.columns, dataset.roles
    target = roles.target if target is None else dataset.find_column(target)
    if (target, rows := told.get("rows", roles.rows)) != (roles.target, roles.rows):
        roles = dataset.guessed_roles(target, rows)
    for keyword, role in COLUMN_ROLES.items():
        patterns = _several(told.pop(keyword, None))
        if names := [n for p in patterns for n in matching(p, columns) if n != target or n == p]:
            roles = replace(roles, order=()) if role == "time order" else roles
            roles = roles.assign(names, role)
            roles = replace(roles, kept=tuple(names)) if role == "feature" else roles
    if told.get("window"):
        if len(_several(told["window"])) != 3:
            raise InputError("A window is (column, first, last), with None for an open end.")
        name, first, last = ("" if part is None else str(part) for part in told["window"])
        told["window"] = find_name(name, columns), first, last
    if told.get("positive") is not None:
        told["positive"] = str(told["positive"])
    told["without_classes"] = _several(told.get("without_classes", roles.without_classes))
    return dataset.with_roles(replace(roles, **told))


def role_keywords(dataset: Dataset) -> dict[str, Any]:
    """The fewest that give this dataset's roles again."""
    roles, changes, unset = dataset.roles, dataset.role_changes(), Roles("")
    if "time order" in changes:
        changes["time order"] = list(roles.order)
    keywords: dict[str, Any] = {"target": roles.target}
    keywords |= {name: changes[role] for name, role in COLUMN_ROLES.items() if role in changes}
    return keywords | {n: v for n in _PLAIN if (v := getattr(roles, n)) != getattr(unset, n)}


def _several(given: object) -> Sequence[str]:
    if isinstance(given, Iterable) and not isinstance(given, str):
        return [str(each) for each in given]
    return [] if given is None else [str(given)]
