"""`boruta-lab select`: the verdict table as CSV on standard output, and notes on standard error."""

import argparse
import contextlib
import sys
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from boruta_lab.cli.scheduler_flag import add_scheduler_flag
from boruta_lab.cli.selecting import select_and_tell, tell
from boruta_lab.cli.setting_flags import add_setting_flags, settings_from_flags
from boruta_lab.cli.table_flags import add_source_flags, add_table_flags, dataset_from_flags
from boruta_lab.errors import InputError
from boruta_lab.export.csv_text import csv_bytes
from boruta_lab.runtime.cluster import use_scheduler
from boruta_lab.selection.table import verdict_table
from boruta_lab.selection.warm_up import COMPILING, compiling_on_two_cores
from boruta_lab.setting import parse_value


def run_select(arguments: Sequence[str]) -> None:
    options = _parser().parse_args(arguments)
    use_scheduler(options.scheduler)
    with compiling_on_two_cores(lambda: tell(COMPILING)):
        if options.like or options.report or options.max_features is not None:
            from boruta_lab.cli.decision_flags import decided_table  # a plain run needs none of it

            table = decided_table(options)
        else:
            settings, dataset = settings_from_flags(options), dataset_from_flags(options)
            table = verdict_table(
                select_and_tell(dataset, settings, options).verdicts, dataset.directions
            )
    _print(table)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="boruta-lab select", description="Print one verdict per column, as CSV."
    )
    add_source_flags(parser)
    add_table_flags(parser)
    add_setting_flags(parser)
    add = parser.add_argument_group("the final list").add_argument
    add("--max-features", metavar="N", type=parse_value, help="shorten it to N columns, or auto")
    add("--report", metavar="FILE", type=Path, help="also write the report, as HTML")
    add("--like", metavar="SAVED", type=Path, help="take the reading, roles, settings and choices")
    parser.add_argument("--n-jobs", type=int, default=-1, help="threads (default: every core)")
    parser.add_argument("--verbose", nargs="?", const=1, type=int, help="report every round")
    add_scheduler_flag(parser)
    return parser


def _print(table: pd.DataFrame) -> None:
    try:
        with contextlib.suppress(BrokenPipeError):  # as with `| head`
            sys.stdout.buffer.write(csv_bytes(table))
            sys.stdout.buffer.flush()
    except OSError as error:
        raise InputError(f"The verdicts could not be written: {error.strerror}.") from None
