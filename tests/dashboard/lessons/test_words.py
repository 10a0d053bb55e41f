"""The sentences follow the numbers, also where luck goes against a step's point."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from boruta_lab.dashboard.lessons import (
    honest_score,
    how_many_rows,
    luck,
    many_rounds,
    one_noise_column,
    one_round,
    shadows,
    the_test,
    where_to_cut,
)
from boruta_lab.dashboard.lessons.course import STEPS
from boruta_lab.dashboard.lessons.material import (
    SMALL,
    TEXTBOOK,
    textbook_verdicts,
    truth_of,
    verdicts_of,
)
from boruta_lab.dashboard.lessons.phrases import share_of
from boruta_lab.selection.glossary import METHOD_HELP, TERMS
from boruta_lab.selection.settings import SETTINGS

DOCS = Path(__file__).parents[3] / "docs"
TWO_OF_FOUR = np.array([True, True, False, False])


def said(sentences):
    return " ".join(sentences)


@pytest.mark.parametrize(
    ("count", "total", "words"),
    [
        (0, 1, "no hit"),
        (1, 1, "the hit"),
        (0, 2, "neither of the 2 hits"),
        (2, 2, "both hits"),
        (0, 3, "none of the 3 hits"),
        (1, 3, "1 of the 3 hits"),
        (3, 3, "all 3 hits"),
    ],
)
def test_shares_are_grammatical(count, total, words):
    assert share_of(count, total, "hit") == words


def test_a_steepest_drop_that_is_right_is_called_right():
    words = said(where_to_cut.tell(np.array([0.5, 0.4, 0.1, 0.0]), TWO_OF_FOUR, 1))
    assert "keeps 1 of the 2 useful columns and neither of the 2 noise columns" in words
    assert "keep every useful column" in words and "zero would keep 1 of the 2" in words


def test_two_equal_draws_are_not_said_to_differ():
    same = said(one_noise_column.tell(TWO_OF_FOUR, TWO_OF_FOUR, TWO_OF_FOUR, "binary"))
    assert "the same ones" in same and "scores last" not in same
    swapped = said(one_noise_column.tell(TWO_OF_FOUR, ~TWO_OF_FOUR, TWO_OF_FOUR, "normal"))
    assert "4 columns changed sides" in swapped


def test_every_shuffle_is_told_as_it_is_drawn():
    seen = set()
    for shuffle in range(60):
        scene = shadows.show(shuffle)
        target, _, shadow, *_ = scene.panels[0].figure["data"]
        pairs = zip(target["text"], shadow["text"], strict=True)
        matches = sum("<b>" in left and "<b>" in right for left, right in pairs)
        assert f"In its shadow it is {matches}:" in scene.sentences[0]
        assert ("by luck alone" in scene.sentences[0]) == (matches not in (2, 3))
        seen.add(matches)
    assert seen >= {1, 2, 3, 4}


def test_a_round_without_lucky_hits_claims_none():
    verdicts = textbook_verdicts({**TEXTBOOK, "max_iter": 1})
    unlucky = replace(verdicts, real=verdicts.real * truth_of(SMALL))
    assert "none of the 16 noise columns" in said(one_round.tell(unlucky, truth_of(SMALL)))


def test_a_coin_that_leads_is_not_said_to_trail():
    verdicts = textbook_verdicts({**TEXTBOOK, "max_iter": 3})
    words = said(many_rounds.tell(verdicts, truth_of(SMALL), heads=3))
    assert "Ahead of the coin: none of the 4 useful columns" in words


def test_a_correction_that_cannot_decide_yet_says_so():
    assert "1 time in 16" in said(the_test.tell(the_test.tested(0.05, 4), truth_of(SMALL)))
    words = said(the_test.tell(the_test.tested(0.05, 6), truth_of(SMALL)))
    assert "needs 6 of 6 hits" in words and "Bonferroni asks for more rounds" in words


def test_noise_is_said_to_slip_through_only_where_it_does():
    tested = the_test.tested(0.05, 20)
    assert "slips" not in said(the_test.tell(tested, np.ones(20, bool)))
    assert "slips through all three" in said(the_test.tell(tested, np.zeros(20, bool)))
    tested["none"] = replace(tested["none"], code=np.ones(20, int))
    assert "through “No correction”." in said(the_test.tell(tested, tested["two_step"].confirmed))


def test_luck_is_told_either_way():
    classic, guarded = (verdicts_of(luck.NOISE, method) for method in luck.METHODS.values())
    spared = replace(classic, code=np.minimum(classic.code, 0))
    assert "Nothing is confirmed" in said(luck.tell(spared))
    fooled = replace(guarded, code=np.where(np.arange(50) < 2, 1, -1))
    assert "2 columns of pure noise got confirmed" in said(luck.tell(fooled))
    assert "falls" not in said(luck.tell(replace(classic, bar=classic.bar * np.arange(1, 41))))


def test_a_sweep_that_misses_and_errs_says_so():
    confirmed = np.tile([True, False, True, False], (len(how_many_rows.FRACTIONS), 1))
    words = said(how_many_rows.tell(confirmed, TWO_OF_FOUR, 0.1))
    assert "1 of the 2 noise columns" in words and "No run finds every useful column" in words


@pytest.mark.parametrize(
    ("wrong", "right", "parts"),
    [
        (0.85, 0.5, ["flatter", "near chance"]),
        (0.7, 0.68, ["not far apart", "off chance"]),
        (0.5, 0.7, ["favoured the honest way"]),
        (0.8, 0.3, ["flatter", "off chance"]),
    ],
)
def test_scores_are_told_either_way(wrong, right, parts):
    words = said(honest_score.tell(wrong, right, 0.5))
    assert all(part in words for part in parts)


def test_the_glossary_page_says_what_the_help_texts_say():
    sections = (DOCS / "glossary.md").read_text(encoding="utf-8").split("\n## ")[1:]
    words, controls, methods = (
        dict(re.findall(r"^\| `?(.+?)`? \| (.+) \|$", section, re.M)[1:]) for section in sections
    )
    assert words == TERMS and methods == METHOD_HELP
    assert "perc" in controls and all(SETTINGS[n].help == said for n, said in controls.items())


def test_the_lesson_plan_names_every_step():
    plan = (DOCS / "lesson-plan.md").read_text(encoding="utf-8")
    assert all(f"| {number}. {step.title} |" in plan for number, step in STEPS.items())
