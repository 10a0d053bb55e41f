"""What a user can say about how a file is read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from boruta_lab.data.names import quoted
from boruta_lab.errors import InputError

COLUMN_TYPES = ("number", "category", "date")
OF_TARGET_FILE = "target_"  # before the flag of each option, for that file
_SEPARATOR_WORDS = {
    "comma": ",",
    "semicolon": ";",
    "tab": "\t",
    "\\t": "\t",
    "pipe": "|",
    "spaces": " ",
    "space": " ",
}


@dataclass(frozen=True)
class ReadOptions:
    """None means "guess". `ReadOptions(**json.loads(json.dumps(asdict(options))))` round-trips."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None  # " " is any run of spaces
    quotes: bool = True  # False: a quotation mark is an ordinary character
    skip_rows: int | None = None  # lines above the header
    header_rows: int | None = None  # 0: the file has no names
    skip_footer: int | None = None  # rows at the bottom that are not data
    decimal: str | None = None  # "." or ","; the other one then marks thousands
    day_first: bool | None = None
    missing: tuple[str, ...] = ()  # codes for missing, besides the usual ones
    types: tuple[tuple[str, str], ...] = ()  # (column, one of COLUMN_TYPES); a dict will do
    transpose: bool = False  # the file has a sample in each column
    join_on: str | None = None  # the identifier that the table shares with a target file
    target_key: str | None = None  # its name in the target file
    target_options: "ReadOptions | None" = None  # how that file is read; a dict will do
    guess_missing: bool = True  # read an unmistakable code, such as -200 everywhere, as missing

    def __post_init__(self) -> None:
        codes: Any = self.missing
        codes = [codes] if isinstance(codes, str | int | float) else codes
        object.__setattr__(self, "missing", tuple(str(code).strip() for code in codes))
        object.__setattr__(self, "types", pairs(self.types))
        if self.separator in _SEPARATOR_WORDS:
            object.__setattr__(self, "separator", _SEPARATOR_WORDS[self.separator])
        given: Any = self.target_options
        given = ReadOptions(**given) if isinstance(given, Mapping) else given
        object.__setattr__(self, "target_options", given if given and given.overrides() else None)
        self._check()

    def _check(self) -> None:
        mark = self.separator
        if mark is not None and (len(mark) != 1 or not mark.isascii() or mark in '"\r\n\0'):
            raise InputError(
                f"{quoted(mark)} cannot separate cells: give one character, tab or spaces."
            )
        if self.decimal not in (None, ".", ","):
            raise InputError('The decimal mark must be "." or ",".')
        for name in ("skip_rows", "header_rows", "skip_footer"):
            count = getattr(self, name)
            if count is not None and (not isinstance(count, int) or count < 0):
                raise InputError(f"{name} must be a whole number of 0 or more.")
        for _, kind in self.types:
            if kind not in COLUMN_TYPES:
                raise InputError(
                    f"There is no column type {quoted(kind)}: choose {', '.join(COLUMN_TYPES)}."
                )

    def changed(self, **changes: Any) -> "ReadOptions":
        """What was said about one sheet's rows, or about columns by name, does not carry over."""
        stale: dict[str, Any] = {}
        if changes.keys() & {"sheet", "transpose", "header_rows", "skip_rows", "separator"}:
            stale |= {"types": (), "join_on": None}
        if "sheet" in changes:
            stale |= dict.fromkeys(("skip_rows", "header_rows", "skip_footer"))
        return replace(self, **stale | changes)

    def without_target_file(self) -> "ReadOptions":
        return replace(self, join_on=None, target_key=None, target_options=None)

    def overrides(self) -> dict[str, Any]:
        """The keywords that make `read_table` read this way."""
        return {f.name: v for f in fields(self) if (v := getattr(self, f.name)) != f.default}


def split_codes(typed: str, decimal: str | None) -> list[str]:
    """Codes typed in one line: between semicolons if it has any, and otherwise between commas."""
    comma = r",(?!\d)" if decimal == "," else ","
    return [code for code in re.split(";" if ";" in typed else comma, typed) if code.strip()]


def pairs(items: Any) -> tuple[tuple[str, str], ...]:
    """A dict, or the lists that JSON makes of pairs, as something hashable."""
    return tuple((a, b) for a, b in (items.items() if isinstance(items, Mapping) else items))
