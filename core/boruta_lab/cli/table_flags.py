"""Command-line flags for everything that the Data page can set."""

import re
import sys
from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from boruta_lab.data.arrays_in import ROWS
from boruta_lab.data.dataset import Dataset, TargetFile, open_dataset
from boruta_lab.data.examples import EXAMPLES, generate, load_example, recipe_from
from boruta_lab.data.options import OF_TARGET_FILE, ReadOptions
from boruta_lab.data.reading.files import IN_TARGET_FILE
from boruta_lab.data.role_keywords import ROLE_KEYWORDS, with_role_keywords
from boruta_lab.data.target_kinds import TASKS
from boruta_lab.errors import InputError
from boruta_lab.setting import flag, parse_value

_COUNT: dict[str, Any] = {"type": int, "metavar": "N"}
_SWITCH: dict[str, Any] = {"action": BooleanOptionalAction}
_READING: dict[str, dict[str, Any]] = {
    "sheet": {"metavar": "NAME", "help": "the sheet of a workbook"},
    "encoding": {"metavar": "NAME", "help": "such as utf-8, cp1252, cp932 or gbk"},
    "separator": {"metavar": "MARK", "help": "one character, tab or spaces"},
    "quotes": {**_SWITCH, "help": "whether quotation marks enclose cells"},
    "skip_rows": {**_COUNT, "help": "rows above the header"},
    "header_rows": {**_COUNT, "help": "rows of names and units; 0 for none"},
    "skip_footer": {**_COUNT, "help": "rows at the bottom that are not data"},
    "decimal": {"metavar": "MARK", "help": "a point or a comma; the other marks thousands"},
    "day_first": {**_SWITCH, "help": "whether 01/02/2024 is in February"},
    "missing": {"action": "append", "metavar": "CODE", "help": "a code for missing; repeatable"},
    "type": {
        "action": "append",
        "metavar": "NAME=TYPE",
        "help": "number, category or date; repeatable",
    },
    "transpose": {**_SWITCH, "help": "whether each column of the file is a sample"},
    "guess_missing": {**_SWITCH, "help": "whether an unmistakable code is missing unasked"},
}
_JOINING = {
    "join_on": "the identifier shared with the target file, by its name in either",
    "target_key": "its name in the target file, if both names must be given",
}
_CURES = {
    "day_first": "--day-first or --no-day-first",
    "decimal": "--decimal . or --decimal ,",
    "quotes": "--no-quotes",
    "encoding": "--encoding",
    "join_on": "--join-on and --target-key",
}
_OPTION_NAME = re.compile(rf"\(({'|'.join(_CURES)})\)\.$")
_COLUMN_ROLES = {
    "leave_out": "columns to leave out; * and ? are wildcards; repeatable",
    "keep": "columns to use as plain features, whatever was guessed; repeatable",
    "weight": "the column of row weights",
    "group": "the customer or patient that a row belongs to",
    "order": "the time order of a series; repeat it to add a time of day",
    "stratum": "the batch, site or pair within which shadows are shuffled; repeatable",
    "time": "the follow-up time, up to the target's event or censoring",
    "adjust_for": "columns beyond which the others must matter; repeatable",
}


def add_source_flags(parser: ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group(required=True).add_argument
    add("file", nargs="?", metavar="FILE", type=Path, help="a table, such as CSV or Excel")
    add("--example", choices=list(EXAMPLES), help="a built-in table instead of a file")
    add("--recipe", metavar="JSON", help='a generated table instead, such as {"rows": 500}')


def add_table_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("target and roles").add_argument
    add("--target", metavar="NAME", help="the column to explain; select needs it for a FILE")
    add("--task", choices=TASKS, help="guessed from the target by default")
    add("--target-file", type=Path, metavar="FILE", help="a second file that holds the target")
    add("--positive", metavar="CLASS", help="set this class against the rest")
    add(
        "--without-class",
        dest="without_classes",
        action="append",
        metavar="CLASS",
        help="leave out its rows; repeatable",
    )
    for name, meaning in _COLUMN_ROLES.items():
        add(flag(name), action="append", metavar="NAME", help=meaning)
    add("--window", metavar="NAME", help="keep the rows whose date or number is in a window")
    add("--window-from", default="", metavar="VALUE", help="its first value, such as 2024-01-01")
    add("--window-to", default="", metavar="VALUE", help="its last value")
    add("--date-parts", action="store_true", help="add each date's month, weekday and hour")
    add(
        "--rows",
        choices=ROWS,
        help="independent: do not look for groups or a series (default: auto)",
    )
    add = parser.add_argument_group("reading (each is guessed by default)").add_argument
    for name, settings in _READING.items():
        add(flag(name), **settings)
    about = "Each reading flag has a twin for this file, such as --target-sheet."
    add = parser.add_argument_group("the target file", about).add_argument
    for name, meaning in _JOINING.items():
        add(flag(name), metavar="NAME", help=meaning)
    for name, settings in _READING.items():
        add(flag(OF_TARGET_FILE + name), **settings).help = SUPPRESS


def dataset_from_flags(args: Namespace) -> Dataset:
    if args.file and args.target is None:
        raise InputError("Name the column to explain: add --target NAME.")
    dataset = _open_file(args) if args.file else _open_example(args)
    return with_role_keywords(dataset, args.target, **roles_from_flags(args))


def opening_dataset(args: Namespace) -> Dataset | None:
    """For the dashboard, which can guess the target, and ask for another."""
    told = roles_from_flags(args)
    if args.file is None:
        if told or args.target or args.target_file or reading_from_flags(args).overrides():
            raise InputError("The flags for reading and roles need a FILE.")
        return None
    if not args.file.is_file():
        raise InputError(f"There is no file {args.file}.")
    print(f"Reading {args.file.name} ...", file=sys.stderr)
    dataset = _open_file(args)
    return with_role_keywords(dataset, args.target, **told) if told or args.target else dataset


def roles_from_flags(args: Namespace) -> dict[str, Any]:
    """Those that were given."""
    if not args.window and (args.window_from or args.window_to):
        raise InputError("--window-from and --window-to need a column: add --window NAME.")
    told = {name: getattr(args, name) for name in ROLE_KEYWORDS}
    told["window"] = args.window and (args.window, args.window_from, args.window_to)
    return {name: value for name, value in told.items() if value not in (None, False)}


def reading_from_flags(args: Namespace) -> ReadOptions:
    return replace(
        _options(args, ""),
        join_on=args.join_on,
        target_key=args.target_key,
        target_options=_options(args, OF_TARGET_FILE),
    )


def target_file_from_flags(args: Namespace) -> TargetFile | None:
    return (
        TargetFile(args.target_file.name, args.target_file.absolute()) if args.target_file else None
    )


def _open_example(args: Namespace) -> Dataset:
    if args.example:
        return load_example(args.example)
    return generate(recipe_from(parse_value(args.recipe)))


def _open_file(args: Namespace) -> Dataset:
    options, second = reading_from_flags(args), target_file_from_flags(args)
    try:
        return open_dataset(args.file.absolute(), args.file.name, options, target_file=second)
    except InputError as error:  # some messages end in the name of the option that cures them
        message = _OPTION_NAME.sub(lambda found: f"({_CURES[found[1]]}).", str(error))
        if message.startswith(IN_TARGET_FILE):
            message = re.sub(
                r"(?<=[( ]--)(no-)?(?=day-first|decimal|quotes|encoding)", r"\1target-", message
            )
        raise InputError(message) from None


def _options(args: Namespace, prefix: str) -> ReadOptions:
    given = {
        name: value for name in _READING if (value := getattr(args, prefix + name)) is not None
    }
    types = (each.rpartition("=") for each in given.pop("type", ()))
    return ReadOptions(**given, types=tuple((name, kind) for name, _, kind in types))
