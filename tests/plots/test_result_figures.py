import numpy as np
import plotly.graph_objects as go
import pytest

from boruta_lab.dashboard.search import matching_columns
from boruta_lab.plots.binomial import TALLEST_PILE, coin_test, draw_coin_test
from boruta_lab.plots.history import draw_hit_history, draw_importance_history, round_history
from boruta_lab.plots.importance import draw_boxes, importance_boxes
from boruta_lab.plots.marks import MARKS, columns_in_view, mark_of
from boruta_lab.plots.scale import Scale, fitting_scale
from boruta_lab.plots.style import label
from boruta_lab.selection.evidence import Evidence, Round
from boruta_lab.selection.rules import judge
from boruta_lab.selection.settings import make_settings


def evidence_of(strengths, n_rounds=40):
    rng, width = np.random.default_rng(0), len(strengths)
    rounds = [
        Round(strengths + rng.normal(size=width), rng.normal(size=width), np.arange(width))
        for _ in range(n_rounds)
    ]
    return Evidence(tuple(f"c{i}" for i in range(width)), tuple(rounds))


EVIDENCE = evidence_of(np.concatenate([np.linspace(6, 0, 30), np.zeros(270)]))
VERDICTS = judge(EVIDENCE, make_settings(perc=90).rule)


def test_boxes_are_the_quartiles_of_what_was_compared_with_the_bar():
    boxes = importance_boxes(VERDICTS)
    best = VERDICTS.real[:, boxes.columns[0]]
    assert boxes.boxes[0] == pytest.approx(np.percentile(best, [0, 25, 50, 75, 100]))
    assert boxes.shadow_boxes[0, 2] == pytest.approx(np.median(VERDICTS.shadow.max(axis=1)))
    assert boxes.bar_box[2] == pytest.approx(np.median(np.percentile(VERDICTS.shadow, 90, axis=1)))
    raw = importance_boxes(VERDICTS, raw=EVIDENCE)
    assert (boxes.measure, raw.measure) == ("importance (centred)", "importance")
    assert raw.boxes[0, 4] == EVIDENCE.real[:, raw.columns[0]].max()


def test_a_columns_mark_agrees_with_the_region_that_it_stands_in():
    test = coin_test(VERDICTS)
    names = np.array([mark.name for mark in MARKS])[test.marks]
    accepted = test.hits >= test.regions.accept_from
    assert set(names[accepted]) == {"confirmed", "may be luck"}
    assert set(names[test.hits <= test.regions.reject_up_to]) == {"rejected"}
    assert not test.settled.any()
    assert test.piles.sum() == 300
    assert test.chances.sum() == pytest.approx(1)


def test_a_verdict_from_outside_the_drawn_test_is_marked_as_settled():
    fixed = judge(EVIDENCE, make_settings(perc=90, rough_fix=True).rule)
    test = coin_test(fixed)
    assert set(test.columns[test.settled]) == set(np.flatnonzero(fixed.rough_fixed)) != set()


def test_the_picked_column_is_always_drawn():
    worst = int(VERDICTS.best_first[-1])
    test = coin_test(VERDICTS, worst)
    assert worst in test.columns
    assert test.level.max() == TALLEST_PILE - 1
    assert columns_in_view(VERDICTS, 5, worst).tolist() == [*VERDICTS.best_first[:5], worst]


def test_the_borderline_view_straddles_the_last_confirmed_column():
    marks = mark_of(VERDICTS)[columns_in_view(VERDICTS, 10, borderline=True)]
    assert (marks == 0).tolist() == [True] * 5 + [False] * 5


def test_a_long_history_is_thinned_but_ends_on_the_true_hits():
    verdicts = judge(evidence_of(np.arange(5.0), 300), make_settings().rule)
    history = round_history(verdicts)
    assert (len(history.rounds), history.rounds[-1]) == (120, 300)
    assert history.hits[-1].tolist() == verdicts.hits[history.columns].tolist()


def test_the_axis_bends_only_where_shadows_are_dwarfed_and_its_ticks_stay_true():
    assert fitting_scale(np.array([0.02]), np.array([0.004])) == Scale()
    scale = fitting_scale(np.array([0.4]), np.array([0.004]))
    axis = scale.axis("importance")
    places = dict(zip(axis["ticktext"], axis["tickvals"], strict=True))
    assert places["0.1"] == pytest.approx(scale.place(np.array([0.1]))[0])


@pytest.mark.parametrize("n_rounds", [1, 40])
@pytest.mark.parametrize("method", ["guarded", "borutapy"])
def test_plotly_accepts_every_figure(method, n_rounds):
    verdicts = judge(EVIDENCE.first(n_rounds), make_settings(method=method).rule)
    picked = int(verdicts.best_first[0])
    history = round_history(verdicts)
    for figure in (
        draw_boxes(importance_boxes(verdicts), picked, np.arange(300) < 30),
        draw_coin_test(coin_test(verdicts, picked), picked),
        draw_importance_history(history, picked),
        draw_hit_history(history, picked),
    ):
        assert go.Figure(figure).data


def test_a_label_is_never_markup_and_keeps_both_ends():
    assert label("<b>$x$</b>") == "&lt;b&gt;&#36;x&#36;&lt;/b&gt;"
    assert label("a_very_long_name_number_17", 12) == "a_very_…r_17"


def test_search_matches_parts_of_names_and_verdicts():
    assert set(matching_columns(VERDICTS, " C29")) == {29, *range(290, 300)}
    assert len(matching_columns(VERDICTS, verdict="confirmed")) == VERDICTS.counts["confirmed"]
