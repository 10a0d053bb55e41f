"""Frees what visitors who have left still hold on the server."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from boruta_lab.dashboard.registry import WORKSPACES
from boruta_lab.runtime.capacity import LIMITS, give_back_memory
from boruta_lab.runtime.job_queue import JOB_QUEUE
from boruta_lab.runtime.workers import end_workers
from pages.parts.server.streamlit_internals import empty_expired_sessions

_SECONDS_BETWEEN_SAVES = 2
_UNATTENDED_SECONDS = 300  # an open tab reports every two minutes


async def clean_up_sessions() -> None:
    sessions: set[Any] = set()
    while True:
        await asyncio.sleep(min(60, 15 * LIMITS.idle_minutes))
        # One step that fails must end neither the other nor the loop.
        with _logging_errors():
            sessions = empty_expired_sessions(sessions)
        with _logging_errors():
            await asyncio.to_thread(_free_idle_work)


async def keep_saving() -> None:
    while WORKSPACES.autosave:
        await asyncio.sleep(_SECONDS_BETWEEN_SAVES)
        with _logging_errors():
            await asyncio.to_thread(WORKSPACES.save_all)


@contextmanager
def _logging_errors() -> Iterator[None]:
    try:
        yield
    except Exception:
        logging.getLogger(__name__).exception("Looking after the tabs' work failed")


def _free_idle_work() -> None:
    if JOB_QUEUE.long_work_waits:
        WORKSPACES.stop_unattended(_UNATTENDED_SECONDS)
    if WORKSPACES.free_idle() and not WORKSPACES:
        end_workers()
    if WORKSPACES.autosave:
        WORKSPACES.autosave.remove_old()
    give_back_memory()
