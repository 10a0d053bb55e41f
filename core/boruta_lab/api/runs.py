"""One selection, new or saved."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from boruta_lab.analysis.final_list import Choice, Choices, Cut, final_list
from boruta_lab.analysis.history import Run
from boruta_lab.analysis.result import Result
from boruta_lab.analysis.saved.opening import open_saved
from boruta_lab.api.arguments import problem_and_settings
from boruta_lab.api.tables import named_path
from boruta_lab.data.dataset import Dataset
from boruta_lab.data.directions import Directions
from boruta_lab.data.names import find_name
from boruta_lab.data.problem import Problem
from boruta_lab.data.reading.sources import load
from boruta_lab.errors import InputError
from boruta_lab.export.csv_text import csv_bytes
from boruta_lab.plots.gallery import as_plotly, result_figures
from boruta_lab.selection.console import run_in_console
from boruta_lab.selection.table import verdict_table
from boruta_lab.studies.shortlist.curve import checked_size


@dataclass(frozen=True, eq=False)
class Selection:
    """The result of one run.

    Attributes
    ----------
    name : str
        Its name in a saved analysis, or else its number there.
    notes : tuple of str
        What was done to the table, the rows and the target.
    verdicts : DataFrame
        One row per column, as in `BorutaSelector.verdicts_`.
    settings : dict
        Every setting, by the selector's parameter names.
    """

    _result: Result = field(repr=False)
    _problem: Problem | None = field(repr=False)  # None where the table is no longer read as it was
    name: str = ""
    notes: tuple[str, ...] = ()

    @property
    def verdicts(self) -> pd.DataFrame:
        return verdict_table(
            self._result.verdicts, Directions(self._problem) if self._problem else None
        )

    @property
    def settings(self) -> dict[str, Any]:
        return self._result.settings.parameters

    def final_list(
        self,
        forced_in: Collection[str] = (),
        forced_out: Collection[str] = (),
        max_features: int | None = None,
    ) -> list[str]:
        """The confirmed columns in the table's order, with these added and taken away.

        With `max_features`, they are first shortened to that many.
        """
        names = self._result.verdicts.names
        forced = {True: forced_in, False: forced_out}
        choices = {find_name(n, names): Choice(keep) for keep, some in forced.items() for n in some}
        cut = Cut()
        if max_features is not None:
            if self._problem is None or not (size := checked_size(max_features)):
                raise InputError("Shortening takes a number, and a run on today's reading.")
            cut = Cut(size).renewed(self._problem, self._result.verdicts)
        return _final_names(self._result, cut, choices)

    def figures(self) -> dict[str, Any]:
        """Explore's charts, as Plotly figures by name."""
        return as_plotly(result_figures(self._result.verdicts))

    def to_csv(self) -> str:
        """The verdicts, as `boruta-lab select` prints them."""
        return csv_bytes(self.verdicts).decode()


@dataclass(frozen=True, eq=False)
class SavedAnalysis:
    """What `open_analysis` returns.

    Attributes
    ----------
    runs : tuple of Selection
        The oldest first.
    final_list : list of str
        That of the run that was on screen, with the analyst's choices.
    choices : dict
        By column name, each with `keep` and `note`.
    table : Dataset
        With the roles that were on screen, for `select_columns` and `validate`.
    notes : tuple of str
        Where this release would read or judge the table differently.
    """

    runs: tuple[Selection, ...]
    final_list: list[str]
    choices: Choices
    table: Dataset = field(repr=False)
    notes: tuple[str, ...]


def select_columns(X: Any, y: Any = None, *, n_jobs: int | None = -1, **settings: Any) -> Selection:
    """Run Boruta once, as the Explore page does.

    Parameters
    ----------
    X : Dataset, DataFrame or array of shape (n_rows, n_columns)
        A table from `open_table`, or the features.
    y : array of shape (n_rows,), optional
        The target, unless X has one.
    n_jobs : int, default=-1
        Threads; -1 is every core.
    **settings
        The settings of `BorutaSelector` and the row arguments of its `fit`. The seed is 0.

    Returns
    -------
    Selection

    Examples
    --------
    >>> from boruta_lab import open_table
    >>> result = select_columns(open_table(example="small"))
    >>> len(result.final_list())
    4
    """
    problem, checked = problem_and_settings(X, y, settings)
    evidence = run_in_console(problem, checked, n_jobs, verbose=False)
    notes = X.notes if isinstance(X, Dataset) else problem.notes
    result = Result(checked, evidence)
    return Selection(result, problem, notes=(*notes, *result.notes))


def open_analysis(
    file: str | Path, table: str | Path | None = None, target_file: str | Path | None = None
) -> SavedAnalysis:
    """Open an analysis that the dashboard saved. No forest is grown.

    Parameters
    ----------
    file : str or Path
        A ``.boruta`` file.
    table, target_file : str or Path, optional
        Its data, unless that is inside.

    Returns
    -------
    SavedAnalysis

    Examples
    --------
    >>> saved = open_analysis("shop.boruta", table="shop.csv")
    >>> saved.runs[0].name
    'Textbook'
    >>> saved.final_list
    ['size', 'code', 'shop']
    """
    files = tuple(named_path(each) for each in (table, target_file) if each is not None)
    opened = open_saved(bytes(load(named_path(file)[1])), files)
    runs = tuple(map(_selection_of, opened.runs))
    shown = opened.shown
    final = _final_names(shown.result(), opened.cut, opened.choices) if shown else []
    return SavedAnalysis(runs, final, opened.choices, opened.origin.dataset, opened.notes)


def _selection_of(run: Run) -> Selection:
    dataset = run.origin.dataset
    problem, notes = (
        None if dataset.error else dataset.problem,
        (*dataset.notes, *run.result().notes),
    )
    return Selection(run.result(), problem, run.name or run.title, notes)


def _final_names(result: Result, cut: Cut, choices: Choices) -> list[str]:
    return [result.verdicts.names[at] for at in sorted(final_list(result.verdicts, cut, choices))]
