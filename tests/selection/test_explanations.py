import numpy as np
import pytest
from scipy.stats import binom

from boruta_lab.data.examples import load_example
from boruta_lab.plots.binomial import TALLEST_PILE, coin_test
from boruta_lab.selection.explanations import level_sentence, what_decides
from boruta_lab.selection.rounds import select
from boruta_lab.selection.settings import make_settings
from boruta_lab.selection.table import verdict_table


def verdicts_of(example="small", **settings):
    return select(load_example(example).problem, make_settings(**settings))


@pytest.mark.parametrize("correction", ["none", "bonferroni", "bh", "two_step"])
def test_the_stated_level_gives_the_accept_region_by_hand(correction):
    verdicts = verdicts_of(correction=correction, max_iter=100, n_estimators=20)
    level, hits = verdicts.regions.accept_level, verdicts.regions.accept_from
    assert binom.sf(hits - 1, 100, 0.5) <= level < binom.sf(hits - 2, 100, 0.5)
    assert f"is {level:.2g} (" in level_sentence(verdicts)
    if correction == "two_step":
        assert "alpha 0.05 ÷ 100 rounds). A coin gets 67 of 100" in level_sentence(verdicts)


def test_a_cut_pile_keeps_every_verdict():
    verdicts = verdicts_of("genes", perc=90)
    test = coin_test(verdicts)
    assert test.piles[40].sum() > TALLEST_PILE >= (test.pile == 40).sum()
    assert set(test.marks[test.pile == 40]) == set(np.flatnonzero(test.piles[40])) == {0, 1}
    assert "The luck guard decides" in what_decides(verdicts, "perc")


def test_columns_that_left_early_stand_apart():
    test = coin_test(verdicts_of(method="borutapy"))
    apart = test.pile > test.regions.n_rounds
    assert apart.any() and (apart == (test.rounds < test.regions.n_rounds)).all()


def test_the_rough_fix_says_why_it_leaves_a_column():
    table = verdict_table(verdicts_of(rough_fix=True, perc=85))
    assert (left := table["reason"][table["verdict"] == "tentative"]).size
    assert left.str.contains("rough fix").all()
