import numpy as np
import pandas as pd
import pytest

from boruta_lab import BorutaSelector
from boruta_lab.data.arrays_in import make_problem
from boruta_lab.data.targets import guess_task
from boruta_lab.errors import InputError

X = np.random.default_rng(0).normal(size=(12, 3))
Y = np.arange(12) % 2


def test_numbers_are_not_copied():
    assert np.shares_memory(make_problem(X, Y).features.to_numpy(), X)


def test_every_kind_of_column_gives_one_feature_in_place():
    columns = [
        pd.Series(["p", None, "q"] * 4),
        pd.Series([1, None, 3] * 4, dtype="Int64"),
        pd.Series([True, None, False] * 4, dtype=object),
        pd.Series(pd.date_range("1970-01-02", periods=12, tz="UTC")),
        pd.Series(["yes", "no"] * 6, dtype="category"),
        pd.Series([np.inf, 1.0] * 6),
        pd.Series([1, "one"] * 6),
    ]
    problem = make_problem(pd.concat(columns, axis=1, keys=["a", "a", 0, 1, 2, 3, 4]), Y)
    assert problem.names == ("a", "a_2", "0", "1", "2", "3", "4")
    assert problem.is_category.tolist() == [True, *[False] * 5, True]
    assert problem.features.iloc[0, 1:6].tolist() == [1, 1, 1, 1, np.inf]
    assert problem.features.iloc[1, :3].isna().all()


@pytest.mark.parametrize(
    ("values", "task"),
    [
        (["a", "b", "c"], "classification"),
        ([0.5, 1.5], "classification"),
        ([3, 4, 5, 6, 7, 8], "classification"),
        ([0.5, 1.0, 1.5], "regression"),
        (range(30), "regression"),
    ],
)
def test_the_task_is_guessed(values, task):
    assert guess_task(pd.Series(list(values) * 4)).task == task


def test_rows_without_target_or_weight_leave_every_array():
    target = ["NA", None, *["None", "mild"] * 6]
    rows = np.arange(14)
    problem = make_problem(rows[:, None], target, sample_weight=rows != 5, groups=rows, order=rows)
    assert problem.classes == ("None", "mild")
    assert problem.order.tolist() == problem.features.x0.tolist() == [2, 3, 4, *range(6, 14)]
    assert problem.notes == ("Left out 2 rows with no target.", "Left out 1 row of zero weight.")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"y": np.ones(12)}, "only one class"),
        ({"X": X[:5], "y": Y[:5]}, "Too few rows"),
        ({"y": list("abcdefghijkl")}, "like an identifier"),
        ({"y": ["a", "b"] * 6, "task": "regression"}, "needs numbers"),
        ({"y": Y[:11]}, "one per row"),
        ({"sample_weight": Y - 0.5}, "cannot be negative"),
        ({"groups": np.ones(12)}, "one group"),
        ({"X": X[:, 0]}, "2-D"),
        ({"X": np.ones((202, 1)), "y": np.arange(202) // 2, "task": "classification"}, "limit is"),
    ],
)
def test_bad_input_names_its_cause(changes, cause):
    with pytest.raises(InputError, match=cause):
        make_problem(**{"X": X, "y": Y, **changes})


def test_one_huge_weight_is_named_as_the_cause():
    rng = np.random.default_rng(0)
    X, weights = rng.normal(size=(1000, 3)), np.append(1e9, np.ones(999))
    notes = BorutaSelector(max_iter=5).fit(X, X[:, 0] > 0, sample_weight=weights).notes_
    assert any("1,000 rows count as about 1" in note and "1e+09" in note for note in notes)
    assert not any("rare" in note for note in notes)
