import threading

import numpy as np
import pandas as pd
import pytest

from benchmarks.scenarios import logistic
from boruta_lab.data.arrays_in import make_problem
from boruta_lab.errors import InputError
from boruta_lab.progress import Progress, finish
from boruta_lab.runtime.jobs import Job
from boruta_lab.selection.rounds import play_rounds, select
from boruta_lab.selection.settings import METHODS, make_settings


@pytest.fixture(scope="module")
def problem():
    rng = np.random.default_rng(0)
    case = logistic(rng, 500, 12, (1.5, 1, 0.3))
    X = pd.DataFrame(case.X).assign(shop=rng.choice(list("abcdefghijkl"), 500))
    return make_problem(X, case.y)


@pytest.mark.parametrize("method", METHODS)
def test_threads_change_nothing(problem, method):
    settings = make_settings(method=method, max_iter=12, n_estimators=400)
    one, many = (finish(play_rounds(problem, settings, n_jobs=n)) for n in (1, -1))
    np.testing.assert_array_equal(one.real, many.real)
    np.testing.assert_array_equal(one.shadow, many.shadow)


@pytest.mark.parametrize("method", METHODS)
def test_added_rounds_equal_one_long_run(problem, method):
    short, long = (make_settings(method=method, max_iter=rounds) for rounds in (11, 20))
    continued = finish(play_rounds(problem, long, earlier=finish(play_rounds(problem, short))))
    np.testing.assert_array_equal(continued.real, finish(play_rounds(problem, long)).real)


def test_a_rejected_column_leaves_with_its_shadow(problem):
    verdicts = select(problem, make_settings(method="borutapy"))
    assert verdicts.rejected.sum() >= 8
    assert (verdicts.rounds_played == verdicts.decided_in)[verdicts.rejected].all()
    assert 5 <= (~np.isnan(verdicts.shadow[-1])).sum() < 13


@pytest.mark.parametrize("method", ["guarded", "borutapy"])
def test_fewer_shadows_are_drawn_afresh_and_still_find_the_signal(method):
    case = logistic(np.random.default_rng(0), 400, 400, (1,) * 8)
    settings = make_settings(method=method, shadow_share=0.25)
    wide = make_problem(case.X, case.y)
    first, second = finish(play_rounds(wide, settings.changed(max_iter=2))).rounds
    assert len(first.shadow) == 100
    assert set(first.shadow_of) != set(second.shadow_of)
    assert select(wide, settings).confirmed[:8].sum() >= 6


def test_stop_keeps_the_rounds_so_far(problem):
    third_round, go_on = threading.Event(), threading.Event()

    def work(stop):
        for step in play_rounds(problem, make_settings(), stop):
            if step.done == 3:
                third_round.set()
                go_on.wait(60)
            yield step

    job = Job(work)
    assert third_round.wait(120)
    job.stop()
    go_on.set()
    assert job.wait(60)
    assert (len(job.latest), job.error) == (3, None)


def test_a_failed_job_keeps_its_result_and_says_why():
    def work(_):
        yield Progress("so far", 1, 2)
        raise InputError("No good.")

    job = Job(work)
    job.wait()
    assert (job.latest, job.error, job.share_done) == ("so far", "No good.", 0.5)


@pytest.mark.parametrize(
    "bad",
    [
        {"alpha": 0.5}, {"perc": 0}, {"perc": "high"}, {"fdr": 0}, {"max_depth": 0},
        {"max_depth": 2.5}, {"sample_frac": float("nan")}, {"method": "fast"}, {"max_iter": 10**9},
        {"class_weight": {"a": -1}}, {"random_state": -1}, {"correction": []}, {"depht": 3},
    ],
)  # fmt: skip
def test_a_bad_setting_is_named(bad):
    with pytest.raises(InputError, match=next(iter(bad)).replace("_", ".")):
        make_settings(**bad)


def test_auto_follows_the_method_and_the_guard():
    r = make_settings(method="r")
    assert (r.rule.alpha, r.rule.perc, r.rule.fdr, r.max_iter) == (0.01, 100, None, 100)
    assert r.forest.importance == "permutation"
    assert (make_settings().max_iter, make_settings(fdr=0.01).max_iter) == (40, 100)
    assert r.changed(max_depth=None).unusual_parameters == {"method": "r", "max_depth": None}
