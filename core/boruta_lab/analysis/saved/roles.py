"""Roles for a saved file. A role that quotes a cell is saved as that cell's row, not its value."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from typing import Any

import msgspec
import pandas as pd

from boruta_lab.data.names import quoted
from boruta_lab.data.roles import Roles
from boruta_lab.data.targets import class_codes, label_of
from boruta_lab.errors import InputError

_QUOTING = ("positive", "without_classes", "window")
_DAY = len("2020-01-31")


def roles_record(roles: Roles, table: pd.DataFrame) -> dict[str, Any]:
    def row_of(name: str, text: Any) -> Any:
        alike = [text]
        if table[name].dtype.kind in "iuf":
            with suppress(ValueError):
                alike.append(label_of(float(text)))
        for spelling, cells in _spellings(table[name]).items():
            if text and (found := cells.isin(alike).to_numpy()).any():
                return {spelling: int(found.argmax())}
        return text

    return _with_cells(asdict(roles), row_of)


def roles_from(record: dict[str, Any], table: pd.DataFrame) -> Roles:
    def text_of(name: str, cell: Any) -> Any:
        if not isinstance(cell, dict):
            return cell
        ((spelling, row),) = cell.items()
        if msgspec.convert(row, int) not in range(len(table)):
            raise InputError(f"The table has no row {row}.")
        return _spellings(table[name])[spelling].iloc[row]

    return checked_roles(_with_cells(record, text_of))


def roles_without_cells(record: dict[str, Any]) -> tuple[Roles, tuple[str, ...]]:
    """For want of the table: the roles that point to no cell, and the names of the others."""
    blanked = _with_cells(record, lambda _, cell: None if isinstance(cell, dict) else cell)
    unknown = tuple(
        name for name in _QUOTING if (record.get(name) or None) != (blanked.get(name) or None)
    )
    return checked_roles({name: v for name, v in record.items() if name not in unknown}), unknown


def checked_roles(given: Any) -> Roles:
    """From untrusted JSON. Raises ValueError."""
    if isinstance(given, dict) and isinstance(one := given.get("stratum"), str | None):
        given = given | {"stratum": [one] if one else []}  # version 1 had at most one
    roles = msgspec.convert(given, Roles)
    if unknown := given.keys() - vars(roles).keys():
        raise InputError(f"There is no role {quoted(min(unknown))} in this version.")
    return roles


def _with_cells(roles: dict[str, Any], change: Callable[[str, Any], Any]) -> dict[str, Any]:
    roles, target = dict(roles), roles["target"]
    if roles.get("positive") is not None:
        roles["positive"] = change(target, roles["positive"])
    roles["without_classes"] = [change(target, each) for each in roles.get("without_classes", ())]
    if roles.get("window"):
        name, *ends = roles["window"]
        roles["window"] = [name, *(change(name, end) for end in ends)]
    return roles


def _spellings(column: pd.Series) -> dict[str, pd.Series]:
    codes, labels = class_codes(column)
    cells = pd.Series([*labels, ""]).take(codes)
    return {"row": cells} | ({"day_of_row": cells.str[:_DAY]} if column.dtype.kind == "M" else {})
