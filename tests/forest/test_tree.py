import numpy as np
import pytest

from boruta_lab.data.arrays_in import make_problem
from boruta_lab.forest import pairs
from boruta_lab.forest.layout import (
    COLUMN,
    CUT,
    DEPTH,
    LEAF,
    LEFT,
    MISSING_RIGHT,
    Growth,
    copy_codes,
)
from boruta_lab.forest.permutation import added_losses
from boruta_lab.forest.round_table import RoundTables
from boruta_lab.forest.tree import grow_batch
from boruta_lab.progress import CancelToken
from boruta_lab.sampling.shadows import Planner
from tests.forest import naive


def made_table(n_classes, weighted, n_rows=1400, n_columns=5):
    rng = np.random.default_rng(n_classes)
    X = rng.normal(size=(n_rows, n_columns))
    X[:, 1] = X[:, 1] > 0.5
    score = X[:, 0] + X[:, 1] + X[:, 2] + rng.normal(size=n_rows)
    X[rng.random(n_rows) < 0.2, 2] = np.nan
    X[score > 2, 3] = np.nan
    y = np.argsort(np.argsort(score)) * n_classes // n_rows if n_classes else score
    problem = make_problem(X, y, sample_weight=rng.uniform(0.2, 3, n_rows) if weighted else None)
    plan = Planner(problem, 0).plan(0, np.arange(n_columns))
    return RoundTables(problem, CancelToken(), 1).table(plan)


def grow(table, depth, n_trees=1, random_cuts=False, keep=True, cancel_token=None):
    growth = Growth(depth, len(table.homes), random_cuts)
    openings = pairs.deal_openings((), n_trees)
    return grow_batch(table, growth, openings, 1, keep, (cancel_token or CancelToken()).flag)


@pytest.mark.parametrize("random_cuts", [False, True])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("n_classes", [0, 2, 5])
def test_every_node_agrees_with_the_slow_twin(n_classes, weighted, random_cuts):
    table = made_table(n_classes, weighted)
    gains, trees = grow(table, 4, random_cuts=random_cuts)
    target, weights = table.target.astype(float), (table.loads & 0xFFFFFFFF).astype(float)
    expected, codes = np.zeros(len(gains)), copy_codes(table)
    rows_of = {0: naive.drawn_rows(table, trees.bags[0])}
    for number, node in enumerate(trees.nodes[0, : trees.sizes[0]]):
        rows = rows_of[number]
        here = target[rows], weights[rows], n_classes
        assert trees.totals[0, number, 0] == pytest.approx(weights[rows].sum(), rel=1e-5)
        if node[COLUMN] == LEAF:
            assert node[DEPTH] == 4 or len(set(target[rows])) == 1
            continue
        left = naive.left_of(codes[node[COLUMN], rows], node[CUT], node[MISSING_RIGHT])
        rows_of[node[LEFT]], rows_of[node[LEFT] + 1] = rows[left], rows[~left]
        expected[node[COLUMN]] += (gain := naive.gain(left, *here))
        if not random_cuts:
            assert gain == pytest.approx(naive.best_gain(codes[:, rows], *here), rel=1e-3)
    assert trees.sizes[0] > 9
    np.testing.assert_allclose(gains, expected, rtol=1e-3)


def test_skipping_the_last_level_changes_no_gain():
    table = made_table(2, False)
    np.testing.assert_array_equal(grow(table, 5, 3)[0], grow(table, 5, 3, keep=False)[0])


def test_without_a_depth_limit_every_leaf_is_pure():
    _, trees = grow(made_table(5, False), 1400)
    nodes, totals = trees.nodes[0, : trees.sizes[0]], trees.totals[0, : trees.sizes[0]]
    assert ((totals[nodes[:, COLUMN] == LEAF, 1:] > 0).sum(axis=1) == 1).all()


def test_a_stopped_batch_grows_nothing():
    cancel_token = CancelToken()
    cancel_token.cancel()
    assert not grow(made_table(2, False), 5, 10, cancel_token=cancel_token)[0].any()


@pytest.mark.parametrize("n_classes", [0, 2, 5])
def test_permutation_losses_agree_with_shuffling_whole_columns(n_classes):
    table = made_table(n_classes, True, n_rows=6000)
    _, trees = grow(table, 3)
    unseen = np.setdiff1d(range(6000), naive.drawn_rows(table, trees.bags[0]))
    target, weights = table.target[unseen], table.loads[unseen] & 0xFFFFFFFF
    truth = np.eye(n_classes)[target.astype(int)] if n_classes else target[:, None]

    def loss(codes):
        at = np.zeros(len(unseen), int)
        for number, node in enumerate(trees.nodes[0, : trees.sizes[0]]):
            if node[COLUMN] != LEAF:
                left = naive.left_of(codes[node[COLUMN]], node[CUT], node[MISSING_RIGHT])
                at = np.where(at == number, node[LEFT] + ~left, at)
        predicted = trees.totals[0, at, 1:] / trees.totals[0, at, :1]
        return np.average(((predicted - truth) ** 2).sum(axis=1), weights=weights)

    rng, codes = np.random.default_rng(0), copy_codes(table, unseen)
    expected, unshuffled = np.zeros(len(codes)), loss(codes)
    for column in np.tile(np.arange(len(codes)), 40):
        shuffled = codes.copy()
        rng.shuffle(shuffled[column])
        expected[column] += (loss(shuffled) - unshuffled) / 40
    found = np.mean([added_losses(table, trees, seed)[0] for seed in range(40)], axis=0)
    np.testing.assert_allclose(found, expected, atol=0.03 * expected.max())


def test_the_pair_screen_agrees_with_the_slow_twin():
    rng = np.random.default_rng(0)
    codes = rng.integers(1, 32, size=(8, 700)).astype(np.uint8)
    codes[5] = 1 + (rng.random(700) < 0.45)
    high = (codes[2] > 15) ^ (codes[5] > 1) ^ (rng.random(700) < 0.2)
    by_side = (np.flatnonzero(side).astype(np.uint32) for side in (high, ~high))
    table = made_table(2, False)._replace(kept=codes, homes=np.arange(8, dtype=np.int32))
    flags = pairs._flags_of(table, *by_side)
    cuts, found = flags.cuts, pairs._screen(flags, 1, 2, 5.0, CancelToken().flag)
    [(z_squared, a, b)] = found[found[:, 0] > 0]
    assert (a, b) == (5, 2)
    sides = (codes[5] > cuts[5]) * 1.0, (codes[2] > cuts[2]) * 1.0
    assert z_squared == pytest.approx(naive.pair_z_squared(*sides, high * 1.0))


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("n_candidates", range(1, 10))
def test_every_size_of_hand_gives_its_columns_best_cut(n_candidates, weighted):
    table = made_table(2, weighted)
    openings = pairs.deal_openings((), 8)
    _, trees = grow_batch(
        table, Growth(1, n_candidates, False), openings, 1, True, CancelToken().flag
    )
    codes, weights = copy_codes(table), table.loads.astype(float)
    for root, bag in zip(trees.nodes[:, 0], trees.bags, strict=True):
        rows = naive.drawn_rows(table, bag)
        own, here = codes[root[COLUMN], rows], (table.target[rows].astype(float), weights[rows], 2)
        gain = naive.gain(naive.left_of(own, root[CUT], root[MISSING_RIGHT]), *here)
        assert gain == pytest.approx(naive.best_gain([own], *here), rel=1e-3)


def test_a_table_holds_each_row_and_each_shadow_where_it_says():
    rng = np.random.default_rng(0)
    X, y = rng.integers(9, size=(200, 6)), rng.integers(3, size=200)
    problem = make_problem(X, y, groups=np.arange(200) // 4)
    plan, tables = (
        Planner(problem, 0).plan(0, np.arange(1, 6)),
        RoundTables(problem, CancelToken(), 1),
    )
    table = tables.table(plan)
    shadows = [X[plan.donors_of(place), column] for place, column in enumerate(plan.shadow_of)]
    np.testing.assert_array_equal(copy_codes(table, tables.places) - 1, [*X.T[1:], *shadows])
    assert (np.diff(table.target) >= 0).all()
    assert len(set(zip(table.target[tables.places], y, strict=True))) == 3
