from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binom, false_discovery_control

from benchmarks.scenarios import logistic
from boruta_lab.data.arrays_in import make_problem
from boruta_lab.progress import finish
from boruta_lab.selection.bar import shadow_bars
from boruta_lab.selection.guarded import AUTO_PERCS
from boruta_lab.selection.luck_guard import luck_q_values
from boruta_lab.selection.rounds import play_rounds, select
from boruta_lab.selection.rules import judge
from boruta_lab.selection.settings import make_settings
from boruta_lab.selection.table import verdict_table


@pytest.fixture(scope="module")
def problem():
    case = logistic(np.random.default_rng(0), 400, 60, np.linspace(0.2, 0.9, 15))
    return make_problem(case.X, case.y)


@pytest.fixture(scope="module")
def evidence(problem):
    return finish(play_rounds(problem, make_settings()))


@pytest.mark.parametrize("perc", [100, 90, 60])
@pytest.mark.parametrize("alpha", [0.01, 0.2])
def test_the_regions_are_those_of_benjamini_hochberg(evidence, perc, alpha):
    verdicts = judge(evidence, make_settings(perc=perc, alpha=alpha).rule)
    accepted = false_discovery_control(binom.sf(verdicts.hits - 1, 40, 0.5)) <= alpha
    rejected = false_discovery_control(binom.cdf(verdicts.hits, 40, 0.5)) <= alpha
    np.testing.assert_array_equal(verdicts.hits >= verdicts.regions.accept_from, accepted)
    np.testing.assert_array_equal(verdicts.confirmed | verdicts.held_back, accepted)
    np.testing.assert_array_equal(verdicts.rejected, rejected)
    assert sum(verdicts.counts.values()) == 60


def test_a_new_rule_on_old_evidence_equals_a_fresh_run(problem, evidence):
    settings = make_settings(perc=80, alpha=0.01, fdr=0.2)
    assert settings.evidence_key == make_settings().evidence_key
    assert verdict_table(judge(evidence, settings.rule)).equals(
        verdict_table(select(problem, settings))
    )


def test_auto_perc_is_the_highest_that_finds_as_much_as_90(evidence):
    found = {p: judge(evidence, make_settings(perc=p).rule).confirmed.sum() for p in AUTO_PERCS}
    highest = max(perc for perc, count in found.items() if count >= found[90])
    assert judge(evidence, make_settings().rule).perc == highest


def test_the_guard_holds_back_what_a_low_bar_lets_through(evidence):
    guarded, open_ = (judge(evidence, make_settings(perc=50, fdr=f).rule) for f in (0.05, None))
    assert open_.confirmed[15:].sum() > 5 >= guarded.confirmed[15:].sum()
    assert verdict_table(guarded).reason[guarded.held_back].str.contains("may be luck").all()
    assert guarded.tentative[guarded.held_back].all()


def test_without_centring_hits_are_the_textbooks(evidence):
    verdicts = judge(replace(evidence, alone=None), make_settings(centre=False, perc=100).rule)
    np.testing.assert_array_equal(
        verdicts.hit, evidence.real > evidence.shadow.max(axis=1)[:, None]
    )


@pytest.mark.parametrize("importance", ["impurity", "permutation"])
@pytest.mark.parametrize("n_trees", [1, 10, 40])
def test_too_few_trees_for_the_width_confirm_no_noise(importance, n_trees):
    case = logistic(np.random.default_rng(n_trees), 60, 3000, ())
    settings = make_settings(n_estimators=n_trees, importance=importance, score_alone=False)
    evidence = finish(play_rounds(make_problem(case.X, case.y), settings))
    assert np.median(judge(evidence, settings.rule).q_value) > 0.25
    for perc in ("auto", 30):
        assert not judge(evidence, settings.changed(perc=perc).rule).confirmed.any()
        assert judge(evidence, settings.changed(perc=perc, fdr=None).rule).confirmed.sum() < 10


def test_with_the_guard_off_auto_perc_stays_at_the_best_shadow(evidence):
    assert judge(evidence, make_settings(fdr=None).rule).perc == 100


def test_q_values_by_hand():
    shadow = np.zeros((9, 2))
    shadow[:4, 0] = 2
    q_values = luck_q_values(np.tile([1.0, 3.0], (9, 1)), shadow)
    assert q_values.tolist() == pytest.approx([(1 + 4 + 2) / 10 / 2, 1 / 10])


@pytest.mark.parametrize("method", ["guarded", "borutapy"])
def test_before_any_round_everything_is_tentative(evidence, method):
    verdicts = judge(evidence.first(0), make_settings(method=method, rough_fix=True).rule)
    assert verdict_table(verdicts).verdict.tolist() == ["tentative"] * 60


@pytest.mark.parametrize("perc", [100, 99.5, 90])
def test_fewer_shadows_give_about_the_same_bar(perc):
    shadow = np.random.default_rng(0).exponential(size=(300, 1000))
    full, few = (shadow_bars(shadow[:, :count], [perc], 1000).mean() for count in (1000, 100))
    assert few == pytest.approx(full, rel=0.07)
