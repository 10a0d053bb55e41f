"""A control for any setting, made from its entry. Its state is the workspace's flat parameters."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from boruta_lab.selection.settings import SETTINGS
from boruta_lab.setting import AUTO, Number, is_auto
from pages.parts.shared.bound import bound
from pages.parts.shared.workspace import current_workspace

_LARGEST_TYPED = 2**32 - 1


def setting_control(name: str) -> None:
    entry, value = SETTINGS[name], current_workspace().settings.parameters[name]
    if isinstance(entry.range, Number) and entry.range.stops:
        slider(name, entry.label, value, entry.help)
    elif isinstance(entry.range, Number):
        number_box(name, value)
    elif len(entry.range.titles) == 2:
        off, on = entry.range.titles
        binding = binding_for(name, value != off, {False: off, True: on})
        st.toggle(entry.label, value != off, help=entry.help, **binding)
    else:
        select_box(name, entry.range.titles, value)


def binding_for(
    name: str, shown: Any, meaning: Mapping[Any, Any] | None = None, key: str = ""
) -> dict[str, Any]:
    """`meaning` maps widget values to the parameter's, where they differ."""

    def store(new: Any) -> None:
        current_workspace().choose(name, (meaning or {}).get(new, new))

    return bound(key or f"setting_{name}", shown, store)


def slider(name: str, label: str, value: Any, tip: str | None = None) -> None:
    scale = _scale(name)
    # A link or a saved run may bring a value that lies between the stops.
    stops = sorted({*scale.stops, value} - {None})
    shown = scale.none if value is None else value
    st.select_slider(
        label,
        [*stops, scale.none] if scale.none else stops,
        shown,
        format_func=lambda stop: stop if isinstance(stop, str) else f"{stop:g}",
        help=tip,
        **binding_for(name, shown, {scale.none: None}),
    )


def select_box(name: str, titles: Mapping[Any, str], value: Any, key: str = "") -> None:
    options = list(titles)
    st.selectbox(
        SETTINGS[name].label,
        options,
        options.index(value),
        format_func=titles.__getitem__,
        help=SETTINGS[name].help,
        **binding_for(name, value, key=key),
    )


def number_box(name: str, in_force: Any) -> None:
    """Empty is "auto", or else the default."""

    def store(new: int | None) -> None:
        current_workspace().change(**{name: entry.default if new is None else new})

    entry, scale, given = SETTINGS[name], _scale(name), current_workspace().parameters[name]
    value = None if is_auto(given) else int(given)
    binding = bound(f"setting_{name}", value, store)
    # Only a number box whose default is empty can be emptied again.
    st.session_state.setdefault(binding["key"], value)
    most = int(min(scale.most, max(value or 0, _LARGEST_TYPED)))
    placeholder = AUTO if is_auto(in_force) else f"{AUTO} ({in_force})"
    st.number_input(
        entry.label,
        int(scale.least),
        most,
        None,
        1,
        placeholder=placeholder,
        help=entry.help,
        **binding,
    )


def _scale(name: str) -> Number:
    scale = SETTINGS[name].range
    assert isinstance(scale, Number)
    return scale
