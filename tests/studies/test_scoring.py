import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from sklearn.tree import DecisionTreeRegressor

from boruta_lab.data.arrays_in import make_problem
from boruta_lab.data.metrics import AUC, Side
from boruta_lab.forest.boosting import Cells, Plan, Task, boost
from boruta_lab.progress import CancelledError, CancelToken
from boruta_lab.sampling.folds import Fold, make_folds
from boruta_lab.studies import scoring_model
from boruta_lab.studies.scoring import FoldModel, metric_for

X = np.random.default_rng(0).normal(size=(600, 3))


def held_out_score(problem, columns, fold, cancel_token=None):
    return FoldModel(problem, fold, cancel_token or CancelToken()).score(columns)


def score(problem, columns=(0,)):
    return held_out_score(problem, np.array(columns, int), make_folds(problem)[-1])


@pytest.mark.parametrize(
    ("y", "name", "chance"),
    [
        (X[:, 0] > 0, "AUC", 0.5),
        (np.digitize(X[:, 0], [-1, 0, 1]).astype(str), "mean AUC", 0.5),
        (X[:, 0], "R²", 0),
        (np.exp(3 * X[:, 0]), "R² of ranks", 0),
        (1e12 + X[:, 0], "R²", 0),
        (1e-30 * X[:, 0], "R²", 0),
    ],
)
def test_the_true_column_scores_high_and_noise_or_nothing_at_chance(y, name, chance):
    problem = make_problem(X, y)
    assert metric_for(problem).name == name
    assert score(problem) > 0.9
    assert score(problem, [1, 2]) == pytest.approx(chance, abs=0.1)
    assert score(problem, []) == chance


def test_noise_that_is_alike_within_groups_scores_near_chance():
    groups = np.arange(600) // 8
    problem = make_problem(X[groups], X[::-1, 0][groups] + 0.1 * X[:, 1], groups=groups)
    scores = [held_out_score(problem, np.arange(3), fold) for fold in make_folds(problem)]
    assert np.mean(scores) == pytest.approx(0, abs=0.1)


@pytest.mark.parametrize("seed", range(4))
def test_one_step_is_the_tree_that_scikit_learn_grows(seed):
    """Without the ridge, a step on squared error is a best-first regression tree."""
    rng = np.random.default_rng(seed)
    codes = rng.integers(1, 9, size=(3000, 4)).astype(np.uint16)
    y = np.sin(codes[:, 0]) + codes[:, 1] * (codes[:, 2] > 3) + 0.1 * rng.normal(size=3000)
    cells = Cells(codes, np.arange(0, 37, 9), np.zeros(4, bool))
    task = Task(y, np.full(3000, 1e6), 2000, False)
    guesses, gains, _ = boost(cells, task, Plan(1, 1.0, 9, 5, 0), CancelToken().flag)
    tree = DecisionTreeRegressor(max_leaf_nodes=9, min_samples_leaf=5).fit(codes[:2000], y[:2000])
    assert guesses == pytest.approx(tree.predict(codes[2000:]), abs=1e-5)
    assert gains / gains.sum() == pytest.approx(tree.feature_importances_, abs=1e-5)


def test_the_auc_is_scikit_learns_with_ties_and_weights():
    y, guess, weights = (X[:, 0] > 0).astype(int), X[:, :2].sum(axis=1).round(), np.abs(X[:, 2])
    ours = AUC.score(Side(y, None), Side(y, weights), lambda _: np.column_stack([-guess, guess]))
    assert ours == pytest.approx(roc_auc_score(y, guess, sample_weight=weights))


def test_missing_values_can_be_the_signal():
    assert score(make_problem(np.where(X > 0, np.nan, X[::-1]), X[:, 0] > 0)) == 1


@pytest.mark.parametrize("levels", [2, 12, 400])
def test_categories_of_any_size_are_used(levels):
    rng = np.random.default_rng(1)
    level = rng.integers(levels, size=4000)
    table = pd.DataFrame({"shop": pd.Categorical(level)})
    assert score(make_problem(table, rng.permutation(levels)[level] % 2)) > 0.95


def test_weights_decide_what_is_learnt_and_what_counts():
    heavy = X[:, 1] > 0
    y = (X[:, 0] > 0) == heavy
    assert score(make_problem(X, y)) < 0.65
    assert score(make_problem(X, y, sample_weight=np.where(heavy, 1e-6, 1e-9))) > 0.95


def test_a_class_that_training_never_saw_counts_as_chance():
    y = np.where(np.arange(600) == 599, 2, X[:, 0] > 0)
    fold = Fold(np.arange(400), np.arange(400, 600))
    problem = make_problem(X, y, task="classification")
    assert held_out_score(problem, np.array([0]), fold) == pytest.approx(2.5 / 3, abs=0.02)


def test_a_bounded_model_keeps_the_rare_class(monkeypatch):
    monkeypatch.setattr(scoring_model, "_MOST_ROWS", 40)
    assert score(make_problem(X, X[:, 0] > 2)) > 0.95


@pytest.mark.parametrize("y", [X[:, 0], X[:, 0] > 0])
def test_a_bounded_model_keeps_the_promising_columns(y, monkeypatch):
    monkeypatch.setattr(scoring_model, "MOST_COLUMNS", 5)
    noise = np.random.default_rng(1).normal(scale=100, size=(600, 30))
    table = np.column_stack([np.where(noise > 50, np.nan, noise), np.full(600, np.nan), X])
    assert score(make_problem(table, y), range(34)) > 0.9


def test_stop_interrupts_the_training():
    class SoonStopped(CancelToken):
        checks = 0

        def raise_if_cancelled(self):
            self.checks += 1
            if self.checks > 3:
                raise CancelledError

    problem = make_problem(X, X[:, 0] > 0)
    with pytest.raises(CancelledError):
        held_out_score(problem, np.array([0]), make_folds(problem)[0], SoonStopped())
