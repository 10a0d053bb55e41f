from dataclasses import replace

import numpy as np
import pytest

from boruta_lab.analysis import history
from boruta_lab.analysis.differences import ABSENT, changed_verdicts, differing_settings
from boruta_lab.analysis.final_list import Choice
from boruta_lab.dashboard import runs
from boruta_lab.errors import InputError
from boruta_lab.selection.rounds import select
from boruta_lab.selection.verdicts import CONFIRMED
from boruta_lab.studies import rule_map
from tests.made_workspaces import as_file, finished, shop_rows, workspace_on


@pytest.fixture
def workspace():
    workspace = workspace_on(as_file(shop_rows()))
    finished(workspace)
    return workspace


def numbers(workspace):
    return [run.number for run in workspace.history.runs]


def test_each_finished_run_is_recorded_once(workspace):
    for changes in ({"perc": 90}, {"max_depth": 2}, {"perc": "auto", "max_depth": "auto"}):
        finished(workspace, **changes)
    assert numbers(workspace) == [1, 2, 3]


def test_a_run_that_ends_unseen_is_recorded(workspace):
    workspace.runs.start(workspace.settings.changed(max_depth=2))
    while job := workspace.runs.job:
        job.wait()
    workspace.open_example("iris")
    assert workspace.history.runs[-1].settings.forest.max_depth == 2


def test_restoring_brings_back_table_roles_and_choices(workspace, monkeypatch):
    hits = workspace.result().verdicts.hits
    workspace.choices["noise"] = Choice(True)
    workspace.open_example("iris")
    workspace.choose_target("sepal length (cm)")
    finished(workspace, max_depth=2)
    assert workspace.choices == {}
    monkeypatch.setattr(runs, "Job", None)
    on_shop, on_iris = workspace.history.runs
    workspace.restore(on_shop)
    assert workspace.result().verdicts.hits.tolist() == hits.tolist()
    assert (workspace.example, list(workspace.choices)) == (None, ["noise"])
    workspace.restore(on_iris)
    assert (workspace.example, workspace.result().settings) == ("iris", on_iris.settings)
    assert workspace.dataset.roles.target == "sepal length (cm)"


def test_earlier_settings_need_no_forest_after_another_table(workspace, monkeypatch):
    own = workspace.dataset
    workspace.open_example("iris")
    workspace.open(own)
    monkeypatch.setattr(runs, "Job", None)
    assert finished(workspace, perc=80).verdicts.perc == 80


def test_a_deleted_run_stays_deleted_while_on_screen(workspace):
    workspace.history.delete(workspace.history.runs[0])
    finished(workspace)
    assert numbers(workspace) == []


@pytest.mark.parametrize(("limit", "kept"), [("MOST_RUNS", [1, 4, 5]), ("MOST_BYTES", [1, 5])])
def test_old_runs_make_room_but_never_a_pinned_one(workspace, monkeypatch, limit, kept):
    monkeypatch.setattr(history, limit, 3)
    workspace.history.pin(workspace.history.runs[0])
    for seed in range(1, 5):
        finished(workspace, random_state=seed)
    assert numbers(workspace) == kept
    assert workspace.history.dropped == 5 - len(kept)


@pytest.mark.parametrize("limit", ["MOST_PINS", "MOST_PINNED_TABLES", "MOST_BYTES"])
def test_a_pin_past_a_limit_is_refused(workspace, monkeypatch, limit):
    workspace.history.pin(workspace.history.runs[0])
    workspace.open_example("iris")
    finished(workspace)
    monkeypatch.setattr(history, limit, 1)
    with pytest.raises(InputError, match="unpin"):
        workspace.history.pin(workspace.history.runs[1])
    assert [run.pinned for run in workspace.history.runs] == [True, False]


def test_differences_name_settings_roles_and_columns(workspace):
    dataset = workspace.dataset
    workspace.open(dataset.with_roles(dataset.roles.assign(["size"], "left out")))
    finished(workspace, max_depth=None)
    both = workspace.history.runs
    settings = differing_settings(both)
    assert settings.index.tolist() == ["left_out", "max_depth"]
    assert settings.loc["max_depth"].tolist() == ["5", "unlimited"]
    changes = changed_verdicts(both)
    assert changes.loc["size"].tolist() == ["confirmed", ABSENT]
    assert "code" not in changes.index
    assert changed_verdicts([both[0], replace(both[0], number=9)]).empty


@pytest.mark.parametrize("method", ["guarded", "borutapy"])
def test_a_cell_of_the_map_is_what_a_fresh_run_gives(workspace, monkeypatch, method):
    result, problem = finished(workspace, method=method, perc=91), workspace.dataset.problem
    if method == "guarded":
        monkeypatch.setattr(rule_map.KeptRounds, "select", None)
    *_, last = rule_map.map_steps(problem, result.settings, result.evidence, 91)
    found = last.value
    for perc, alpha in ((91, 0.05), (80, 0.1), (100, 0.01)):
        fresh = select(problem, result.settings.changed(perc=perc, alpha=alpha))
        cell = found.cell_of(perc, alpha)
        assert found.code[cell].tolist() == fresh.code.tolist()
        assert found.confirmed[cell] == (fresh.code == CONFIRMED).sum()


def test_flips_are_told_along_both_settings():
    code = np.array([[[1, 1], [0, 1], [0, 1]], [[1, 1], [1, 1], [-1, 1]]])
    found = rule_map.RuleMap((80, 90, 100), (0.01, 0.05), code, np.ones((2, 3), bool))
    assert found.most_changeable == 0
    assert rule_map.flips(found, 0, 90, 0.05) == [
        "At alpha 0.05 it is confirmed at perc 80–90, rejected at perc 100.",
        "At perc 90 it is tentative at alpha 0.01, confirmed at alpha 0.05.",
    ]
    assert rule_map.flips(found, 1, 90, 0.05) == [
        "It is confirmed at every perc and alpha on this map."
    ]
