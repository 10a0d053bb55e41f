import numpy as np
import pytest

from boruta_lab.analysis.history import History
from boruta_lab.analysis.origin import example_origin
from boruta_lab.dashboard import runs as policy
from boruta_lab.errors import InputError
from boruta_lab.selection.rounds import select
from boruta_lab.selection.settings import make_settings

QUICK = make_settings(n_estimators=10)
ENDLESS = make_settings(n_estimators=2000, max_iter=5000)


@pytest.fixture
def runs(monkeypatch):
    """Estimates follow the trees alone, so that a busy machine changes no decision."""
    monkeypatch.setattr(policy.Runs, "estimate", lambda _, wanted: wanted.forest.n_estimators / 10)
    runs = policy.Runs(example_origin("small"), History())
    yield runs
    runs.stop()


def settled(runs, settings):
    runs.follow(settings)
    if job := runs.job:
        job.wait()
    return runs.follow(settings)


def with_rounds(runs, settings):
    runs.follow(settings)
    while not (job := runs.job).latest or job.seconds_left is None:
        job.wait(0.01)
    return job


def test_a_new_rule_grows_no_forest_and_equals_a_fresh_run(runs):
    first = settled(runs, QUICK)
    moved = QUICK.changed(perc=80, alpha=0.2, fdr=None)
    result = runs.follow(moved)
    assert not runs.running
    assert result.evidence is first.evidence
    assert np.array_equal(result.verdicts.code, select(runs.problem, moved).code)


def test_quick_changes_rerun_and_going_back_is_instant(runs):
    first = settled(runs, QUICK)
    assert settled(runs, QUICK.changed(max_depth=2)).settings.forest.max_depth == 2
    assert runs.follow(QUICK).evidence.rounds == first.evidence.rounds
    assert not runs.running


def test_a_classic_method_reruns_for_a_new_perc(runs):
    classic = QUICK.changed(method="borutapy", perc=100)
    settled(runs, classic)
    result = settled(runs, classic.changed(perc=80))
    assert np.array_equal(result.verdicts.hits, select(runs.problem, result.settings).hits)
    assert result.complete


def test_more_rounds_continue_and_fewer_need_no_run(runs):
    first = settled(runs, QUICK)
    longer = settled(runs, QUICK.changed(max_iter=50))
    assert len(longer.evidence) == 50
    assert longer.evidence.rounds[0] is first.evidence.rounds[0]
    assert len(runs.follow(QUICK.changed(max_iter=7)).evidence) == 7
    assert not runs.running


def test_a_slow_change_asks_and_the_last_result_keeps_its_label(runs):
    settled(runs, QUICK)
    assert runs.follow(ENDLESS).settings == QUICK
    assert runs.asking
    assert not runs.running


def test_a_first_run_starts_however_long_and_a_nudge_does_not_end_it(runs):
    job = with_rounds(runs, ENDLESS)
    assert runs.follow(QUICK).settings == ENDLESS
    assert runs.asking
    assert runs.job is job
    assert not job.stopped


def test_stop_keeps_the_rounds_and_nothing_restarts(runs):
    job = with_rounds(runs, ENDLESS)
    runs.stop()
    result = runs.follow(ENDLESS.changed(alpha=0.01))
    assert job.wait(60)
    assert 0 < len(result.evidence) < 5000
    assert not result.complete
    assert not runs.running


def test_a_failed_run_gives_its_reason_and_is_not_repeated(runs, monkeypatch):
    def refuse(*_, **__):
        raise InputError("No.")

    monkeypatch.setattr(policy, "play_rounds", refuse)
    assert settled(runs, QUICK) is None
    assert runs.error == "No."
    assert not runs.running
