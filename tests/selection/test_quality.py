"""A small, seeded part of benchmarks/quality.py, and the tables with a published answer."""

import numpy as np
import pytest

from benchmarks.decoys import FILES, picks_of, with_decoys
from benchmarks.quality import outcomes
from benchmarks.scenarios import MADELON, reference
from boruta_lab import BorutaSelector, read_table, sweep_fractions


@pytest.mark.parametrize(
    "title",
    ["500 × 50", "100 customers of unequal size, noise", "500 × 20 series, AR 0.95, noise"],
)
def test_noise_is_seldom_confirmed(title):
    """A true 5% passes 95 times in 100, and a true 10% about 5."""
    assert outcomes(title, "guarded", 300)[:, 1].sum() <= 21


def test_the_classic_rule_does_confirm_noise():
    assert outcomes("500 × 50", "borutapy", 10)[:, 1].sum() >= 5


@pytest.mark.parametrize(
    ("title", "least_found"),
    [
        ("XOR of two signs, 1,000 × 50, 5% flipped", 1.0),
        ("20 binary (5 with slope 0.6) + 30 normal", 0.8),
        ("heavy-tailed target (Cauchy noise)", 0.9),
        ("16 near-copies of one signal, and 2 others", 0.95),
        ("missingness is the signal", 0.9),
        ("categories of 2 to 1,000 levels, 3,000 rows", 0.9),
        ("an oversampled minority", 0.9),
        ("6 batches that shift columns and target", 0.7),
    ],
)
def test_signal_is_found_without_much_noise(title, least_found):
    found, false_share = outcomes(title, "guarded", 30).mean(axis=0)
    assert found >= least_found
    assert false_share <= 0.075  # 5%, and about two standard errors


def confirmed(table, target, fit=None, **settings):
    selector = BorutaSelector(random_state=0, **settings)
    selector.fit(table.drop(columns=target), table[target], **(fit or {}))
    return set(selector.get_feature_names_out())


def test_small_gives_its_first_four():
    case = reference(1000, 20, 2, 2, 42)
    selector = BorutaSelector(random_state=0).fit(case.X, case.y)
    assert selector.get_support(indices=True).tolist() == [0, 1, 2, 3]


def test_mid_has_all_fifty_from_six_tenths_up():
    case = reference(5000, 100, 40, 10, 42)
    shares = sweep_fractions(case.X, case.y, [0.05, 0.6, 0.8, 1.0], random_state=0)
    assert shares.index.tolist() == [0.05, 0.6, 0.8, 1.0]
    assert shares.iloc[0].sum() < 25
    assert (shares.iloc[1:, :50] == 1).all(axis=None)


def test_ozone_gives_the_papers_nine(public_table):
    table = read_table(public_table("ozone_complete.csv"))
    assert confirmed(table, "V4") == {f"V{i}" for i in (1, 5, *range(7, 14))}


def test_madelon(public_table):
    found = confirmed(read_table(public_table("madelon.csv")), "decision")
    relevant = {f"V{number}" for number in MADELON}
    assert len(found & relevant) >= 19
    assert len(found - relevant) <= 2


@pytest.mark.parametrize("method", ["borutapy", "r"])
def test_srx_gives_its_five(public_table, method):
    table = read_table(public_table("srx.csv"))
    assert confirmed(table, "Y", method=method) == {"A", "B", "AoB", "AnB", "nA"}


def test_cycles_survive_the_series_shuffle(public_table):
    table = read_table(public_table("SeoulBikeData.csv"))
    found = confirmed(table, "Rented Bike Count", {"order": np.arange(len(table))})
    assert {"Hour", "Temperature(°C)"} <= found


@pytest.mark.parametrize(
    ("name", "rows", "copies"), [("Telco", 300, 4), ("Adult", 300, 4), ("diabetes", 150, 4)]
)
def test_among_decoys_it_finds_what_the_plain_test_finds(name, rows, copies, public_table):
    if name in FILES:
        public_table(FILES[name][0])
    cases = {seed: with_decoys(name, rows, copies, seed) for seed in range(10)}
    ours, plain = (np.array(picks_of(method, cases, None)) for method in ("guarded", "plain test"))
    real = cases[0].relevant
    assert ours[:, :real].sum() >= 0.93 * plain[:, :real].sum()
    assert ours[:, real:].sum() <= 0.08 * ours.sum()


def test_deep_trees_keep_the_strong_columns(public_table):
    public_table(FILES["Telco"][0])
    case = with_decoys("Telco", 1000, 0, 0)
    shallow, deep = (
        BorutaSelector(max_depth=depth, random_state=0).fit(case.X, case.y).n_features_
        for depth in (1, 15)
    )
    assert deep >= shallow - 1 >= 14


@pytest.mark.parametrize(
    ("loader", "known"),
    [("load_gbsg2", {"pnodes", "progrec", "tgrade"}), ("load_whas500", {"age", "chf", "hr"})],
)
def test_survival_tables_give_their_known_risk_factors(loader, known):
    X, y = getattr(pytest.importorskip("sksurv.datasets"), loader)()
    assert known <= set(BorutaSelector(random_state=0).fit(X, y).get_feature_names_out())
