"""`--max-features`, `--report` and `--like`: from the verdicts on to a final list."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

import pandas as pd

from boruta_lab.analysis.analysis import Analysis
from boruta_lab.analysis.decision import shortened
from boruta_lab.analysis.origin import Origin
from boruta_lab.analysis.saved.opening import saved_precedent
from boruta_lab.cli.like_flag import dataset_like, since_then
from boruta_lab.cli.selecting import select_and_tell, tell
from boruta_lab.cli.setting_flags import settings_from_flags
from boruta_lab.cli.table_flags import dataset_from_flags
from boruta_lab.data.examples import GENERATOR, recipe_from
from boruta_lab.data.names import listed
from boruta_lab.data.reading.sources import load
from boruta_lab.errors import InputError
from boruta_lab.export.report import report_html
from boruta_lab.export.tables import final_table
from boruta_lab.setting import AUTO, parse_value
from boruta_lab.studies.shortlist.curve import checked_size


def decided_table(options: Namespace) -> pd.DataFrame:
    size = options.max_features
    checked_size(size)
    _check_report_path(options)
    precedent = saved_precedent(bytes(load(options.like))) if options.like else None
    settings = settings_from_flags(
        options, precedent.settings.unusual_parameters if precedent else {}
    )
    dataset, misfits = (
        dataset_like(precedent, options) if precedent else (dataset_from_flags(options), [])
    )
    tell(*misfits)
    recipe = recipe_from(parse_value(options.recipe)) if options.recipe else None
    origin = Origin(dataset, GENERATOR if recipe else options.example, recipe)
    analysis = Analysis(origin, select_and_tell(dataset, settings, options))
    if precedent:
        analysis = replace(analysis, choices=precedent.choices)
        size = size or (
            AUTO if precedent.cut.is_proposed and precedent.cut.size else precedent.cut.size
        )
    analysis = shortened(analysis, size, options.n_jobs)
    names = [analysis.verdicts.names[column] for column in analysis.final]
    tell(f"The final list: {listed(names, 30) or 'empty'}.")
    tell(*(study.conclusion(result) for study, result in analysis.studies))
    if options.report:
        _write(options.report, report_html(analysis, most_seconds=float("inf")))
    if precedent is None or precedent.verdicts is None:
        return final_table(analysis)
    tell(*since_then(precedent, analysis))
    before = precedent.side_by_side(analysis.verdicts)
    return final_table(analysis).join(
        before[["verdict_before", "place", "place_before"]], "feature"
    )


def _check_report_path(options: Namespace) -> None:
    """Before the run, which may be long."""
    if (path := options.report) is None:
        return
    inputs = filter(None, (options.file, options.target_file, options.like))
    if path.resolve() in [each.resolve() for each in inputs] or path.suffix.lower() not in (
        ".html",
        ".htm",
    ):
        raise InputError(
            "--report writes a web page: give it a name of its own that ends in .html."
        )
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent} for the report.")


def _write(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise InputError(f"The report could not be written to {path}: {error.strerror}.") from None
