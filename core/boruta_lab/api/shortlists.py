"""The few columns that are worth keeping."""

from dataclasses import dataclass
from typing import Any

from boruta_lab.api.arguments import problem_and_settings
from boruta_lab.api.validation import StudyResult
from boruta_lab.studies.shortlist.curve import ShortlistStudy, checked_size
from boruta_lab.studies.study import run_study


@dataclass(frozen=True, eq=False, repr=False)
class Shortlist(StudyResult):
    """What `shortlist` returns. Its `table` has each size with its held-out score and columns.

    Attributes
    ----------
    size : int
        The size that was asked for, or else the proposed one.
    """

    _study: ShortlistStudy

    @property
    def size(self) -> int:
        return self._study.size_of(self.numbers)

    def columns(self, size: int | None = None) -> list[str]:
        """The list of any size, the most needed first."""
        names = self._study.problem.names
        return [names[at] for at in self.numbers.lists.of_size(checked_size(size) or self.size)]


def shortlist(
    X: Any, y: Any = None, max_features: int | str = "auto", n_folds: int = 5, **settings: Any
) -> Shortlist:
    """Shorten the confirmed columns to each size, and score each on held-out rows.

    Parameters
    ----------
    X : Dataset, DataFrame or array of shape (n_rows, n_columns)
        A table from `open_table`, or the features.
    y : array of shape (n_rows,), optional
        The target, unless X has one.
    max_features : int or "auto", default="auto"
        The size to conclude on. "auto" is the smallest that loses next to nothing.
    n_folds : int, default=5
    **settings
        The settings of `BorutaSelector` and the row arguments of its `fit`. The seed is 0.

    Returns
    -------
    Shortlist

    Examples
    --------
    >>> from boruta_lab import open_table
    >>> found = shortlist(open_table(example="copies"))
    >>> found.size, len(found.columns())
    (1, 1)
    >>> found.table.columns.tolist()
    ['size', 'score', 'spread', 'columns']
    """
    problem, checked = problem_and_settings(X, y, settings)
    study = ShortlistStudy(problem, checked, n_folds, checked_size(max_features))
    return Shortlist(study, run_study(study).result)
