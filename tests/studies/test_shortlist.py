import numpy as np
import pandas as pd
import pytest

from boruta_lab import BorutaSelector, open_table, shortlist, validate
from boruta_lab.data.arrays_in import make_problem
from boruta_lab.errors import InputError
from boruta_lab.progress import CancelToken
from boruta_lab.selection.settings import make_settings
from boruta_lab.studies.shortlist.review import ListReview
from boruta_lab.studies.shortlist.search import search_lists
from boruta_lab.studies.study import run_study


def copies_and_weak(seed, n_rows=1500, n_copies=12):
    """Near-copies of a strong column, then three weak and distinct ones."""
    rng = np.random.default_rng(seed)
    strong, weak = rng.normal(size=(n_rows, 1)), rng.normal(size=(n_rows, 3))
    X = np.hstack([strong + 0.2 * rng.normal(size=(n_rows, n_copies)), weak])
    return X, 2 * strong[:, 0] + 0.4 * weak.sum(axis=1) + rng.normal(size=n_rows)


def lists_of(X, y, **more):
    problem = make_problem(X, y, rows="independent")
    return search_lists(problem, np.arange(problem.n_columns), CancelToken(), **more)


@pytest.mark.parametrize("as_classes", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_one_near_copy_is_taken_and_then_the_weak_distinct_columns(seed, as_classes):
    X, y = copies_and_weak(seed)
    lists = lists_of(X, y > 0 if as_classes else y)
    assert [(lists.of_size(size) < 12).sum() for size in (1, 2, 3, 4, 5)] == [1, 1, 1, 1, 2]
    assert sorted(lists.of_size(99)) == list(range(15))


def test_two_near_copies_are_both_kept_where_their_difference_is_the_signal():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(3000, 5))
    X[:, 1] = X[:, 0] + 0.35 * X[:, 1]
    y = 3 * (X[:, 1] - X[:, 0]) + 0.2 * X[:, 2:].sum(axis=1)
    assert {0, 1} <= set(lists_of(X, y).of_size(3))


def test_a_pair_that_matters_only_together_comes_before_weaker_columns():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(2000, 8))
    y = 2 * np.sign(X[:, 0] * X[:, 1]) + 0.3 * X[:, 2:].sum(axis=1) + rng.normal(size=2000)
    assert {0, 1} <= set(lists_of(X, y).of_size(3))


def test_threads_and_an_early_end_change_no_list():
    X, y = copies_and_weak(0, 400, 4)
    whole, short = lists_of(X, y), lists_of(X, y, up_to=3, n_jobs=1)
    assert whole.of_size(3).tolist() == short.of_size(3).tolist()


def test_the_selector_and_shortlist_give_the_same_lists():
    X, y = copies_and_weak(1, 600, 4)
    found = shortlist(X, y)
    assert found.size == 4 and "4 of 7 columns" in found.conclusion
    assert found.table["error"].iloc[3] == pytest.approx(1.0, abs=0.1)
    for size in (2, "auto", 50):
        selector = BorutaSelector(max_features=size, random_state=0).fit(X, y)
        assert [f"x{at}" for at in selector.shortlist_] == found.columns(size)
        assert selector.transform(X).shape[1] == len(found.columns(size))
        assert selector.support_.all()


def test_the_curve_of_lucky_columns_stays_at_chance():
    """The classic rule confirms noise, which would score well if chosen on all rows."""
    found = shortlist(open_table(example="wide_noise"), method="borutapy", max_iter=30)
    assert found.table["score"].max() < 0.65


@pytest.mark.parametrize("size", [0, -1, 2.5, True, "many"])
def test_a_size_that_is_none_is_refused(size):
    with pytest.raises(InputError, match="max_features"):
        BorutaSelector(max_features=size).fit(*copies_and_weak(0, 50))


def test_nothing_confirmed_gives_an_empty_selection():
    problem = open_table(example="noise").problem
    selector = BorutaSelector(max_features="auto", random_state=0)
    assert not selector.fit(problem.features, problem.target).get_support().any()


def test_a_review_names_losses_stand_ins_and_covers():
    X, y = copies_and_weak(0, n_copies=2)
    review = run_study(ListReview(make_problem(X, y), make_settings(), (0, 2), (1, 3))).result
    assert review.lost[0] > 0.6 and 0.01 < review.lost[2] < 0.06
    assert review.stand_ins == {0: (1,), 2: ()}
    assert review.covers[1].column == 0 and review.covers[3] is None
    assert review.added[3] > 0.015


def test_validate_scores_the_shortened_list_too():
    X, y = copies_and_weak(0, 500, 2)
    table = validate(pd.DataFrame(X), y, "held_out", max_features=1, n_folds=3).held_out.table
    assert table["choice"].iloc[-1] == "final list" and table["columns"].iloc[-1] == 1
    assert table["score"].iloc[-1] < table["score"].iloc[1] - 0.03
