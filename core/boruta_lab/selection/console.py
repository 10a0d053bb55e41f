"""A run for notebooks and terminals, which can say how far it is."""

import sys

from boruta_lab.data.problem import Problem
from boruta_lab.progress import CancelToken
from boruta_lab.selection.evidence import Evidence
from boruta_lab.selection.rounds import play_rounds
from boruta_lab.selection.rules import judge
from boruta_lab.selection.settings import Settings
from boruta_lab.selection.verdicts import Verdicts


def run_in_console(
    problem: Problem, settings: Settings, n_jobs: int | None, verbose: bool
) -> Evidence:
    cancel_token = CancelToken()
    try:
        for step in play_rounds(problem, settings, cancel_token, n_jobs=n_jobs):
            if verbose and step.done:
                counts = counts_in_words(judge(step.value, settings.rule))
                print(f"Round {step.done} of {step.total}: {counts}", file=sys.stderr)
    finally:
        cancel_token.cancel()  # after Ctrl+C, the pool's threads would otherwise finish their trees
    return step.value


def counts_in_words(verdicts: Verdicts) -> str:
    return ", ".join(f"{count:,} {word}" for word, count in verdicts.counts.items())
