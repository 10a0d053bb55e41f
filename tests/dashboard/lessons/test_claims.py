"""Each step's answer and lesson hold on its own data."""

import numpy as np
import pytest

from boruta_lab.dashboard.lessons import (
    all_relevant,
    honest_score,
    how_many_rows,
    luck,
    many_rounds,
    one_noise_column,
    shadows,
    the_test,
    where_to_cut,
)
from boruta_lab.dashboard.lessons.course import STEPS
from boruta_lab.dashboard.lessons.material import (
    SMALL,
    TEXTBOOK,
    table,
    textbook_verdicts,
    truth_of,
    verdicts_of,
)
from boruta_lab.selection.rounds import select
from boruta_lab.selection.settings import make_settings

USEFUL = truth_of(SMALL)


def verdicts_at(number, **values):
    scene = STEPS[number].show(**STEPS[number].defaults | values)
    return verdicts_of(scene.example, scene.parameters)


def test_neither_the_steepest_drop_nor_zero_is_the_right_cut():
    importance = where_to_cut.plain_importances()
    assert where_to_cut.steepest_drop(importance) < USEFUL.sum()
    assert importance[~USEFUL].min() > 0


def test_one_noise_column_picks_by_its_draw_and_its_distribution():
    def pick(noise, draw):
        return one_noise_column.kept(one_noise_column.importances(noise, draw))

    assert (pick("normal", 0) != pick("normal", 1)).any()
    assert np.ptp([pick("normal", draw).sum() for draw in range(10)]) >= 5
    assert pick("binary", 1).sum() > pick("normal", 1).sum()


def test_a_shadow_keeps_the_values_and_loses_the_link():
    real, shuffled = shadows.link(None), [shadows.link(shuffle) for shuffle in range(40)]
    assert real.matches == shadows.ROWS_A_CLASS and real.correlation > 0.6
    assert shuffled[0].matches in (2, 3)
    assert np.mean([link.matches for link in shuffled]) == pytest.approx(2.5, abs=0.4)
    assert max(abs(link.correlation) for link in shuffled) < 0.12
    _, column, shadow, *_ = shadows.show(0).panels[0].figure["data"]
    assert sorted(column["text"]) == sorted(shadow["text"]) and column["text"] != shadow["text"]


def test_noise_beats_the_best_shadow_and_a_lower_bar_lets_more_through():
    best, lower = verdicts_at(4), verdicts_at(4, perc=50)
    assert best.hit[0, USEFUL].all()
    assert 0 < best.hit[0, ~USEFUL].sum() < lower.hit[0, ~USEFUL].sum()


def test_useful_columns_outrun_the_coin_and_most_noise_falls_behind():
    for rounds in (20, 100):
        hits = textbook_verdicts({**TEXTBOOK, "max_iter": rounds}).hits
        heads = many_rounds.tosses(rounds).sum()
        assert hits[USEFUL].min() > heads > 4 * np.median(hits[~USEFUL])
        assert heads == pytest.approx(rounds / 2, rel=0.2)


def test_the_first_steps_count_borutapys_hits_until_its_first_column_leaves():
    seed = TEXTBOOK["random_state"]
    classic = select(table(SMALL), make_settings(method="borutapy", max_iter=8, random_state=seed))
    lesson = textbook_verdicts({**TEXTBOOK, "max_iter": 8})
    np.testing.assert_array_equal(lesson.real, classic.real)
    np.testing.assert_array_equal(lesson.bar, lesson.shadow.max(axis=1))
    np.testing.assert_array_equal(lesson.code, classic.code)
    assert lesson.rejected.any()


@pytest.mark.parametrize(("alpha", "first"), [(0.2, 3), (0.05, 5), (0.001, 10)])
def test_nothing_is_decided_in_the_first_rounds(alpha, first):
    assert the_test.first_possible_round(alpha) == first
    assert all(each.tentative.all() for each in the_test.tested(alpha, first - 1).values())
    assert the_test.tested(alpha, first)["none"].confirmed[USEFUL].all()


def test_the_three_corrections_differ_where_the_step_opens():
    assert the_test.first_possible_round(0.05) > the_test.ASKED_ROUNDS
    tested = the_test.tested(**STEPS[6].defaults)
    needed = {name: verdicts.regions.accept_from for name, verdicts in tested.items()}
    assert needed == {"none": 10, "bonferroni": 12, "two_step": 11}


def test_classic_confirms_noise_as_its_bar_falls_and_the_guard_does_not():
    classic, guarded = verdicts_at(7), verdicts_at(7, method="Guarded")
    assert not truth_of(luck.NOISE).any()
    assert classic.confirmed.any() and not guarded.confirmed.any()
    assert not verdicts_of(luck.NOISE, {}).confirmed.any()
    falling, steady = luck.relative_bar(classic), luck.relative_bar(guarded)
    assert falling[-10:].mean() < 0.7 * falling[:5].mean()
    assert steady[-10:].mean() == pytest.approx(steady[:10].mean(), rel=0.2)


def test_copies_are_all_kept():
    np.testing.assert_array_equal(verdicts_at(8).confirmed, truth_of("copies"))


def test_a_pair_needs_depth():
    assert not verdicts_at(8, case=all_relevant.PAIR, depth=1).confirmed.any()
    for depth in range(2, 6):
        confirmed = verdicts_at(8, case=all_relevant.PAIR, depth=depth).confirmed
        np.testing.assert_array_equal(confirmed, truth_of("pair"))


def test_many_values_give_a_head_start_that_centring_takes_away():
    truth = truth_of("many_values")
    raw, centred = (
        verdicts_at(8, case=all_relevant.MANY_VALUES, scale=scale) for scale in all_relevant.SCALES
    )
    assert (np.diff(raw.importance[~truth]) > 0).all() and not raw.confirmed[truth].any()
    np.testing.assert_array_equal(centred.confirmed, truth)


def test_few_rows_miss_the_weak_columns_first():
    share, truth = how_many_rows.share_confirmed(), truth_of(how_many_rows.GRADED)
    asked = share[how_many_rows.FRACTIONS.index(how_many_rows.ASKED_FRACTION)]
    assert asked[0] == 1 and not asked[4:].any()
    assert share[-1, :5].all() and not share[-1, ~truth].any()
    np.testing.assert_array_equal(verdicts_at(9).confirmed, asked)


def test_selecting_first_makes_noise_look_predictive():
    wrong, right = honest_score.scores(0).mean
    assert not truth_of(honest_score.WIDE_NOISE).any()
    assert wrong > 0.7 and abs(right - 0.5) < honest_score.NEAR


@pytest.mark.parametrize(
    "parameters",
    [{"perc": 70, "max_iter": 1}, {"max_iter": 21}, {"alpha": 0.01, "max_iter": 12}],
)
def test_explore_gets_the_same_result_from_a_fresh_run(parameters):
    lesson = textbook_verdicts({**TEXTBOOK, **parameters})
    fresh = select(table(SMALL), make_settings(**{**TEXTBOOK, **parameters}))
    np.testing.assert_array_equal(lesson.hit, fresh.hit)
    np.testing.assert_array_equal(lesson.code, fresh.code)
