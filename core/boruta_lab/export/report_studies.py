"""A finished study, as the report shows it."""

from typing import NamedTuple

import pandas as pd

from boruta_lab.analysis.analysis import Analysis
from boruta_lab.plots.study_figures import FIGURES, study_figures
from boruta_lab.plots.style import Figure
from boruta_lab.studies.shortlist.curve import ShortlistStudy

_MOST_ROWS = 30
_MOST_COLUMNS = 12
_MOST_FIGURES = 6


class StudySection(NamedTuple):
    question: str
    conclusion: str
    figures: dict[str, Figure]
    table: pd.DataFrame | None  # where it is small enough to read
    notes: tuple[str, ...]
    caption: str


def study_sections(analysis: Analysis) -> list[StudySection]:
    """The shortlist is on the first page already."""
    sections = []
    for study, result in analysis.studies:
        if type(study) in FIGURES and not isinstance(study, ShortlistStudy):
            table = study.table(result)
            table = (
                table
                if isinstance(table.index, pd.RangeIndex)
                else table.reset_index(names=table.index.name or "")
            )
            fits = 0 < len(table) <= _MOST_ROWS and table.shape[1] <= _MOST_COLUMNS
            figures = dict(list(study_figures(study, result).items())[:_MOST_FIGURES])
            words = study.question, study.conclusion(result)
            notes = study.notes(result)
            sections.append(
                StudySection(*words, figures, table if fits else None, notes, study.caption)
            )
    return sections
