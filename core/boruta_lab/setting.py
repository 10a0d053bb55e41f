"""One entry per setting. Checks, flags, controls, captions and docstrings are all made from it."""

import json
import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any

from boruta_lab.errors import InputError

AUTO = "auto"
Given = Mapping[str, Any]  # the flat parameters, with those declared earlier already resolved
_AS_GIVEN: Any = object()


def is_auto(value: Any) -> bool:
    return isinstance(value, str) and value == AUTO


@dataclass(frozen=True)
class OneOf:
    titles: Mapping[Any, str]

    def __str__(self) -> str:
        return ", ".join(map(repr, self.titles))

    def checked(self, name: str, value: Any) -> Any:
        allowed = list(self.titles)
        if not isinstance(value, Hashable) or value not in allowed:
            raise InputError(f"{name} must be one of {self}, not {value!r}.")
        return allowed[allowed.index(value)]


SWITCH = OneOf({False: "Off", True: "On"})


@dataclass(frozen=True)
class Number:
    least: float
    most: float
    whole: bool = False  # then `least` is allowed; otherwise a value must lie above it
    below_most: bool = False
    none: str = ""  # what None means, if it is allowed
    stops: Sequence[float] = ()  # of a slider; without them, the control is a number box

    def __str__(self) -> str:
        if self.whole:
            return f"a whole number from {self.least} to {self.most:,}"
        return f"above {self.least} and {'below' if self.below_most else 'at most'} {self.most}"

    def checked(self, name: str, value: Any) -> Any:
        if value is None and self.none:
            return None
        if self.whole and isinstance(value, Integral) and self.least <= int(value) <= self.most:
            return int(value)
        number = float(value) if isinstance(value, Real) and not self.whole else math.nan
        if self.least < number < self.most or (number == self.most and not self.below_most):
            return number
        raise InputError(f"{name} must be {self}, not {value!r}.")


@dataclass(frozen=True)
class Setting:
    default: Any
    range: OneOf | Number
    label: str  # of its control
    help: str
    short: str = ""  # its name in a caption, where that is not the parameter's
    aliases: tuple[str, ...] = ()  # further flags
    auto: Callable[[Given], Any] = lambda _: AUTO  # what is left as "auto" is settled by the run
    auto_help: str = ""
    classic: Any = _AS_GIVEN  # its fixed value, if the classic methods have no use for it
    # Whether it has a control, from the parameters and the number of classes.
    offered: Callable[[Given, int], bool] = lambda *_: True

    @property
    def is_guarded_only(self) -> bool:
        return self.classic is not _AS_GIVEN

    @property
    def is_switch(self) -> bool:
        return isinstance(self.range, OneOf) and True in self.range.titles

    @property
    def description(self) -> str:
        """For `--help` and docstrings."""
        none = self.range.none if isinstance(self.range, Number) else ""
        parts = [self.help, f"None is {none}." * bool(none)]
        return " ".join(
            filter(None, [*parts, f'"auto" is {self.auto_help}.' * bool(self.auto_help)])
        )

    def resolved(self, name: str, given: Given) -> Any:
        value = given[name]
        if self.is_guarded_only and not is_guarded(given):
            return self.classic
        if is_auto(value) and is_auto(self.default) and is_auto(value := self.auto(given)):
            return AUTO
        return self.range.checked(name, value)

    def parsed(self, text: str) -> Any:
        """From a flag or a link. `resolved` says what is wrong with it."""
        is_option = isinstance(self.range, OneOf) and text in self.range.titles
        return text if is_option else parse_value(text)


def is_guarded(given: Given) -> bool:
    return bool(given["method"] == "guarded")


def setting(default: Any, range: OneOf | Number, label: str, help: str, **more: Any) -> Any:
    """A dataclass field that declares a setting."""
    return field(metadata={Setting: Setting(default, range, label, help, **more)})


def declared_in(record: Any) -> dict[str, Setting]:
    return {each.name: each.metadata[Setting] for each in fields(record) if each.metadata}


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def parse_value(text: str) -> Any:
    """A number or JSON where the text is one."""
    if text.lower() == "none":
        return None
    for parse in (int, float, json.loads):
        try:
            return parse(text)
        except ValueError:
            continue
    return text
