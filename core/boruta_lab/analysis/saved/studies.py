"""Studies in a saved file: what was asked, and the selections made for it. No result is saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, get_type_hints

import msgspec

from boruta_lab.analysis.saved import layout
from boruta_lab.analysis.saved.archive import require
from boruta_lab.analysis.saved.migrations import settings_of
from boruta_lab.data.problem import Problem
from boruta_lab.plots.study_figures import STUDIES
from boruta_lab.studies.kept_rounds import Kept
from boruta_lab.studies.study import Study


@dataclass(frozen=True)
class SavedStudies:
    finished: Sequence[Study[Any]] = ()
    selections: Sequence[Kept] = ()


def study_record(study: Study[Any]) -> layout.StudyRecord:
    return layout.StudyRecord(study.name, study.settings.parameters, study.asked)


def study_from(record: layout.StudyRecord, problem: Problem) -> Study[Any]:
    """Raises one of the errors that `refusing_damage` takes for damage."""
    kind, settings = STUDIES[record.name], settings_of(record.settings)
    types = get_type_hints(kind)
    require(record.options.keys() <= set(kind.option_names()), "A study has an unknown option.")
    options = {name: msgspec.convert(value, types[name]) for name, value in record.options.items()}
    return kind(problem, settings, **options)
