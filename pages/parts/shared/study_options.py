"""A study's own controls. Their values outlast the page, and come back with a saved analysis."""

from typing import Any

from boruta_lab.studies.study import Study
from pages.parts.shared.bound import bound
from pages.parts.shared.workspace import current_workspace


def option(kind: type[Study[Any]], name: str, default: Any) -> Any:
    return current_workspace().options_of(kind).get(name, default)


def set_option(kind: type[Study[Any]], name: str, value: Any) -> None:
    current_workspace().options_of(kind)[name] = value


def option_binding(kind: type[Study[Any]], name: str, shown: Any) -> dict[str, Any]:
    return bound(f"{kind.name}_{name}", shown, lambda new: set_option(kind, name, new))
