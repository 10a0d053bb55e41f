from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from benchmarks.quality import outcomes
from boruta_lab import BorutaSelector, select_columns, validate
from boruta_lab.data.dataset import open_dataset
from boruta_lab.data.metrics import C_INDEX, Side
from boruta_lab.data.survival import events_of, guess_time, kaplan_meier, log_rank_scores
from boruta_lab.errors import InputError
from tests.made_files import as_csv, trial

rng = np.random.default_rng(0)
OUTCOME = np.column_stack([rng.integers(1, 20, 80), rng.random(80) < 0.6]).astype(float)


def opened(table):
    return open_dataset(as_csv(table), "trial.csv", target="status")


def test_the_scores_and_the_curve_are_those_of_the_textbook():
    np.testing.assert_allclose(
        log_rank_scores(np.array([[1, 1], [2, 0], [3, 1.0]])), [2 / 3, -1 / 3, -1 / 3]
    )
    expected = stats.ecdf(stats.CensoredData.right_censored(OUTCOME[:, 0], OUTCOME[:, 1] == 0)).sf
    curve = kaplan_meier(OUTCOME, "all")
    np.testing.assert_allclose(curve.event_free, expected.evaluate(curve.times), atol=1e-12)


def test_the_c_index_counts_every_comparable_pair():
    risk, rows = rng.integers(5, size=80), list(OUTCOME)
    pairs = [
        (risk[i] > risk[j]) + (risk[i] == risk[j]) / 2
        for i, (time, event) in enumerate(rows)
        for j, (other, other_event) in enumerate(rows)
        if event and (other > time or (other == time and not other_event))
    ]
    side = Side(log_rank_scores(OUTCOME), None, OUTCOME)
    assert C_INDEX.score(side, side, lambda _: risk) == pytest.approx(np.mean(pairs))


@pytest.mark.parametrize(
    ("name", "labels", "events"),
    [
        ("status", [0, 1], ["1"]),
        ("status", [1, 2], ["2"]),
        ("status", [0, 1, 2], ["1", "2"]),
        ("status", ["0:LIVING", "1:DECEASED"], ["1:DECEASED"]),
        ("event", ["censored", "relapse"], ["relapse"]),
        ("event", [True, False], ["True"]),
        ("event", [1, 1], ["1"]),
        ("censored", ["yes", "no"], ["no"]),
    ],
)
def test_the_event_is_told_from_its_labels(name, labels, events):
    assert events_of(pd.Series(labels, name=name), None)[1] == events


@pytest.mark.parametrize(
    ("target", "labels", "others", "time"),
    [
        ("DEATH_EVENT", [0, 1], ["age", "time"], "time"),
        ("OS_STATUS", [0, 1], ["DFS_MONTHS", "OS_MONTHS"], "OS_MONTHS"),
        ("death", [0, 1], ["rtime", "dtime"], "dtime"),
        ("Status", ["censored", "dead"], ["Survival_in_days", "Age_in_years"], "Survival_in_days"),
        ("Outcome", ["Alive", "Dead"], ["Survival (months)"], "Survival (months)"),
        ("survival", [0, 1], ["survival_months"], None),  # 1 may mean either
        ("Relapse Free Survival Status", [0, 1], ["RFS months", "age"], "RFS months"),
        ("Death", [0, 1], ["RFS", "OS"], "OS"),
        ("?", ["alive", "dead"], ["rtime", "time"], "time"),
        ("stat", [0, 1], ["survtime", "reltime"], "survtime"),
        ("e.tdm", [0, 1], ["t.rfs", "t.tdm"], "t.tdm"),
        ("stroke_event", [0, 1], ["time", "stroke_days"], "stroke_days"),
        ("observed", [0, 1], ["duration"], "duration"),
        ("order_status", [0, 1], ["order_time"], None),
        ("rain", [0, 1], ["rain_days"], None),
        ("status", [0, 1], ["duration"], None),
        ("Status", ["good", "bad"], ["Time"], None),
        ("y", ["yes", "no"], ["duration", "time"], None),
        ("died", [0, 1], ["age", "overtime"], None),
    ],
)
def test_a_follow_up_time_is_proposed_only_beside_an_event(target, labels, others, time):
    table = pd.DataFrame({target: labels * 10} | dict.fromkeys(others, np.arange(20.0)))
    assert guess_time(table, target) == time


@pytest.mark.parametrize("method", ["guarded", "borutapy", "r"])
def test_what_raises_the_hazard_is_confirmed_and_the_time_is_no_feature(method):
    dataset = opened(trial())
    result = select_columns(dataset, method=method)
    assert result.final_list() == ["dose", "age", "wear"]
    assert '"time" is the follow-up time, and "dead" in "status" is the event' in result.notes[0]


def test_the_guess_can_be_overruled():
    problem = opened(trial()).with_role(["time"], "feature").problem
    assert problem.task == "classification" and "time" in problem.names


def test_scikit_survivals_y_gives_what_the_file_gives():
    table = trial()
    y = np.rec.fromarrays([table["status"] == "dead", table["time"]], names="e,t")
    X = table.drop(columns=["status", "time"])
    assert (
        BorutaSelector(random_state=0)
        .fit(X, y)
        .verdicts_.equals(select_columns(opened(table)).verdicts)
    )
    results = validate(X, y, ["held_out", "luck"], shuffles=5)
    assert results.held_out.table["score"][1] > 0.75 and max(results.luck.numbers.shuffled) <= 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"time": lambda table: table["time"] - 5}, "cannot be negative"),
        ({"status": "alive"}, "all are censored"),
        ({"status": ["open", "shut"] * 150}, "choose the one that means an event"),
        ({"time": ["long", "short"] * 150}, "give numbers"),
    ],
)
def test_bad_outcomes_get_a_clear_error(change, message):
    dataset = open_dataset(as_csv(trial().assign(**change)), "trial.csv")
    with pytest.raises(InputError, match=message):
        dataset.with_roles(replace(dataset.guessed_roles("status"), time="time"))


def test_a_column_that_only_censors_is_seldom_confirmed():
    assert outcomes("time to an event, noise", "guarded", 40)[:, 1].sum() <= 4
