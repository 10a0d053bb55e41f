from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from boruta import BorutaPy
from sklearn.ensemble import RandomForestClassifier

from boruta_lab.data.arrays_in import make_problem
from boruta_lab.plots.baseline_bars import MOST_BARS, draw_bars
from boruta_lab.progress import CancelledError, CancelToken, finish
from boruta_lab.runtime import workers
from boruta_lab.selection.settings import make_settings
from boruta_lab.studies import fold_scores
from boruta_lab.studies.baselines import information
from boruta_lab.studies.baselines.comparison import BASELINES, Baseline, comparison_steps
from boruta_lab.studies.baselines.information import Information
from boruta_lab.studies.baselines.noise_column import DRAWS, NOISES
from boruta_lab.studies.baselines.summary import grid_table, summary_table
from boruta_lab.studies.baselines.top_k import KCurve
from boruta_lab.studies.baselines.trial import BaselineOptions, Pick, Trial
from boruta_lab.studies.rankings import ranking_steps
from boruta_lab.studies.scoring import FoldModel

QUICK = {"n_estimators": 20, "max_iter": 20}


def planted(classes=2):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(400, 6)), columns=["a", "b", "c", "d", "noise", "f"])
    X["b"], X["f"] = (rng.choice(list("xyz"), 400) for _ in range(2))
    y = X["a"] + 2 * (X["b"] == "y")
    X.loc[::25, "a"] = np.nan
    problem = make_problem(X, pd.qcut(y, classes, labels=False) if classes else y)
    return replace(problem, truth=np.arange(6) < 2)


def compare(problem, keys, parameters=QUICK, **options):
    trial = Trial(
        problem, parameters, BaselineOptions(**{"k": 2, "folds": 0} | options), CancelToken()
    )
    return finish(comparison_steps(trial, keys))


@pytest.mark.parametrize("classes", [2, 3, 0])
def test_every_method_finds_the_planted_columns(classes):
    parameters = {"n_estimators": 12, "max_iter": 20}
    result = compare(planted(classes), BASELINES, parameters, least_information_value=0.3)
    assert [outcome.key for outcome in result.outcomes] == list(BASELINES)
    assert result.picked[:, :2].all()
    table = summary_table(result).set_index("method")
    exact = ["Guarded", "Top K", "Information value" if classes == 2 else "Mutual information"]
    assert table.loc[exact, ["right", "wrong", "missed"]].to_numpy().tolist() == [[2, 0, 0]] * 3
    assert table.loc["All columns", "wrong"] == 4
    assert grid_table(result)["votes"].tolist()[:2] == [len(BASELINES)] * 2


def test_no_score_comes_from_rows_that_the_method_saw(monkeypatch):
    seen, scored = [], []

    def spy(trial):
        seen.append(set(trial.problem.features.index))
        yield 1.0
        return Pick(np.arange(6) < 2)

    def model(problem, fold, *more):
        scored.append(set(problem.features.index[fold.test]))
        return FoldModel(problem, fold, *more)

    monkeypatch.setitem(BASELINES, "top_k", Baseline("Spy", spy, lambda trial: 1))
    monkeypatch.setattr(fold_scores, "FoldModel", model)
    compare(planted(), ["top_k"], folds=3)
    assert [len(rows & test) for rows, test in zip(seen[1:], scored[3:], strict=True)] == [0] * 3


def test_picks_from_wide_noise_score_at_chance():
    X = np.random.default_rng(0).normal(size=(120, 600))
    noise = compare(make_problem(X, np.arange(120) % 2), ["top_k"], k=10, folds=5)
    assert np.mean(noise.outcomes[0].scores) < 0.62
    assert np.mean(compare(planted(), ["top_k"], folds=3).outcomes[0].scores) > 0.9


def test_the_package_is_the_real_one():
    X = np.random.default_rng(0).normal(size=(150, 6))
    y = X[:, 0] + X[:, 1] > 0
    result = compare(make_problem(X, y), ["package"], {"n_estimators": 8, "max_iter": 9})
    forest = RandomForestClassifier(max_depth=5)
    own = BorutaPy(forest, n_estimators=8, max_iter=10, random_state=0).fit(X, y)
    pick = result.outcomes[0].pick
    assert (pick.picked == own.support_).all() and (pick.tentative == own.support_weak_).all()


def test_the_package_reports_its_rounds_and_stops():
    trial = Trial(planted(), {"n_estimators": 100_000}, BaselineOptions(), CancelToken())
    picking = BASELINES["package"].pick(trial)
    assert next(picking) == 0
    before = set(workers._alive)
    trial.cancel_token.cancel()
    with pytest.raises(CancelledError):
        next(picking)
    assert len(before - set(workers._alive)) == 1


def test_a_method_that_cannot_run_leaves_a_note_and_the_others_go_on():
    tiny = planted(0).take(np.arange(10))
    result = compare(tiny, ["guarded", "information"], {"importance": "shap_held_out"})
    assert [outcome.key for outcome in result.outcomes] == ["information"]
    assert result.notes[0].startswith("Guarded could not run. There are too few rows")


def test_top_k_reports_its_spread_over_seeds():
    spread = compare(planted(), ["top_k"], seeds=4).outcomes[0].pick.detail
    assert spread.times_in_top.tolist() == [4, 4, 0, 0, 0, 0]
    assert (spread.spread > 0).all()


def test_k_is_the_smallest_within_a_standard_error_of_the_best():
    curve = KCurve(np.array([1, 2, 4]), np.array([[0.6, 0.86, 0.8], [0.6, 0.86, 1.0]]))
    assert curve.error[-1] == pytest.approx(0.1)
    assert curve.chosen == 2


def test_binary_noise_is_the_easiest_to_beat():
    X = np.random.default_rng(0).normal(size=(300, 30))
    pick = compare(make_problem(X, np.arange(300) % 2), ["noise"], {}, noise="uniform")
    pick = pick.outcomes[0].pick
    assert {name: len(draws) for name, draws in pick.detail.picked.items()} == dict.fromkeys(
        NOISES, DRAWS
    )
    assert (pick.picked == pick.detail.picked["uniform"][0]).all()
    assert max(NOISES, key=lambda name: pick.detail.picked[name].sum()) == "binary"


def test_information_measures_by_hand():
    assert information.information_value(np.array([[30.0, 10], [10, 30]])) == pytest.approx(
        np.log(3)
    )
    assert np.isfinite(information.information_value(np.array([[30.0, 0], [10, 30]])))
    perfect = information.mutual_information(np.array([[500.0, 0], [0, 500]]))
    assert perfect == pytest.approx(np.log(2) - 1 / 2000)


def test_bands_keep_gaps_and_rare_values_apart():
    deciles = information.bands_of(pd.Series([*range(100), np.nan]))
    assert np.bincount(deciles).tolist() == [10] * 10 + [1]
    mostly_zero = information.bands_of(pd.Series([*range(-20, 0), *[0] * 960, *range(1, 21)]))
    assert np.bincount(mostly_zero).tolist() == [20, 960, 20]
    assert information.bands_of(pd.Series(range(500), dtype="category")).max() == 20


def test_three_rankings_even_for_a_learner_that_has_only_one():
    settings = make_settings(estimator="l1", n_estimators=20)
    rankings = finish(ranking_steps(planted(), settings.forest, CancelToken()))
    assert list(rankings.importances) == ["Impurity", "Permutation", "SHAP"]
    assert all(set(rankings.ranks(title)[:2]) == {1, 2} for title in rankings.importances)


@pytest.mark.parametrize("n_picked", [3, 25, 60, 100])
def test_a_bar_chart_shows_the_best_columns_and_where_the_picks_end(n_picked):
    ranks = np.arange(1, 101)
    pick = Pick(ranks <= n_picked, detail=Information("score", -ranks, None, 0))
    figure = draw_bars(pick, list(map(str, ranks)))
    picked, _, left_out = ([-value for value in trace["y"]] for trace in figure["data"])
    assert (picked[0], picked[-1], len(picked + left_out)) == (1, n_picked, MOST_BARS)
    assert left_out[:1] == [n_picked + 1][: 100 - n_picked]
