"""When work starts without being asked for. Runs and studies follow the same policy."""

from typing import Any

from boruta_lab.runtime.job_queue import QUICK_SECONDS
from boruta_lab.runtime.jobs import Job
from boruta_lab.selection.warm_up import kernels_ready


def may_start(seconds: float, under_way: Job[Any] | None, patience: float = QUICK_SECONDS) -> bool:
    """Only quick work does, and never in place of long work."""
    return seconds <= patience and not is_long(under_way, patience)


def is_long(job: Job[Any] | None, patience: float = QUICK_SECONDS) -> bool:
    if job is None or not job.running or job.stopped:
        return False
    if job.latest is None and not kernels_ready():  # its seconds so far went on compiling
        return job.estimate > patience
    left = job.seconds_left
    return (max(job.seconds, job.estimate) if left is None else job.seconds + left) > patience
