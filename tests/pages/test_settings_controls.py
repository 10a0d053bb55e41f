import pytest

from boruta_lab.data.dataset import dataset_from_frame
from boruta_lab.data.examples import load_example
from boruta_lab.selection.rounds import select
from boruta_lab.selection.settings import SETTINGS, make_settings


def sidebar(visitor):
    visitor.workspace.set_parameters({"n_estimators": 20})
    return visitor.open("explore", more_settings=True)


@pytest.mark.parametrize(
    ("kind", "label", "away", "back"),
    [
        ("toggle", "Look ahead", False, True),
        ("toggle", "Merge duplicate", False, True),
        ("toggle", "Lift a rare", False, True),
        ("selectbox", "Importance", "permutation", "impurity"),
        ("selectbox", "Correction", "none", "bh"),
        ("select_slider", "alpha", 0.2, 0.05),
    ],
)
@pytest.mark.parametrize("method", ["borutapy", "r"])
def test_a_control_that_is_put_back_follows_the_method(visitor, kind, label, away, back, method):
    sidebar(visitor).set(kind, label, away)
    assert visitor.workspace.settings != make_settings(n_estimators=20)
    visitor.set(kind, label, back).set("button_group", "Method", method)
    assert visitor.workspace.settings == make_settings(method=method, n_estimators=20)


def test_a_choice_outlasts_a_change_of_method(visitor):
    sidebar(visitor).set("selectbox", "Correction", "none").set("button_group", "Method", "r")
    assert visitor.workspace.settings.rule.correction == "none"


def test_if_heavy_tailed_means_that_under_a_classic_method(visitor):
    dataset = load_example("diabetes")
    heavy = dataset.table.assign(
        **{dataset.roles.target: 1.05 ** dataset.table[dataset.roles.target]}
    )
    visitor.workspace.open(dataset_from_frame(heavy, "heavy", dataset.roles.target))
    sidebar(visitor).set("button_group", "Method", "borutapy").finish_run()
    assert visitor.widget("selectbox", "Rank the target").value is False
    assert not visitor.workspace.result().evidence.notes
    visitor.set("selectbox", "Rank the target", "if_heavy_tailed").finish_run()
    assert "its ranks are used" in visitor.workspace.result().evidence.notes[0]


def test_every_setting_has_a_control_where_it_applies(visitor):
    def labels():
        kinds = "toggle", "selectbox", "select_slider", "number_input", "button_group"
        return " ".join(each.label for kind in kinds for each in visitor.app.sidebar.get(kind))

    sidebar(visitor)
    assert [name for name, entry in SETTINGS.items() if entry.label not in labels()] == [
        "class_weight",
        "rank_target",
    ]
    visitor.set("button_group", "Method", "r")
    assert "Luck guard" not in labels() and "Centre" not in labels()


def test_a_preset_sets_the_controls_and_hides_those_that_do_not_apply(visitor):
    visitor.workspace.open_example("noise")
    sidebar(visitor).widget("button", "R’s defaults").click()
    assert visitor.run().workspace.settings.forest.n_estimators == 500
    visitor.widget("button", "Defaults").click()
    visitor.run().set("button_group", "Method", "borutapy").finish_run()
    assert visitor.widget("button_group", "Method").value == "borutapy"
    assert "Luck guard" not in [slider.label for slider in visitor.app.select_slider]
    fresh = select(load_example("noise").problem, make_settings(method="borutapy"))
    assert visitor.workspace.result().verdicts.code.tolist() == fresh.code.tolist()
