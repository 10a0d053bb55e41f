import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

from boruta_lab import open_table
from boruta_lab.data.arrays_in import make_problem
from boruta_lab.data.directions import NO_DIRECTION, Directions

RNG = np.random.default_rng(0)
X, NOISE = RNG.normal(size=(2, 1000))


def direction(column, y, **about_rows):
    problem = make_problem(pd.DataFrame({"x": column}), y, rows="independent", **about_rows)
    return Directions(problem).of(0)


def test_telcos_contract(public_table):
    table = open_table(public_table("Telco-Customer-Churn.csv"), "Churn")
    found = table.directions.of(table.feature_names.index("Contract"))
    assert found.sentence == "Share of Churn = Yes: Month-to-month 43%, Two year 3%"
    assert found.counts.tolist() == [3875, 1473, 1695]


@pytest.mark.parametrize(
    ("y", "opening"),
    [
        (np.where(X + NOISE > 0, "tumour", "normal"), "Higher in tumour: "),
        (np.where(X + NOISE < 0, "tumour", "normal"), "Lower in tumour: "),
        (np.where(X > 1, "c", np.where(NOISE > 0, "a", "b")), "Higher in c: 0% at "),
        (X + NOISE, "Target rises: "),
        (NOISE - X, "Target falls: "),
        (X**2 + NOISE, "Lowest mean target in between: "),
        (NOISE, NO_DIRECTION),
        (np.rec.fromarrays([NOISE < 1, np.exp(NOISE[::-1] - X)], names="e,t"), "Risk rises: ×0."),
    ],
)
def test_the_sentence_follows_the_shape(y, opening):
    assert direction(X, y).sentence.startswith(opening)


def test_shares_have_wilsons_interval():
    found = direction(np.where(X > 1, "high", "low"), NOISE > 0)
    expected = binomtest(((X > 1) & (NOISE > 0)).sum(), (X > 1).sum()).proportion_ci(0.95, "wilson")
    assert (found.target.low[0], found.target.high[0]) == pytest.approx(expected, abs=1e-4)


def test_flags_dates_and_gaps_are_named_as_the_table_has_them():
    assert direction(np.where(X > 0, "Yes", "No"), X).labels == ("no", "yes")
    days = pd.Timestamp("2024-01-01") + pd.to_timedelta(np.arange(1000), "D")
    assert direction(days, X).labels[0] == "2024-01-01 to 2024-07-18"
    assert direction(np.where(X > 1, np.nan, NOISE), X).sentence.endswith("where missing")
    assert direction(np.where(X > 1.5, X, 0), X).counts[0] == (X <= 1.5).sum()


@pytest.mark.parametrize("as_classes", [False, True])
def test_adjusting_can_turn_the_direction_round(as_classes):
    age = 2 * X
    column, y = age + NOISE, 1.5 * age - NOISE + RNG.normal(size=1000) * 2
    y = y > 0 if as_classes else y
    assert direction(column, y).sentence.startswith(("Higher", "Target rises"))
    adjusted = direction(column, y, adjust_for=age).sentence
    assert adjusted.startswith(("Lower", "Target falls", NO_DIRECTION))


def test_a_groups_rows_narrow_no_interval():
    groups = np.arange(1000) // 20
    once, repeated = (
        direction(X[:50] > 0, NOISE[:50] > 0),
        direction(X[groups] > 0, NOISE[groups] > 0, groups=groups),
    )
    assert repeated.target.low == pytest.approx(once.target.low)
