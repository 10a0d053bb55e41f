"""The flag that both commands have for a Dask cluster."""

import os
from argparse import ArgumentParser

from boruta_lab.runtime.cluster import SCHEDULER_VARIABLE


def add_scheduler_flag(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--scheduler",
        metavar="ADDRESS",
        default=os.environ.get(SCHEDULER_VARIABLE),
        help="run on this Dask cluster, which then receives the table",
    )
