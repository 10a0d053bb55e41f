import os
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from distributed import Client, LocalCluster

from benchmarks.scenarios import logistic
from boruta_lab import sweep_fractions
from boruta_lab.data.arrays_in import make_problem
from boruta_lab.errors import InputError
from boruta_lab.progress import CancelToken, finish
from boruta_lab.runtime.cluster import SCHEDULER_VARIABLE, _client, on_cluster, use_scheduler
from boruta_lab.selection.rounds import play_rounds
from boruta_lab.selection.settings import make_settings
from tests.browser.conftest import free_port

CASE = logistic(np.random.default_rng(0), 3000, 60)


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        with Client(cluster, set_as_default=False) as client:
            yield client
        _client(cluster.scheduler_address).close()


def tasks_run(client):
    return client.run(lambda dask_worker: dask_worker.state.executed_count)


def test_cells_on_workers_give_the_verdicts_of_threads(client, monkeypatch):
    arguments = {"method": "borutapy", "random_state": 0, "fractions": [0.02, 0.1], "repeats": 2}
    on_threads = sweep_fractions(CASE.X, CASE.y, **arguments)
    monkeypatch.setenv(SCHEDULER_VARIABLE, client.scheduler.address)
    assert sweep_fractions(CASE.X, CASE.y, **arguments).equals(on_threads)
    assert sum(tasks_run(client).values()) >= 4


def test_rounds_are_the_same_when_a_worker_is_killed(client, monkeypatch):
    problem, settings = make_problem(CASE.X, CASE.y), make_settings(max_iter=60)
    on_threads = finish(play_rounds(problem, settings))
    monkeypatch.setenv(SCHEDULER_VARIABLE, client.scheduler.address)
    victim = next(iter(client.run(os.getpid).values()))
    for step in play_rounds(problem, settings):
        if step.done == 3:
            os.kill(victim, signal.SIGKILL)
    np.testing.assert_array_equal(step.value.real, on_threads.real)
    np.testing.assert_array_equal(step.value.shadow, on_threads.shadow)


def test_a_silent_address_is_refused(monkeypatch):
    monkeypatch.setattr("boruta_lab.runtime.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="No Dask scheduler"):
            use_scheduler(f"tcp://127.0.0.1:{own.getsockname()[1]}")
    assert SCHEDULER_VARIABLE not in os.environ


def test_a_restarted_scheduler_is_found_again_and_a_wait_is_named(monkeypatch, capsys):
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    options |= {"processes": False, "protocol": "tcp://", "scheduler_port": free_port()}
    monkeypatch.setenv(
        SCHEDULER_VARIABLE, address := f"tcp://127.0.0.1:{options['scheduler_port']}"
    )
    with LocalCluster(n_workers=1, **options):
        assert list(on_cluster(abs, [-1], CancelToken())) == [1]
    with LocalCluster(n_workers=0, **options) as cluster, ThreadPoolExecutor() as beside:
        token = CancelToken()
        result = beside.submit(lambda: list(on_cluster(abs, [-2], token)))
        while not token.awaited and not result.done():
            time.sleep(0.05)
        cluster.scale(1)
        assert result.result() == [2]
        _client(address).close()
    assert f"Waiting for a Dask worker to join {address}" in capsys.readouterr().err
