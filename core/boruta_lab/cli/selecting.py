"""One run for the command, with its notes on standard error."""

import sys
from argparse import Namespace

from boruta_lab.analysis.result import Result
from boruta_lab.data.dataset import Dataset
from boruta_lab.data.hints import towering_hint
from boruta_lab.selection.console import counts_in_words, run_in_console
from boruta_lab.selection.settings import Settings


def tell(*sentences: str) -> None:
    for sentence in sentences:
        print(sentence, file=sys.stderr)


def select_and_tell(dataset: Dataset, settings: Settings, options: Namespace) -> Result:
    evidence = run_in_console(dataset.problem, settings, options.n_jobs, bool(options.verbose))
    result = Result(settings, evidence)
    tell(*dataset.notes, *dataset.hints, *result.notes, f"{counts_in_words(result.verdicts)}.")
    if dataset.source and (column := result.towering) is not None and not dataset.giveaways:
        tell(towering_hint(result.verdicts.names[column]))
    return result
