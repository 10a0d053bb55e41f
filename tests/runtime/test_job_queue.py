import threading
import weakref

import pytest

from boruta_lab.dashboard.registry import Registry
from boruta_lab.dashboard.study_runner import StudyRunner
from boruta_lab.dashboard.workspace import Workspace
from boruta_lab.data.examples import GENERATOR, Recipe
from boruta_lab.errors import InputError
from boruta_lab.progress import Progress
from boruta_lab.runtime import job_queue
from boruta_lab.runtime.capacity import LIMITS
from boruta_lab.runtime.jobs import Job
from boruta_lab.runtime.threads import parallel_map, thread_count
from tests.made_workspaces import StudyOf

LONG = 1000
PATIENCE = 60


@pytest.fixture(autouse=True)
def own_queues(monkeypatch):
    monkeypatch.setattr("boruta_lab.runtime.jobs.JOB_QUEUE", job_queue.JobQueue())


@pytest.fixture
def release():
    event = threading.Event()
    yield event
    event.set()


def held_by(event):
    def work(_):
        for done in parallel_map(lambda _: event.wait(PATIENCE), range(4 * thread_count())):
            yield Progress(done, 1, 1)

    return work


def squares(_):
    yield Progress(list(parallel_map(lambda number: number**2, range(4))), 1, 1)


def test_long_runs_take_turns_and_a_quick_one_passes_them(release):
    jobs = [Job(held_by(release), LONG) for _ in range(LIMITS.long_runs + 3)]
    assert [job.place_in_queue for job in jobs] == [0] * LIMITS.long_runs + [1, 2, 3]
    assert jobs[-1].seconds == 0
    quick = Job(squares)
    assert quick.wait(PATIENCE / 2) and quick.latest == [0, 1, 4, 9]
    jobs[-2].stop()
    assert (jobs[-2].running, jobs[-1].place_in_queue) == (False, 2)
    release.set()
    assert all(job.wait(PATIENCE) for job in jobs)
    assert (jobs[-2].latest, jobs[-1].latest) == (None, True)


def test_work_that_only_seemed_quick_gives_up_its_place(release, monkeypatch):
    monkeypatch.setattr(job_queue, "QUICK_SECONDS", LONG)
    most = job_queue.MOST_QUICK + job_queue.MOST_OVERDUE
    jobs = [Job(lambda _: [Progress(release.wait(PATIENCE), 1, 1)]) for _ in range(most + 1)]
    assert jobs[job_queue.MOST_QUICK].place_in_queue == 1
    monkeypatch.setattr(job_queue, "QUICK_SECONDS", -1)
    assert [job.place_in_queue for job in jobs] == [0] * most + [1]


def test_a_finished_job_lets_go_of_its_work():
    def work(_):
        yield Progress("done", 1, 1)

    job, gone = Job(work), threading.Event()
    weakref.finalize(work, gone.set)
    del work
    assert gone.wait(PATIENCE) and job.latest == "done"


def test_a_full_memory_refuses_what_is_large_and_loses_nothing(monkeypatch):
    monkeypatch.setattr(LIMITS, "memory_gb", 0.001)
    large, small = Job(squares, n_bytes=1e9), Job(squares, n_bytes=1e3)
    assert large.wait(PATIENCE) and small.wait(PATIENCE)
    assert "its limit is 0.001 GB" in large.error and small.latest
    workspace = Workspace()
    with pytest.raises(InputError, match="use a smaller table"):
        workspace.open_example(GENERATOR, Recipe(rows=2000, noise=600))
    assert (workspace.example, workspace.dataset.problem.n_columns) == ("small", 20)


def test_a_full_server_refuses_newcomers_only(monkeypatch):
    monkeypatch.setattr(LIMITS, "tabs", 1)
    registry = Registry()
    first = registry.visit("a" * 64)
    with pytest.raises(InputError, match="server is full"):
        registry.visit("b" * 64)
    assert registry.visit("a" * 64) is first
    assert registry.free_idle(0) == 1
    assert registry.visit("b" * 64) is not first


def test_unattended_work_is_stopped_but_kept(release):
    now = [0.0]
    registry, studies = Registry(lambda: now[0]), []
    for token in "ab":
        workspace = registry.visit(token * 64)
        studies.append(workspace.slot("study", StudyRunner))
        studies[-1].start(StudyOf(held_by(release)), LONG)
        now[0] += 200
    registry.stop_unattended(300)
    assert [study.running for study in studies] == [False, True]
    assert registry.visit("a" * 64).slot("study", StudyRunner) is studies[0]
