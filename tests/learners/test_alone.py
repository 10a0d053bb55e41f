"""The score alone, beside textbook tests and on pure noise."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from benchmarks import clinical, untold_rows  # noqa: F401  (they register their scenarios)
from benchmarks.scenarios import SCENARIOS
from boruta_lab import BorutaSelector
from boruta_lab.data.arrays_in import make_problem
from boruta_lab.forest.alone import N_TESTS, surprises
from boruta_lab.selection.rules import judge
from boruta_lab.selection.settings import make_settings
from boruta_lab.selection.table import verdict_table
from boruta_lab.studies.baselines.plain_test import plain_p_value


def evidence_of(X, y, seed=0, **about_rows):
    selector = BorutaSelector(n_estimators=1, max_iter=4, rows="independent", random_state=seed)
    return selector.fit(X, y, **about_rows).evidence_


def mixed_table(n_classes):
    rng = np.random.default_rng(0)
    cause = rng.normal(size=600)
    noisy = cause[:, None] + 4 * rng.normal(size=(600, 4))
    X = pd.DataFrame({"number": noisy[:, 0], "flag": noisy[:, 1] > 0, "gaps": noisy[:, 2]})
    X["level"] = pd.qcut(noisy[:, 3], 4, labels=list("bdac"))
    X.loc[::5, "gaps"] = np.nan
    return X, pd.qcut(cause, n_classes, labels=False) if n_classes else cause


@pytest.mark.parametrize("freedom", [1, 2, 7, 300])
def test_a_surprise_is_the_chi_square_tail(freedom):
    chances = np.array([0.6, 0.1, 1e-3, 1e-12, 1e-250])
    tests = np.zeros((5, N_TESTS, 2))
    tests[:, 0] = np.column_stack([stats.chi2.isf(chances, freedom), [freedom] * 5])
    assert surprises(tests, np.ones((5, N_TESTS))) == pytest.approx(-np.log10(chances), 0.02, 0.03)


@pytest.mark.parametrize("n_classes", [0, 2, 5])
def test_it_is_close_to_the_plain_test(n_classes):
    X, y = mixed_table(n_classes)
    problem = make_problem(X, y, rows="independent")
    plain = [plain_p_value(column, problem) for _, column in problem.features.items()]
    assert evidence_of(X, y).alone == pytest.approx(-np.log10(plain), rel=0.15, abs=0.3)


def test_the_plain_test_is_the_textbooks():
    (X, classes), (_, amount) = mixed_table(3), mixed_table(0)
    by_class, by_amount = (make_problem(X, y, rows="independent") for y in (classes, amount))
    number, level = by_class.features["number"], by_class.features["level"]
    expected = {
        plain_p_value(number, by_class): stats.kruskal(*(x for _, x in number.groupby(classes))),
        plain_p_value(level, by_class): stats.chi2_contingency(pd.crosstab(level, classes)),
        plain_p_value(level, by_amount): stats.kruskal(*(amount[level == k] for k in "abcd")),
        plain_p_value(number, by_amount): stats.spearmanr(number, amount),
    }
    for ours, test in expected.items():
        assert np.log(ours) == pytest.approx(np.log(test.pvalue), rel=0.03)


@pytest.mark.parametrize(
    "title",
    [
        "600 × 60: normal, binary, 2% flags, 8 levels; 15% positives",
        "1,000 × 21: categories of 2 to 1,000 levels",
        "100 customers of unequal size, noise",
        "500 × 20 series, AR 0.95, noise",
        "a number, adjusted, noise",
    ],
)
def test_noise_and_its_shadows_reach_2_about_once_in_100(title):
    cases = [SCENARIOS[title][1](np.random.default_rng(seed)) for seed in range(60)]
    runs = [evidence_of(c.X, c.y, seed, **c.about_rows) for seed, c in enumerate(cases)]
    assert np.mean([run.alone[-20:] > 2 for run in runs]) < 0.018
    assert 0.005 < np.mean([run.shadow_alone > 2 for run in runs]) < 0.015


def test_columns_and_targets_that_no_shuffle_changes_score_nothing():
    batch = np.arange(120) % 4
    X = pd.DataFrame({"same": 1.0, "gone": np.nan, "batch": batch, "kind": batch.astype(str)})
    y = batch + np.random.default_rng(0).normal(size=120)
    assert evidence_of(X, y, strata=batch).alone.max() < 0.01
    assert evidence_of(X.assign(x=y), batch % 2, strata=batch).alone.max() < 0.01


def test_a_row_of_little_weight_says_little():
    rng = np.random.default_rng(0)
    X, light = rng.normal(size=(400, 2)), np.arange(400) < 200
    y = np.where(light, X[:, 0], X[:, 1]) + rng.normal(size=400)
    in_light, in_heavy = evidence_of(X, y, sample_weight=np.where(light, 0.01, 1)).alone
    assert in_light < 2 < 10 < in_heavy


@pytest.mark.parametrize(
    ("parameters", "is_on"),
    [
        ({}, True),
        ({"method": "borutapy"}, False),
        ({"method": "r", "score_alone": True}, False),
        ({"estimator": "extra_trees"}, False),
        ({"importance": "permutation"}, False),
        ({"estimator": "extra_trees", "score_alone": True}, True),
    ],
)
def test_it_is_on_only_for_the_default_learner_unless_asked_for(parameters, is_on):
    assert make_settings(**parameters).forest.score_alone is is_on


def test_the_reason_says_where_a_column_stood_out():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1000, 12))
    y = 2 * X[:, 0] + 2 * np.abs(X[:, 1]) + 0.5 * X[:, 2] + rng.normal(size=1000)
    evidence = replace(BorutaSelector(random_state=0).fit(X, y).evidence_)
    for played in evidence.rounds:
        played.real[2] = 0  # as if no tree had used it
    reasons = verdict_table(judge(evidence, make_settings().rule))["reason"]
    assert [reason.split("stood out ")[-1] for reason in reasons[:3]] == [
        "both alone and in the forest.",
        "in the forest.",
        "alone.",
    ]
