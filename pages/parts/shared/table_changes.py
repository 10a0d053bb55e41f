"""What the Data page's controls do. Each raises InputError and then changes nothing."""

from dataclasses import replace
from typing import Any

from boruta_lab.data.options import COLUMN_TYPES, ReadOptions
from boruta_lab.errors import InputError
from pages.parts.shared.workspace import current_workspace


def set_roles(**changes: Any) -> None:
    workspace = current_workspace()
    workspace.open(workspace.dataset.with_roles(replace(workspace.dataset.roles, **changes)))


def set_options(options: ReadOptions) -> None:
    workspace = current_workspace()
    workspace.open(workspace.dataset.with_options(options))


def give_role(names: list[str], role: str) -> None:
    workspace = current_workspace()
    dataset = workspace.dataset
    if role != "target":
        workspace.open(dataset.with_role(names, role))
    elif len(names) == 1:
        workspace.choose_target(names[0])
    else:
        raise InputError(f"Only one column can be the target, not {len(names):,}: choose one.")


def give_type(names: list[str], kind: str) -> None:
    """`kind` is one of COLUMN_TYPES. Anything else goes back to the guess."""
    options = current_workspace().dataset.options
    types = {name: old for name, old in options.types if name not in names}
    if kind in COLUMN_TYPES:
        types |= dict.fromkeys(names, kind)
    set_options(replace(options, types=tuple(types.items())))


def declare_missing(code: str) -> None:
    options = current_workspace().dataset.options
    set_options(replace(options, missing=(*options.missing, code)))
