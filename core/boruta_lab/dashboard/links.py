"""The view as the query of an address. It names no uploaded table, column or value."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import msgspec

from boruta_lab.analysis.origin import Origin, example_origin
from boruta_lab.analysis.saved.roles import checked_roles
from boruta_lab.dashboard.workspace import FIRST_EXAMPLE, Workspace
from boruta_lab.data.examples import EXAMPLES, GENERATOR, Recipe
from boruta_lab.data.names import find_name, quoted
from boruta_lab.data.roles import Roles
from boruta_lab.errors import InputError
from boruta_lab.selection.settings import DEFAULTS, SETTINGS, make_settings
from boruta_lab.setting import parse_value

_OWN_TABLE = {"table": "own"}
_RECIPE = {f"table_{name}": name for name in asdict(Recipe())}
_KEYS = (*DEFAULTS, *_OWN_TABLE, *_RECIPE, "example", "roles", "column", "view", "round")
_LONGEST_VALUE = 6000
_MOST_COMPLAINTS = 8


def link_for(workspace: Workspace, page: str = "") -> dict[str, str]:
    """What is left out has its default."""
    link = _example_link(workspace) if workspace.example else dict(_OWN_TABLE)
    for name, value in workspace.parameters.items():
        # Class weights by label would give away cells.
        if value != DEFAULTS[name] and isinstance(value, str | int | float | None):
            link[name] = _spelled(value)
    if view := workspace.views.get(page):
        link["view"] = view
    if page == "explore" and (position := workspace.replay.linked or workspace.replay.position):
        link["round"] = str(position)
    return link


def follow_link(workspace: Workspace, link: Mapping[str, str], page: str = "") -> list[str]:
    """Show what the link asks for, and return a sentence for each part that could not be used."""
    if not link or link == link_for(workspace, page):
        return []
    complaints = [
        f"The link's {quoted(key)} is not a setting, and was ignored."
        for key in link
        if key not in _KEYS
    ]

    def attempt(key: str, use: Callable[[str], object]) -> None:
        try:
            if key in link:
                use(link[key][:_LONGEST_VALUE])
        except (ValueError, RecursionError, OverflowError) as error:
            cause = f" {error}"[:300] if isinstance(error, InputError) else ""
            bad = f"The link's {key}, {quoted(link[key])}, cannot be used, so the default is."
            complaints.append(bad + cause)

    if "example" in link:
        _follow_example(workspace, attempt)
    elif "table" in link and workspace.own_table:
        workspace.open(workspace.own_table)
        complaints.append(
            "This link was made on an uploaded table, perhaps another. Its settings are now in "
            f"force for {quoted(workspace.own_table.name)}."
        )
    elif "table" in link:
        complaints.append(
            "This link was made on an uploaded table, which a link never carries. Its settings "
            "are in force: upload the table, or open a saved analysis."
        )
    parameters: dict[str, Any] = {}
    for name in DEFAULTS:
        attempt(name, partial(_add_parameter, parameters, name))
    workspace.set_parameters(parameters)
    attempt("view", partial(workspace.views.__setitem__, page))
    attempt("round", lambda text: setattr(workspace.replay, "linked", max(1, int(text))))
    return complaints[-_MOST_COMPLAINTS:]


def _example_link(workspace: Workspace) -> dict[str, str]:
    link, dataset = {"example": str(workspace.example)}, workspace.dataset
    if workspace.example == GENERATOR:
        link |= {key: _spelled(getattr(workspace.recipe, name)) for key, name in _RECIPE.items()}
    if dataset.roles != workspace.example_dataset.roles:
        plain = asdict(Roles(""))
        given = {name: v for name, v in asdict(dataset.roles).items() if v != plain[name]}
        # The server refuses a long address. Cut short, it opens and says what was lost.
        link["roles"] = json.dumps(given, separators=(",", ":"))[:_LONGEST_VALUE]
    if workspace.picked is not None:
        link["column"] = dataset.problem.names[workspace.picked]
    return link


def _follow_example(
    workspace: Workspace, attempt: Callable[[str, Callable[[str], object]], None]
) -> None:
    chosen, recipes = [FIRST_EXAMPLE], [Recipe()]
    attempt("example", lambda key: chosen.append(find_name(key, EXAMPLES, "example")))

    def change_recipe(name: str, text: str) -> None:
        recipes.append(replace(recipes[-1], **{name: parse_value(text)}))

    # Columns before rows: from the default's 1,000 rows they never pass the limit on cells.
    for key, name in reversed(_RECIPE.items()):
        attempt(key, partial(change_recipe, name))
    origins: list[Origin] = [example_origin(chosen[-1], recipes[-1])]

    def change_roles(text: str) -> None:
        origins.append(origins[0].with_roles(checked_roles(msgspec.json.decode(text))))

    def pick(name: str) -> None:
        names = workspace.dataset.feature_names
        workspace.picked = names.index(find_name(name, names))

    attempt("roles", change_roles)
    workspace.show(origins[-1])
    workspace.picked = None
    attempt("column", pick)


def _add_parameter(parameters: dict[str, Any], name: str, text: str) -> None:
    value = SETTINGS[name].parsed(text)
    if not isinstance(value, str | int | float | None):
        raise InputError("A link takes only words and numbers.")
    taken = make_settings(**parameters, **{name: value}).parameters[name]
    if isinstance(value, bool) and not isinstance(taken, bool):
        raise InputError(f"{name} is not a switch.")
    parameters[name] = value


def _spelled(value: object) -> str:
    return str(value).lower().removesuffix(".0")
