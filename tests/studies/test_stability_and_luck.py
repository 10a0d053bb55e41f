from itertools import islice

import numpy as np
import pytest

from boruta_lab.data.arrays_in import make_problem
from boruta_lab.data.examples import load_example
from boruta_lab.plots.luck import draw_luck
from boruta_lab.plots.stability import MOST_SHOWN, draw_stability, shown_columns
from boruta_lab.progress import finish
from boruta_lab.sampling.folds import copy_labels
from boruta_lab.selection.settings import make_settings
from boruta_lab.studies.luck import Luck, conclusion, luck_steps, shuffled_targets
from boruta_lab.studies.stability import Repeats, Stability, resample_rows, stability_steps

QUICK = make_settings(n_estimators=30, max_iter=20)
X = np.random.default_rng(0).normal(size=(200, 3))


@pytest.mark.parametrize(
    ("runs", "index"),
    [
        ([[1, 1, 0, 0]] * 3, 1),
        ([[1, 1, 0, 0], [0, 0, 1, 1]], -1),  # the least possible: -1 / (runs - 1)
        ([[1, 1, 0, 0, 0], [1, 0, 1, 0, 0]], 1 / 6),  # Kuncheva's (1·5 − 2²) / (2·(5 − 2))
        ([[1, 0]], None),
        ([[0, 0]] * 3, None),
        ([[1, 1]] * 3, None),
    ],
)
def test_nogueiras_index(runs, index):
    assert Repeats(np.array(runs, bool)).index == pytest.approx(index)


def test_random_selections_have_an_index_near_zero():
    assert abs(Repeats(np.random.default_rng(0).random((50, 200)) < 0.2).index) < 0.01


def test_a_clear_signal_is_stable():
    result = finish(stability_steps(load_example("small").problem, QUICK, runs=4))
    assert (len(result.resamples), len(result.seeds)) == (4, 4)
    assert set(result.ever_confirmed[:4]) == {0, 1, 2, 3}
    assert result.resamples.index > 0.75
    assert draw_stability(result)["data"][0]["y"][:3] == [1, 1, 1]


def test_a_crowded_chart_keeps_the_columns_that_waver():
    confirmed = np.ones((2, 300), bool)
    confirmed[0, [7, 150, 299]] = False
    result = Stability(tuple(map(str, range(300))), Repeats(confirmed), Repeats(confirmed))
    shown = shown_columns(result).tolist()
    assert (len(set(shown)), shown[-3:]) == (MOST_SHOWN, [7, 150, 299])


def test_a_resample_makes_no_copies_and_drops_a_row_with_its_own():
    problem = make_problem(np.tile(X, (2, 1)), np.arange(400) % 2)
    rows, other = (resample_rows(problem, copy_labels(problem), seed) for seed in (1, 2))
    assert len(set(rows)) == len(rows) == 320
    assert len(set(rows % 200)) == 160
    assert set(rows) != set(other)


def shuffles(y, features=X, **roles):
    problem = make_problem(features, y, **roles)
    shuffled = list(islice(shuffled_targets(problem, 0), 10))
    assert all((each.target != problem.target).any() for each in shuffled)
    return shuffled


def test_a_shuffled_target_stays_alike_within_a_group():
    groups = np.random.default_rng(1).integers(30, size=200)
    for each in shuffles(groups % 2, groups=groups):
        assert all(len(set(each.target[groups == group])) == 1 for group in set(groups))


def test_a_shuffled_series_still_drifts():
    for each in shuffles(np.arange(200) + 0.5, order=np.arange(200)):
        assert (np.abs(np.diff(each.target)) == 1).mean() > 0.9


def test_a_shuffled_target_stays_in_its_stratum_and_takes_its_weight_along():
    y = np.arange(200) + 0.5
    for each in shuffles(y, strata=y // 50, sample_weight=y):
        assert (each.target // 50 == y // 50).all()
        assert (each.weights == each.target).all()


def test_copies_of_a_row_stay_copies():
    for each in shuffles(np.arange(400) % 2, np.tile(X, (2, 1))):
        assert (each.target[:200] == each.target[200:]).all()


def test_a_rare_outcome_is_never_shuffled_away():
    groups = np.maximum(np.arange(200), 5)
    assert all(each.target.any() for each in shuffles(np.arange(200) < 2, groups=groups))


def test_a_real_signal_stands_far_from_luck():
    result = finish(luck_steps(load_example("small").problem, QUICK, shuffles=9))
    assert result.real == 4
    assert sum(result.shuffled) <= 2
    assert result.p_value == 0.1
    assert sum(draw_luck(result)["data"][0]["y"]) == 9


def test_luck_shows_what_copied_rows_do_to_the_classic_method():
    features = np.tile(np.random.default_rng(2).normal(size=(60, 10)), (4, 1))
    classic = make_settings(method="borutapy", n_estimators=30, max_iter=20)
    result = finish(luck_steps(make_problem(features, np.arange(240) % 2), classic, shuffles=4))
    assert min(result.shuffled) >= 3


def test_the_conclusion_counts_the_shuffles_that_reach_the_real_count():
    assert conclusion(Luck(2, (0, 2, 4))) == (
        "The real target confirms 2 columns. 2 of 3 shuffles confirmed something "
        "(2 a run on average, at most 4), and 2 reached the real count: p = 0.75."
    )
