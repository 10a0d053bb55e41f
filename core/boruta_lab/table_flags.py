"""Command-line flags for everything that the Data page can set."""

import json
import re
from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from boruta_lab.data.arrays_in import ROWS
from boruta_lab.data.dataset import Dataset, TargetFile, open_dataset
from boruta_lab.data.examples import EXAMPLES, Recipe, generate, load_example
from boruta_lab.data.names import find_name
from boruta_lab.data.options import ReadOptions
from boruta_lab.data.reading import IN_TARGET_FILE
from boruta_lab.data.roles import Roles, matching
from boruta_lab.data.targets import TASKS
from boruta_lab.errors import InputError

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
_OF_TARGET_FILE = "target_"
_CURES = {
    "day_first": "--day-first or --no-day-first",
    "decimal": "--decimal . or --decimal ,",
    "quotes": "--no-quotes",
    "join_on": "--join-on and --target-key",
}
_OPTION_NAME = re.compile(rf"\(({'|'.join(_CURES)})\)\.$")
# In the order in which they apply, so that --keep can take one column back from a pattern.
_ROLE_FLAGS = {
    "left out": ("leave-out", "columns to leave out; * and ? are wildcards; repeatable"),
    "feature": ("keep", "columns to use as plain features, whatever was guessed; repeatable"),
    "weight": ("weight", "the column of row weights"),
    "group": ("group", "the customer or patient that a row belongs to"),
    "time order": ("order", "the time order of a series; repeat it to add a time of day"),
    "stratum": ("stratum", "the batch, site or pair within which shadows are shuffled"),
}


def add_table_flags(parser: ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group(required=True).add_argument
    add("file", nargs="?", metavar="FILE", type=Path, help="CSV, text, Excel or Parquet")
    add("--example", choices=list(EXAMPLES), help="a built-in table instead of a file")
    add("--recipe", metavar="JSON", help='a generated table instead, such as {"rows": 500}')
    add = parser.add_argument_group("target and roles").add_argument
    add("--target", metavar="NAME", help="the column to explain; a FILE needs it")
    add("--task", choices=TASKS, default="auto", help="guessed from the target by default")
    add("--target-file", type=Path, metavar="FILE", help="a second file that holds the target")
    add("--positive", metavar="CLASS", help="set this class against the rest")
    add("--without-class", action="append", metavar="CLASS", help="leave out its rows; repeatable")
    for flag, meaning in _ROLE_FLAGS.values():
        add(f"--{flag}", action="append", metavar="NAME", help=meaning)
    add("--window", metavar="NAME", help="keep the rows whose date or number is in a window")
    add("--window-from", default="", metavar="VALUE", help="its first value, such as 2024-01-01")
    add("--window-to", default="", metavar="VALUE", help="its last value")
    add("--date-parts", action="store_true", help="add each date's month, weekday and hour")
    add(
        "--rows",
        choices=ROWS,
        default="auto",
        help="independent: do not look for groups or a series (default: auto)",
    )
    add = parser.add_argument_group("reading (each is guessed by default)").add_argument
    for name, settings in _READING.items():
        add(_flag(name), **settings)
    about = "Each reading flag has a twin for this file, such as --target-sheet."
    add = parser.add_argument_group("the target file", about).add_argument
    for name, meaning in _JOINING.items():
        add(_flag(name), metavar="NAME", help=meaning)
    for name, settings in _READING.items():
        add(_flag(_OF_TARGET_FILE + name), **settings).help = SUPPRESS


def dataset_from_flags(args: Namespace) -> Dataset:
    dataset = _open_file(args) if args.file else _open_example(args)
    return dataset.with_roles(_roles(args, dataset))


def _open_example(args: Namespace) -> Dataset:
    if args.example:
        return load_example(args.example)
    try:
        recipe = Recipe(**json.loads(args.recipe))
    except (TypeError, json.JSONDecodeError):
        names = ", ".join(each.name for each in fields(Recipe))
        raise InputError(f"--recipe takes a JSON object of numbers for: {names}.") from None
    return generate(recipe)


def _open_file(args: Namespace) -> Dataset:
    if args.target is None:
        raise InputError("Name the column to explain: add --target NAME.")
    second = TargetFile(args.target_file.name, args.target_file) if args.target_file else None
    options = replace(
        _options(args, ""),
        join_on=args.join_on,
        target_key=args.target_key,
        target_options=_options(args, _OF_TARGET_FILE),
    )
    try:
        return open_dataset(args.file, args.file.name, options, target_file=second)
    except InputError as error:  # some messages end in the name of the option that cures them
        message = _OPTION_NAME.sub(lambda found: f"({_CURES[found[1]]}).", str(error))
        if message.startswith(IN_TARGET_FILE):
            message = re.sub(
                r"(?<=[( ]--)(no-)?(?=day-first|decimal|quotes)", r"\1target-", message
            )
        raise InputError(message) from None


def _options(args: Namespace, prefix: str) -> ReadOptions:
    given = {
        name: value for name in _READING if (value := getattr(args, prefix + name)) is not None
    }
    types = (each.rpartition("=") for each in given.pop("type", ()))
    return ReadOptions(**given, types=tuple((name, kind) for name, _, kind in types))


def _roles(args: Namespace, dataset: Dataset) -> Roles:
    columns = dataset.table.columns
    target = dataset.roles.target if args.target is None else dataset.find_column(args.target)
    roles = dataset.roles
    if (target, args.rows) != (roles.target, roles.rows):
        roles = dataset.guessed_roles(target, args.rows)
    for role, (flag, _) in _ROLE_FLAGS.items():
        patterns = getattr(args, flag.replace("-", "_")) or ()
        names = [n for p in patterns for n in matching(p, columns) if n != target or n == p]
        if names:
            roles = replace(roles, order=()) if role == "time order" else roles
            roles = roles.assign(names, role)
            roles = replace(roles, kept=tuple(names)) if role == "feature" else roles
    window = args.window and (find_name(args.window, columns), args.window_from, args.window_to)
    if not window and (args.window_from or args.window_to):
        raise InputError("--window-from and --window-to need a column: add --window NAME.")
    return replace(
        roles,
        task=args.task,
        positive=args.positive,
        without_classes=args.without_class or (),
        window=window,
        date_parts=args.date_parts,
    )


def flags_for(dataset: Dataset) -> list[str]:
    """The arguments, FILE first, that give this dataset again."""
    roles = dataset.roles
    changes = dataset.role_changes()
    if "time order" in changes:
        changes["time order"] = list(roles.order)
    values: list[tuple[str, object]] = [("target", roles.target)]
    values += [("target_file", dataset.target_file.name)] if dataset.target_file else []
    values += [("task", roles.task)] * (roles.task != "auto")
    values += [("positive", roles.positive)] * (roles.positive is not None)
    values += [("without_class", label) for label in roles.without_classes]
    values += [(_ROLE_FLAGS[role][0], name) for role, names in changes.items() for name in names]
    values += zip(("window", "window_from", "window_to"), roles.window or (), strict=False)
    values += [("date_parts", True)] * roles.date_parts
    values += [("rows", roles.rows)] * (roles.rows != "auto")
    values += _reading_values(dataset.options, "")
    file = f"./{dataset.name}" if dataset.name.startswith("-") else dataset.name
    return [file, *(_spelled(name, value) for name, value in values)]


def _reading_values(options: ReadOptions, prefix: str) -> list[tuple[str, object]]:
    values: list[tuple[str, object]] = []
    for name, value in options.overrides().items():
        if name == "target_options":
            values += _reading_values(value, _OF_TARGET_FILE)
        elif name == "types":
            values += [(f"{prefix}type", f"{column}={kind}") for column, kind in value]
        else:
            values += [(prefix + name, each) for each in (value if name == "missing" else [value])]
    return values


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _spelled(name: str, value: object) -> str:
    if isinstance(value, bool):
        return _flag(name if value else f"no_{name}")
    # With "=", a value such as -200 is not taken for a flag.
    return f"{_flag(name)}={'tab' if value == chr(9) else value}"
