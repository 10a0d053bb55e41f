"""What is redundant? Boruta keeps every relevant column, so many confirmed ones say the same."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from boruta_lab.arrays import Floats, Ints
from boruta_lab.data.names import counted
from boruta_lab.data.problem import Problem
from boruta_lab.progress import CancelToken, Progress
from boruta_lab.selection.rules import judge
from boruta_lab.selection.verdicts import Verdicts
from boruta_lab.studies.association import Associations
from boruta_lab.studies.study import StudyOfRun

ALIKE = 0.7
MOST_COLUMNS = 500
_ASSOCIATION_SECONDS = 0.5


@dataclass(frozen=True, eq=False)
class Redundancy:
    n_confirmed: int
    columns: Ints  # the confirmed ones, the most important first; at most MOST_COLUMNS
    names: tuple[str, ...]  # of `columns`
    association: Floats  # square, over `columns`

    def groups(self, alike: float = ALIKE) -> list[Ints]:
        """Places in `columns`, the largest group first, and in it the most important column.

        Every pair within a group is at least this alike.
        """
        from scipy.cluster.hierarchy import fcluster, linkage

        if len(self.columns) < 2:
            return [np.array([0])] * len(self.columns)
        distances = 1 - self.association[np.triu_indices(len(self.columns), 1)]
        labels = fcluster(linkage(distances, "complete"), 1 - alike + 1e-9, "distance")
        groups: list[Ints] = [np.flatnonzero(labels == label) for label in np.unique(labels)]
        return sorted(groups, key=lambda group: (-len(group), group[0]))


def association_steps(
    problem: Problem, verdicts: Verdicts, cancel_token: CancelToken | None = None
) -> Iterator[Progress[Redundancy]]:
    """Each step adds the next most important column."""
    cancel_token = cancel_token or CancelToken()
    confirmed = verdicts.best_first[: verdicts.confirmed.sum()]
    columns = confirmed[:MOST_COLUMNS]
    names = tuple(problem.names[column] for column in columns)
    result = Redundancy(len(confirmed), columns[:0], (), np.zeros((0, 0)))
    yield Progress(result, 0, len(columns))
    if len(columns) == 0:
        return
    associations = Associations.of(problem, columns)
    views = np.zeros((len(columns), len(columns)))
    for done in range(1, len(columns) + 1):
        cancel_token.raise_if_cancelled()
        views[done - 1] = associations.seen_from(done - 1)
        known = views[:done, :done]
        both = np.maximum(known, known.T)
        result = replace(result, columns=columns[:done], names=names[:done], association=both)
        yield Progress(result, done, len(columns))


def conclusion(result: Redundancy, groups: list[Ints]) -> str:
    n_columns = len(result.columns)
    if result.n_confirmed < 2:
        return f"{'One' if result.n_confirmed else 'No'} column is confirmed: nothing to compare."
    which = f"{n_columns:,} confirmed columns"
    if n_columns < result.n_confirmed:
        which = f"{n_columns:,} most important of {result.n_confirmed:,} confirmed columns"
    if len(groups) == n_columns:
        return f"No two of the {which} are this alike."
    return (
        f"The {which} form {counted(len(groups), 'group')}: "
        f"one from each would leave out {n_columns - len(groups):,}."
    )


@dataclass(frozen=True)
class RedundancyStudy(StudyOfRun[Redundancy]):
    name, action = "redundancy", "Group the columns"
    question = "Which columns are alike?"

    alike: float = field(default=ALIKE, compare=False)

    def steps(self, cancel_token: CancelToken) -> Iterator[Progress[Redundancy | None]]:
        evidence = yield from self.selection(cancel_token)
        verdicts = judge(evidence, self.settings.rule)
        yield from association_steps(self.problem, verdicts, cancel_token)

    @property
    def seconds(self) -> float:
        return self.run_seconds + _ASSOCIATION_SECONDS

    def conclusion(self, result: Redundancy) -> str:
        return conclusion(result, result.groups(self.alike))

    def table(self, result: Redundancy) -> pd.DataFrame:
        rows = [
            (
                result.names[group[0]],
                len(group),
                result.association[np.ix_(group, group)].min() if len(group) > 1 else np.nan,
                ", ".join(result.names[place] for place in group[1:]),
            )
            for group in result.groups(self.alike)
        ]
        return pd.DataFrame(rows, columns=["most important", "columns", "weakest link", "alike"])

    def notes(self, result: Redundancy) -> tuple[str, ...]:
        return (
            "Association is 0 for unrelated columns and 1 where one tells the other. A frame marks "
            "a group. Alike columns can still each add something.",
        )
