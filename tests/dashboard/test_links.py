import pytest

from boruta_lab.dashboard.links import follow_link, link_for
from boruta_lab.dashboard.workspace import Workspace
from boruta_lab.data.examples import GENERATOR, Recipe
from tests.made_workspaces import as_file, shop_rows, workspace_on


@pytest.mark.parametrize(
    "recipe", [Recipe(rows=50, noise=9000, label_noise=0.0), Recipe(rows=30_000, noise=0)]
)
def test_a_link_gives_the_same_view(recipe):
    first = Workspace()
    first.open_example(GENERATOR, recipe)
    first.choose_target("x1")
    first.pick(2)
    first.change(perc=92.5, max_depth=None, correction="none", look_ahead=False, fdr=None)
    first.change(estimator="extra_trees", random_state=2**63 - 1, alpha=1e-5, sample_frac=0.5)
    assert follow_link(second := Workspace(), link_for(first)) == []
    assert (second.origin.key, second.picked) == (first.origin.key, 2)
    assert second.parameters == first.parameters


def test_a_link_tells_nothing_of_an_upload():
    workspace = workspace_on(as_file(shop_rows()), class_weight={"loyalist": 2})
    workspace.pick(0)
    link = link_for(workspace)
    assert link == {"table": "own", "n_estimators": "20", "max_iter": "20"}
    (message,) = follow_link(stranger := Workspace(), link)
    assert "uploaded table" in message
    assert (stranger.example, stranger.settings.max_iter) == ("small", 20)


def test_a_link_to_an_example_loses_no_upload():
    workspace = workspace_on(as_file(shop_rows()))
    follow_link(workspace, {"example": "iris"})
    assert (workspace.example, workspace.own_table.name) == ("iris", "shop.csv")


@pytest.mark.parametrize(
    "bad",
    [
        {"alpha": "7"},
        {"alpha": "nan"},
        {"alpha": "9" * 400},
        {"max_depth": ""},
        {"max_iter": "true"},
        {"max_iter": "[" * 5000},
        {"estimator": "os.system"},
        {"class_weight": '{"a": 1}'},
        {"example": "../../table.csv"},
        {"table_rows": "1e99"},
        {"roles": '{"target": "nobody"}'},
        {"roles": '{"target": "target", "task": "guess"}'},
        {"roles": '{"target": "target", "order": 3}'},
        {"column": "nobody"},
        {"colour": "blue"},
    ],
)
def test_a_bad_value_gets_a_message_and_the_default(bad):
    workspace = Workspace()
    (message,) = follow_link(workspace, {"example": "small", "perc": "90"} | bad)
    assert next(iter(bad)) in message
    assert link_for(workspace) == {"example": "small", "perc": "90"}
