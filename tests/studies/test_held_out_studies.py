from dataclasses import replace

import numpy as np
import pytest

from boruta_lab.data.examples import load_example
from boruta_lab.plots.fold_scores import draw_fold_scores
from boruta_lab.plots.fraction_scores import draw_fraction_scores
from boruta_lab.progress import CancelledError, CancelToken, finish
from boruta_lab.selection.settings import make_settings
from boruta_lab.studies import kept_rounds
from boruta_lab.studies.cross_validation import conclusion, cross_validation_steps
from boruta_lab.studies.fraction_scores import fraction_score_steps
from boruta_lab.studies.leak import leak_steps, wide_noise

QUICK = make_settings(n_estimators=30, max_iter=20)


@pytest.fixture(scope="module")
def small():
    return load_example("small").problem


def test_the_confirmed_columns_score_as_well_as_all(small):
    result = finish(cross_validation_steps(small, QUICK))
    assert result.scores.shape == (5, 3)
    assert result.mean_columns[:2] == pytest.approx([20, 4], abs=0.5)
    assert result.mean == pytest.approx([0.92] * 3, abs=0.03)
    assert draw_fold_scores(result)["data"][0]["x"] == result.mean.tolist()


def test_wide_noise_scores_at_chance_even_where_columns_are_confirmed():
    lenient = make_settings(method="borutapy", perc=99, n_estimators=600, max_iter=15)
    result = finish(cross_validation_steps(wide_noise(), lenient))
    assert result.mean_columns[1] >= 1
    assert result.mean == pytest.approx([0.5] * 3, abs=0.15)


def test_selecting_first_makes_noise_look_predictive():
    wrong, right = finish(
        leak_steps(wide_noise(), make_settings(n_estimators=200, max_iter=10))
    ).mean
    assert wrong > 0.75
    assert right < 0.65


@pytest.mark.parametrize(
    "study",
    [cross_validation_steps, lambda *asked: fraction_score_steps(*asked, (0.5, 1.0))],
)
def test_no_selection_sees_the_rows_that_score_it(study, small, monkeypatch):
    seen, play_rounds = [], kept_rounds.play_rounds

    def watched(problem, *rest, **named):
        seen.append(set(problem.features.index))
        return play_rounds(problem, *rest, **named)

    monkeypatch.setattr(kept_rounds, "play_rounds", watched)
    folds = finish(study(small.take(np.arange(0, 1000, 5)), QUICK)).folds
    per_fold = len(seen) // len(folds)
    assert per_fold >= 1
    for run, rows in enumerate(seen):
        assert rows == set(5 * folds[run // per_fold].train)
        assert not rows & set(5 * folds[run // per_fold].test)


def test_fractions_stand_beside_all_columns_and_the_true_ones(small):
    result = finish(fraction_score_steps(small, QUICK, (0.01, 1.0)))
    assert result.choices == ("0.01", "1.0", "all columns", "true columns")
    few, full, _, true = result.mean
    assert few < full == pytest.approx(true, abs=0.01)
    assert draw_fraction_scores(result)["data"][0]["x"] == [0.01, 1.0]
    assert draw_fraction_scores(result)["layout"]["yaxis"]["range"][1] > 1
    unknown = next(fraction_score_steps(replace(small, truth=None), QUICK, (1.0,))).value
    waiting = draw_fraction_scores(unknown)
    assert [trace["y"][0] for trace in waiting["data"]] == [None, None]
    assert waiting["layout"]["yaxis"]["range"] == pytest.approx([0.5, 1], abs=0.02)


def test_a_stopped_study_keeps_its_finished_folds(small):
    cancel_token = CancelToken()
    with pytest.raises(CancelledError):
        for step in cross_validation_steps(small, QUICK, cancel_token):
            if len(step.value) == 2:
                cancel_token.cancel()
    assert step.value.scores.shape == (2, 3)


@pytest.mark.parametrize(
    ("gains", "finding"),
    [
        ((0.1, 0.11, 0.09, 0.1, 0.1), "score better"),
        ((-0.1, -0.11, -0.09, -0.1, -0.1), "score worse"),
        ((0.1, -0.05, 0.1, 0.02, 0.03), "do not clearly differ"),
        ((0.001,) * 5, "about the same"),
        ((0.1,), "do not clearly differ"),
    ],
)
def test_the_conclusion_claims_only_what_the_folds_agree_on(small, gains, finding):
    empty = next(cross_validation_steps(small, QUICK)).value
    scored = tuple((0.8, 0.8 + gain, 0.8) for gain in gains)
    assert finding in conclusion(replace(empty, scored=scored, counted=((20, 4, 5),) * len(gains)))
