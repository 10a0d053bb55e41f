"""`boruta-lab select`: the verdict table as CSV on standard output, and notes on standard error."""

import argparse
import contextlib
import sys
from collections.abc import Sequence

from boruta_lab.cli.scheduler_flag import add_scheduler_flag
from boruta_lab.cli.setting_flags import add_setting_flags, settings_from_flags
from boruta_lab.cli.table_flags import add_table_flags, dataset_from_flags
from boruta_lab.export.csv_text import csv_bytes
from boruta_lab.runtime.cluster import use_scheduler
from boruta_lab.runtime.numba_internals import when_compiling
from boruta_lab.selection.console import counts_in_words, run_in_console
from boruta_lab.selection.rules import judge
from boruta_lab.selection.table import verdict_table
from boruta_lab.selection.warm_up import COMPILING


def run_select(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="boruta-lab select", description="Print one verdict per column, as CSV."
    )
    add_table_flags(parser)
    add_setting_flags(parser)
    parser.add_argument("--n-jobs", type=int, default=-1, help="threads (default: every core)")
    parser.add_argument("--verbose", nargs="?", const=1, type=int, help="report every round")
    add_scheduler_flag(parser)
    options = parser.parse_args(arguments)
    use_scheduler(options.scheduler)
    settings = settings_from_flags(options)
    dataset = dataset_from_flags(options)
    problem = dataset.problem
    with when_compiling(lambda: print(COMPILING, file=sys.stderr)):
        evidence = run_in_console(problem, settings, options.n_jobs, bool(options.verbose))
    verdicts = judge(evidence, settings.rule)
    notes = (*dataset.notes, *dataset.hints, *evidence.notes)
    for note in (*notes, f"{counts_in_words(verdicts)}."):
        print(note, file=sys.stderr)
    with contextlib.suppress(BrokenPipeError):  # as with `| head`
        sys.stdout.buffer.write(csv_bytes(verdict_table(verdicts)))
        sys.stdout.buffer.flush()
