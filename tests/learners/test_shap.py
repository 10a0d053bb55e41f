from itertools import combinations
from math import comb

import numpy as np
import pytest

from boruta_lab import BorutaSelector
from boruta_lab.data.arrays_in import make_problem
from boruta_lab.forest.layout import COLUMN, CUT, LEAF, LEFT, MISSING, MISSING_RIGHT, copy_codes
from boruta_lab.learners.built_in import BuiltInForest
from boruta_lab.learners.built_in_shap import for_shap, forest_shap
from boruta_lab.learners.row_choice import draw, hold_out
from boruta_lab.progress import CancelToken, finish
from boruta_lab.selection.settings import make_settings
from boruta_lab.studies.baselines.importances import plain_plan
from boruta_lab.studies.effects import effect_steps


def three_by_three(rows=300):
    """Only the last column tells the classes apart. A swapped axis would share it out."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, 3))
    return X, np.digitize(X[:, 2], [-0.5, 0.5])


def expected(nodes, totals, row, known, at=0):
    """A tree's output when only the `known` columns are seen."""
    column, left = nodes[at, COLUMN], nodes[at, LEFT]
    if column == LEAF:
        return totals[at, 1:] / totals[at, 0]
    if column in known:
        right = nodes[at, MISSING_RIGHT] if row[column] == MISSING else row[column] > nodes[at, CUT]
        return expected(nodes, totals, row, known, left + right)
    sides = [totals[c, 0] * expected(nodes, totals, row, known, c) for c in (left, left + 1)]
    return sum(sides) / totals[at, 0]


def shapley(nodes, totals, row, column):
    others = [other for other in range(3) if other != column]
    return sum(
        (expected(nodes, totals, row, (*known, column)) - expected(nodes, totals, row, known))
        / (3 * comb(2, size))
        for size in range(3)
        for known in combinations(others, size)
    )


@pytest.mark.parametrize("n_classes", [0, 2, 3])
def test_the_built_in_trees_get_their_exact_shapley_values(n_classes):
    X, y = three_by_three()
    y = X.sum(axis=1) if n_classes == 0 else (y + (X[:, 0] > 0)) % n_classes
    X[X[:, 2] > 1, 2] = X[X[:, 0] < -1, 0] = np.nan
    problem = make_problem(X, y)
    settings = make_settings(importance="shap", n_estimators=4, max_depth=3, look_ahead=False)
    forest, plan = BuiltInForest(problem, settings.forest, CancelToken(), 1), plain_plan(problem, 0)
    table = forest.tables.table(plan)
    trees = next(forest.grow(table, plan, lambda _, trees, __: trees))
    codes = copy_codes(table)[:, :: problem.n_rows // 20]
    assert (codes == MISSING).any()
    pairs = list(zip(trees.nodes, trees.totals, strict=True))
    by_hand = np.array(
        [
            [np.mean([shapley(*tree, row, column) for tree in pairs], 0) for column in range(3)]
            for row in codes.T
        ]
    )
    by_hand = by_hand[:, :, 1:] if n_classes == 2 else by_hand
    np.testing.assert_allclose(forest_shap(for_shap(trees), codes), by_hand, atol=1e-5)


@pytest.mark.parametrize("learner", ["forest", "sklearn_forest", "lightgbm"])
def test_three_columns_and_three_classes(learner):
    X, y = three_by_three()
    settings = make_settings(estimator=learner, importance="shap", n_estimators=20)
    effects = finish(effect_steps(make_problem(X, y), settings.forest, np.arange(3), CancelToken()))
    assert effects.outputs == ("0", "1", "2")
    assert [effects.strongest_first(output)[0] for output in range(3)] == [2, 2, 2]
    slopes = [np.corrcoef(effects.rows.iloc[:, 2], effects.values[:, 2, k])[0, 1] for k in range(3)]
    assert slopes[0] < -0.6 < slopes[1] < 0.6 < slopes[2]
    selector = BorutaSelector(**settings.parameters | {"max_iter": 10, "fdr": 0.1}).fit(X, y)
    assert selector.support_.tolist() == [False, False, True]


def test_effects_on_a_number_are_in_its_units():
    X, _ = three_by_three()
    problem = make_problem(X, 1000 * X[:, 1])
    effects = finish(effect_steps(problem, make_settings().forest, np.array([1]), CancelToken()))
    slope = np.polyfit(effects.rows.iloc[:, 0], effects.values[:, 0, 0], 1)[0]
    assert slope == pytest.approx(1000, rel=0.05)


def test_held_out_rows_share_no_group_with_the_training_rows():
    groups = np.arange(300) // 10
    training, held = hold_out(make_problem(*three_by_three(), groups=groups), 0)
    assert sorted([*training, *held]) == list(range(300))
    assert not set(groups[training]) & set(groups[held])


def test_a_small_draw_gives_each_class_its_weighted_share():
    y = np.arange(300) < 30
    problem = make_problem(three_by_three()[0], y, sample_weight=np.where(y, 9, 1))
    assert y[draw(problem, np.arange(300), 20, 0)].sum() == 10


def test_rows_that_are_equal_only_in_the_explained_columns_are_all_explained():
    rng = np.random.default_rng(0)
    steady = rng.normal(size=(20, 2)).repeat(5, axis=0)
    X = np.column_stack([steady, rng.normal(size=100)])
    problem = make_problem(X, steady.sum(axis=1), rows="independent")
    effects = finish(effect_steps(problem, make_settings().forest, np.arange(2), CancelToken()))
    assert len(effects.rows) == 100
