"""`--like`: a saved analysis's reading, roles, settings and choices, on a new file."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace

from boruta_lab.analysis.analysis import Analysis
from boruta_lab.analysis.precedent import Precedent
from boruta_lab.cli.table_flags import reading_from_flags, roles_from_flags, target_file_from_flags
from boruta_lab.data.dataset import Dataset
from boruta_lab.data.names import quoted
from boruta_lab.data.role_keywords import with_role_keywords
from boruta_lab.errors import InputError
from boruta_lab.studies.study import run_study

_FLAGS = {"positive": "--positive", "without_classes": "--without-class", "window": "--window"}


def dataset_like(precedent: Precedent, args: Namespace) -> tuple[Dataset, list[str]]:
    """With what did not fit. Flags overrule the precedent."""
    if args.file is None:
        raise InputError("--like needs a FILE.")
    if args.target:
        precedent = replace(precedent, roles=replace(precedent.roles, target=args.target))
    told = roles_from_flags(args)
    if lacking := [_FLAGS[name] for name in precedent.unknown if name not in told]:
        raise InputError(
            "The analysis was saved without its data, so the cells that its roles quote are not "
            f"in it: add {' and '.join(lacking)}."
        )
    reading = reading_from_flags(args).overrides()
    dataset = precedent.read(args.file, args.file.name, target_file_from_flags(args), **reading)
    if dataset is None:
        raise InputError(
            f"{quoted(args.file.name)} cannot be read as a table with the columns of "
            f"{quoted(precedent.name)} and the target {quoted(precedent.roles.target)}: run it "
            "without --like to see what it holds."
        )
    dataset, misfits = precedent.carried_to(dataset)
    return with_role_keywords(dataset, None, **told), misfits


def since_then(precedent: Precedent, analysis: Analysis) -> Iterator[str]:
    review = precedent.review_on(analysis.dataset.problem, analysis.settings)
    try:
        if review.columns:
            yield precedent.conclusion(review, run_study(review).result)
    except InputError as error:
        yield str(error)
