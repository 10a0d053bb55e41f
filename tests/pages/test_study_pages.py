from html import escape

import pytest

from boruta_lab import open_table, validate
from boruta_lab.dashboard.lessons.course import STEPS
from boruta_lab.data.dataset import open_dataset
from tests.made_files import as_csv, trial
from tests.made_workspaces import QUICK


@pytest.mark.parametrize(
    ("question", "name", "chart"),
    [
        ("Does the selection help?", "held_out", "fold_scores"),
        ("Is it stable?", "stability", "stability"),
        ("What would luck give?", "luck", "luck"),
    ],
)
def test_validate_says_what_python_says(visitor, question, name, chart):
    visitor.open("validate").set("button_group", "View", question).finish_study(name)
    assert (
        escape(validate(open_table(example="small"), None, name, **QUICK)[name].conclusion)
        in visitor.text
    )
    assert visitor.charts[chart]["data"]


def test_a_slow_study_asks_and_the_old_result_keeps_its_own_caption(visitor):
    visitor.open("validate").finish_study("held_out")
    job = visitor.workspace.runner("held_out").job
    visitor.workspace.change(n_estimators=100_000)
    visitor.run()
    assert visitor.workspace.runner("held_out").job is job
    assert "Shown with earlier choices" in visitor.text and "trees 20" in visitor.text
    assert "Cross-validate (about" in visitor.app.button("held_out_start").label


def test_a_new_rule_redraws_a_sweep_with_no_new_forest(visitor):
    visitor.open("sample_size").finish_study("sample_size")
    runner, before = visitor.workspace.runner("sample_size"), visitor.charts["fraction_picked"]
    job = runner.job
    visitor.workspace.change(perc=10, fdr=None)
    visitor.run()
    assert runner.job is job and "perc 10" in runner.study.caption
    assert visitor.charts["fraction_picked"] != before


def test_compare_comes_back_to_the_same_picks_with_the_same_controls(visitor):
    def picks():
        visitor.finish_study("baselines")
        return visitor.app.dataframe[0].value.set_index("method")["picked"].to_dict()

    visitor.workspace.open_example("wine")
    visitor.open("what_if").set("button_group", "View", "Other methods")
    visitor.set("button_group", "Methods", ["guarded", "r"])
    first = picks()
    key = visitor.workspace.runner("baselines").study.cache_key
    visitor.set("button_group", "View", "Other importances")
    visitor.set("selectbox", "Importance", "permutation").set("selectbox", "Importance", "impurity")
    visitor.set("button_group", "View", "Other methods")
    assert picks() == first
    assert visitor.workspace.runner("baselines").study.cache_key == key


@pytest.mark.parametrize(
    ("tab", "name", "chart"),
    [("perc × alpha", "rule_map", "count_map"), ("max_depth", "depths", "depth_heatmap")],
)
def test_what_if_maps_the_run(visitor, tab, name, chart):
    visitor.open("what_if").finish_run().set("button_group", "View", tab).finish_study(name)
    assert visitor.charts[chart]["data"]


def test_data_overrules_a_guess_and_explore_follows(visitor):
    visitor.open("data").set("radio", "Task", "regression")
    assert "1,000 rows × 20 columns, regression" in visitor.text
    visitor.open("explore").finish_run()
    assert {"importance", "binomial"} <= visitor.charts.keys()
    assert visitor.workspace.runs.problem.task == "regression"


def test_learn_asks_before_it_shows(visitor):
    question = STEPS[1].question
    visitor.open("learn")
    assert escape(question.text) in visitor.text
    teaser = dict(visitor.charts)
    visitor.widget("button", question.choices[0]).click()
    assert visitor.run().charts and visitor.charts != teaser


def test_a_time_to_an_event_works_on_every_page(visitor):
    dataset = open_dataset(as_csv(trial()), "trial.csv", target="status")
    visitor.workspace.open(dataset.with_role(["age"], "adjust for"))
    assert "time to an event" in visitor.open("data").text
    assert visitor.widget("radio", "Task").value == "survival"
    visitor.set("selectbox", "means an event", "dead")
    assert "importance" in visitor.open("explore").finish_run().charts
    assert "C-index" in visitor.open("validate").finish_study("held_out").text
    assert "fraction_heatmap" in visitor.open("sample_size").finish_study("sample_size").charts
    assert "count_map" in visitor.open("what_if").finish_run().finish_study("rule_map").charts
    visitor.set("button_group", "View", "Other methods")
    assert "baseline_grid" in visitor.finish_study("baselines").charts
    visitor.open("shortlist").finish_study("shortlist").finish_study("list_review")
    assert "C-index" in visitor.text and "risk, against" in str(visitor.charts["direction"])
    visitor.set("button_group", "View", "Effects").finish_study("effects")
    assert len(visitor.charts["kaplan_meier"]["data"]) == 3
