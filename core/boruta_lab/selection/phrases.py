"""Settings and times as short phrases."""

from typing import Any

from boruta_lab.selection.settings import SETTINGS, Settings

_ALWAYS_NAMED = ("method", "perc", "alpha", "max_depth", "sample_frac")


def describe(settings: Settings, without: tuple[str, ...] = ()) -> str:
    """The main settings, and any other that is not the method's own."""
    given = settings.parameters
    others = [name for name in settings.unusual_parameters if name not in _ALWAYS_NAMED]
    named = [name for name in (*_ALWAYS_NAMED, *others) if name not in without]
    return " · ".join(phrase(name, given[name]) for name in named)


def phrase(name: str, value: Any) -> str:
    if name == "method":
        return str(value)
    return f"{SETTINGS[name].short or name} {setting_value(name, value)}"


def setting_value(name: str, value: Any) -> str:
    if value is None and name == "max_depth":
        return "unlimited"
    if value is None or isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:g}" if isinstance(value, float) else str(value)


def duration(seconds: float) -> str:
    if seconds < 9.95:
        return f"{max(seconds, 0.1):.1f} s"
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"
