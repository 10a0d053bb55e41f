"""The `boruta-lab` command: the dashboard, or `select` for a verdict table."""

import argparse
import gc
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from boruta_lab.cli.launch import LOOPBACK, launch
from boruta_lab.cli.scheduler_flag import add_scheduler_flag
from boruta_lab.errors import InputError
from boruta_lab.runtime.capacity import LIMITS
from boruta_lab.runtime.cluster import use_scheduler
from boruta_lab.runtime.threads import hold_libraries_to_one_thread


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        # Each half imports only its own libraries.
        if arguments and arguments[0] == "select":
            with _collector_paused():
                from boruta_lab.cli.select_command import run_select

            run_select(arguments[1:])
        else:
            _open_dashboard(arguments)
    except InputError as error:
        print(f"boruta-lab: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Modules are never garbage, yet searching them takes a fifth of a short command's time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _open_dashboard(arguments: Sequence[str]) -> None:
    hold_libraries_to_one_thread()  # before they load
    with _collector_paused():
        from boruta_lab.cli.table_flags import add_table_flags, opening_dataset

    parser = argparse.ArgumentParser(
        prog="boruta-lab",
        usage="%(prog)s [FILE] [options]",
        description="Open the Boruta Lab dashboard in a browser.",
        epilog="For a verdict table without the dashboard: boruta-lab select FILE --target NAME",
    )
    parser.add_argument("file", metavar="FILE", nargs="?", type=Path, help="a table to open")
    parser.add_argument("--port", type=int, help="default: the first free port from 8501")
    parser.add_argument(
        "--no-autosave",
        action="store_true",
        help="keep no copy of a tab's analysis in your own folder",
    )
    add_scheduler_flag(parser)
    _add_class_flags(parser)
    add_table_flags(parser)
    options = parser.parse_args(arguments)
    use_scheduler(options.scheduler)
    for limit in vars(LIMITS).keys() & vars(options).keys():
        setattr(LIMITS, limit, getattr(options, limit))
    launch(
        partial(opening_dataset, options),
        options.port,
        options.host,
        options.name,
        not options.no_autosave,
    )


def _add_class_flags(parser: argparse.ArgumentParser) -> None:
    flags = parser.add_argument_group("serving a class")
    flags.add_argument(
        "--host",
        metavar="ADDRESS",
        default=LOOPBACK,
        help="listen on this address of the machine, with no password; everybody who can reach "
        "it sees FILE (default: this machine only)",
    )
    flags.add_argument(
        "--name", action="append", default=[], help="a name that visitors type for it; repeatable"
    )
    limits: dict[str, tuple[type, str]] = {
        "tabs": (int, "browser tabs whose work is kept (default: %(default)s)"),
        "idle_minutes": (float, "how long a closed tab's work is kept (default: %(default)s)"),
        "long_runs": (int, "long runs at once; others wait their turn (default: %(default)s)"),
        "memory_gb": (float, "refuse tables and runs past this (default: 80%% of the machine's)"),
    }
    for limit, (kind, about) in limits.items():
        flag, default = f"--{limit.replace('_', '-')}", getattr(LIMITS, limit)
        flags.add_argument(flag, metavar="N", type=_positive(kind), default=default, help=about)


def _positive(kind: type) -> Callable[[str], float]:
    def positive(text: str) -> float:
        number: float = kind(text)
        if not 0 < number < float("inf"):
            raise argparse.ArgumentTypeError(f"must be above 0, not {text}")
        return number

    return positive
