import numpy as np
import pandas as pd
import pytest

from boruta_lab.data.arrays_in import make_problem
from boruta_lab.errors import InputError
from boruta_lab.sampling.folds import copy_labels, describe_folds, make_folds


def noise(y, **roles):
    return make_problem(np.random.default_rng(0).normal(size=(len(y), 3)), y, **roles)


def assert_apart(folds, labels):
    for fold in folds:
        assert not set(labels[fold.train]) & set(labels[fold.test])


def test_every_row_is_tested_once_and_classes_are_spread_evenly():
    y = np.repeat([0, 1, 2], [170, 20, 10])
    folds = make_folds(noise(y))
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(range(200))
    assert_apart(folds, np.arange(200))
    assert [np.bincount(y[fold.test]).tolist() for fold in folds] == [[34, 4, 2]] * 5


def test_a_numeric_target_is_spread_evenly():
    y = np.arange(500) + 0.5
    assert all(abs(y[fold.test].mean() - 250) < 5 for fold in make_folds(noise(y)))


def test_the_seed_decides_the_folds():
    problem = noise(np.arange(50) % 2)
    first, again, other = (make_folds(problem, seed=seed)[0].test.tolist() for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("role", ["groups", "strata"])
def test_groups_and_small_strata_stay_whole(role):
    labels = np.random.default_rng(1).integers(60, size=200)
    problem = noise(np.arange(200) % 2, **{role: labels})
    folds = make_folds(problem)
    assert len(folds) == 5
    assert_apart(folds, labels)
    assert "on both sides" in describe_folds(problem)


def test_large_strata_are_in_every_fold():
    sites = np.arange(200) // 50
    for fold in make_folds(noise(np.arange(200) % 2, strata=sites)):
        assert np.bincount(sites[fold.test]).tolist() == [10] * 4


def test_copies_of_a_row_are_never_on_both_sides():
    rng = np.random.default_rng(2)
    table = pd.DataFrame({"a": rng.normal(size=80), "b": rng.choice(["u", "v", None], 80)})
    table.loc[::7, "c"] = 1.0
    original = rng.integers(80, size=240)
    assert_apart(make_folds(make_problem(table.iloc[original], original % 2)), original)


def test_rows_that_are_equal_by_chance_are_not_copies():
    rng = np.random.default_rng(3)
    problem = make_problem(rng.integers(2, size=(300, 3)), rng.integers(2, size=300))
    assert copy_labels(problem).tolist() == list(range(300))


def test_a_series_is_tested_on_its_latest_rows_whatever_the_row_order():
    time = np.random.default_rng(4).permutation(300) // 7
    folds = make_folds(noise(np.arange(300) + 0.5, order=time))
    assert len(folds) == 5
    assert all(time[fold.train].max() < time[fold.test].min() for fold in folds)
    assert time[folds[-1].test].max() == time.max()
    assert len(folds[-1].train) + len(folds[-1].test) == 300


@pytest.mark.parametrize("groups", [np.arange(600) % 20, np.arange(600) // 7])
def test_groups_in_time_keep_both_rules(groups):
    time = np.arange(600) // 20
    folds = make_folds(noise(np.arange(600) + 0.5, order=time, groups=groups))
    assert len(folds) == 5
    assert_apart(folds, groups)
    assert all(time[fold.train].max() < time[fold.test].min() for fold in folds)
    assert min(len(fold.train) for fold in folds) >= 150


def test_a_rare_class_gives_fewer_folds_with_it_in_each():
    y = (np.arange(100) < 3).astype(int)
    assert [y[fold.test].sum() for fold in make_folds(noise(y))] == [1, 1, 1]


@pytest.mark.parametrize(
    "roles", [{"order": np.arange(100)}, {"groups": np.arange(100) // 10}, {"order": np.ones(100)}]
)
def test_a_class_that_cannot_be_on_both_sides_is_refused(roles):
    with pytest.raises(InputError, match="No rows can be held out"):
        make_folds(noise(np.arange(100) >= 90, **roles))
