"""The runs that steps share. They are on built-in tables only, so visitors may share them too."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from boruta_lab.arrays import Mask
from boruta_lab.data.examples import load_example
from boruta_lab.data.problem import Problem
from boruta_lab.progress import finish
from boruta_lab.selection.evidence import Evidence
from boruta_lab.selection.rounds import play_rounds
from boruta_lab.selection.rules import judge
from boruta_lab.selection.settings import Settings, make_settings
from boruta_lab.selection.verdicts import Verdicts

SMALL = "small"
MOST_ROUNDS = 100

# Textbook hits: a plain forest, raw importances and the best shadow. No column leaves before the
# step on luck, so one set of forests serves every perc, alpha and correction.
TEXTBOOK: Mapping[str, Any] = {
    "perc": 100.0,
    "correction": "two_step",
    "centre": False,
    "fdr": None,
    "look_ahead": False,
    "score_alone": False,
    "random_state": 4,  # its first round has lucky hits that are large enough to see
}


def table(example: str) -> Problem:
    return load_example(example).problem


def truth_of(example: str) -> Mask:
    truth = table(example).truth
    assert truth is not None, "lessons use made-up tables only"
    return truth


def verdicts_of(example: str, parameters: Mapping[str, Any]) -> Verdicts:
    settings = make_settings(**parameters)
    return judge(_evidence(example, settings), settings.rule)


def textbook_verdicts(parameters: Mapping[str, Any]) -> Verdicts:
    """`verdicts_of` the small table, for TEXTBOOK with any other rule or number of rounds."""
    settings = make_settings(**parameters)
    every_round = _evidence(SMALL, make_settings(**TEXTBOOK, max_iter=MOST_ROUNDS))
    return judge(every_round.first(settings.max_iter), settings.rule)


@lru_cache(maxsize=32)
def _evidence(example: str, settings: Settings) -> Evidence:
    return finish(play_rounds(table(example), settings))
