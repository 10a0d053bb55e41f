import numpy as np
import pytest

from benchmarks.long_tables import subtle
from benchmarks.scenarios import logistic
from boruta_lab import BorutaSelector
from boruta_lab.analysis.result import Result
from boruta_lab.data.arrays_in import make_problem
from boruta_lab.forest.slices import draw_slice, slice_size
from boruta_lab.progress import finish
from boruta_lab.selection.rounds import play_rounds
from boruta_lab.selection.settings import make_settings


def fit(X, y, **settings):
    return BorutaSelector(random_state=0, **settings).fit(X, y)


@pytest.fixture(scope="module")
def long():
    return subtle(80_000, 20)


def test_slices_keep_faint_effects_of_every_kind(long):
    table, kinds = long
    selector = fit(table["X"], table["y"])
    assert set(kinds) > {"weak", "U", "tail", "pair", "beside a strong one"}
    assert selector.support_[: len(kinds)].all() and selector.n_features_ <= len(kinds) + 1
    assert any("fresh rows" in note for note in selector.notes_)


def test_slices_give_one_result_on_any_number_of_threads(long):
    one, two = (fit(long[0]["X"], long[0]["y"], n_jobs=n, max_iter=4) for n in (1, 2))
    np.testing.assert_array_equal(one.evidence_.real, two.evidence_.real)
    np.testing.assert_array_equal(one.evidence_.shadow_alone, two.evidence_.shadow_alone)


@pytest.mark.parametrize("settings", [{"method": "borutapy"}, {"estimator": "extra_trees"}])
def test_only_the_default_forest_is_sliced(long, settings):
    assert fit(long[0]["X"], long[0]["y"], max_iter=1, **settings).notes_ == ()


def test_a_slice_keeps_a_rare_class_whole_and_each_class_its_weight():
    rows, weights = draw_slice(np.array([90_000, 40, 9_960]), 3_000, np.random.default_rng(0))
    labels = np.searchsorted([90_000, 90_040], rows, "right")
    assert (np.diff(rows.astype(int)) > 0).all()
    assert np.bincount(labels).tolist() == [1480, 40, 1480]
    np.testing.assert_allclose(np.bincount(labels, weights), [90_000, 40, 9_960])


def test_a_slice_grows_more_slowly_than_its_table():
    assert [slice_size(rows) for rows in (20_000, 30_000)] == [20_000, 16_384]
    assert slice_size(10**6) < 5 * slice_size(10**5)


@pytest.fixture(scope="module")
def costly():
    return logistic(np.random.default_rng(0), 5000, 40)


def test_a_costly_run_ends_once_settled_whatever_perc_and_alpha(costly):
    usual = fit(costly.X, costly.y)
    strict = fit(costly.X, costly.y, alpha=0.0001, perc=100)
    assert usual.n_iter_ == strict.n_iter_ < 40
    assert f"Ended after {usual.n_iter_} rounds" in usual.notes_[-1]
    assert strict.n_features_ >= 0.8 * usual.n_features_ > 0


@pytest.mark.parametrize("settings", [{"end_early": False}, {"max_iter": 40}, {"fdr": 0.03}])
def test_rounds_that_are_asked_for_are_played(costly, settings):
    assert fit(costly.X, costly.y, **settings).n_iter_ == 40


def test_a_small_table_keeps_its_rounds(costly):
    assert fit(costly.X[:2000], costly.y[:2000]).n_iter_ == 40


def test_more_rounds_and_back_show_what_a_fresh_run_gives(costly):
    problem, usual, more = (
        make_problem(costly.X, costly.y),
        make_settings(),
        make_settings(max_iter=44),
    )
    ended = finish(play_rounds(problem, usual))
    longer = Result(more, finish(play_rounds(problem, more, earlier=ended)))
    np.testing.assert_array_equal(longer.evidence.real, finish(play_rounds(problem, more)).real)
    assert longer.complete and not longer.ended_early
    assert longer.under(usual).ended_early and longer.under(usual).evidence.rounds == ended.rounds
