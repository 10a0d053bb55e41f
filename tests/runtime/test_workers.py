import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from boruta_lab.data.arrays_in import make_problem
from boruta_lab.errors import InputError
from boruta_lab.progress import CancelledError, CancelToken, finish
from boruta_lab.runtime import workers
from boruta_lab.selection.rounds import play_rounds
from boruta_lab.selection.settings import make_settings


def watched():
    return CancelToken(interactive=True)


def test_only_watched_work_leaves_the_process_and_workers_are_reused():
    assert workers.call(CancelToken(), os.getpid) == os.getpid()
    first, second = (workers.call(watched(), os.getpid) for _ in range(2))
    assert first == second != os.getpid()


def test_local_functions_work_and_what_they_print_does_no_harm():
    assert workers.call(watched(), lambda text: print(text, flush=True) or 2 * text, "a") == "aa"


def test_stop_kills_work_that_holds_the_gil():
    def endless(report):
        report(os.getpid())
        sum(range(10**15))

    cancel_token = watched()
    reports = workers.reports_of(cancel_token, endless)
    pid = next(reports)
    cancel_token.cancel()
    with pytest.raises(CancelledError):
        next(reports)
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


def test_errors_come_back_and_a_crash_is_explained():
    def refuse():
        raise InputError("Not this.")

    with pytest.raises(InputError, match="Not this"):
        workers.call(watched(), refuse)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        workers.call(watched(), lambda: 1 / 0)
    with pytest.raises(InputError, match="ended unexpectedly"):
        workers.call(watched(), os._exit, 1)
    assert workers.call(watched(), abs, -1) == 1


def test_the_number_of_workers_is_bounded(monkeypatch):
    workers.end_workers()
    monkeypatch.setattr(workers, "_free_places", threading.BoundedSemaphore(2))
    with ThreadPoolExecutor(5) as pool:
        calls = [
            pool.submit(workers.call, watched(), lambda: time.sleep(0.1) or os.getpid())
            for _ in range(5)
        ]
    assert len({call.result() for call in calls}) <= 2


def test_a_busy_worker_ends_with_its_app_even_if_that_is_killed():
    script = (
        "import os, time\n"
        "from boruta_lab import progress\nfrom boruta_lab.runtime import workers\n"
        "work = lambda report: (report('busy'), time.sleep(600))\n"
        "reports = workers.reports_of(progress.CancelToken(interactive=True), work)\n"
        "print(next(reports), flush=True)\n"
        "os._exit(0)\n"
    )
    # The worker shares the app's standard error, so this returns only once both have ended.
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert ended.stdout.strip() == b"busy"


@pytest.mark.parametrize("learner", ["forest", "lightgbm"])
def test_a_worker_gives_the_same_importances(learner):
    X = np.random.default_rng(0).normal(size=(100, 3))
    problem = make_problem(X, X[:, 0] > 0)
    settings = make_settings(estimator=learner, importance="shap", n_estimators=5, max_iter=2)
    here, there = (
        finish(play_rounds(problem, settings, cancel_token))
        for cancel_token in (CancelToken(), watched())
    )
    np.testing.assert_array_equal(here.real, there.real)
