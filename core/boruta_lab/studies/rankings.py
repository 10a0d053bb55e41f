"""Do the three importances agree?"""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from boruta_lab.arrays import Floats, Ints
from boruta_lab.data.names import listed
from boruta_lab.data.problem import Problem
from boruta_lab.learners.catalogue import entry_for
from boruta_lab.learners.settings import ForestSettings
from boruta_lab.progress import CancelToken, Progress
from boruta_lab.selection.cost import round_seconds
from boruta_lab.selection.prepare import prepare
from boruta_lab.studies.baselines.importances import fitted_importances
from boruta_lab.studies.study import Study

RANKED_BY = ("impurity", "permutation", "shap")


RANKING_FITS = 5
_TOP = 10


@dataclass(frozen=True, eq=False)
class Rankings:
    names: tuple[str, ...]
    learner: str  # its title
    importances: Mapping[str, Floats]  # by the title of the importance

    def ranks(self, title: str) -> Ints:
        """1 for the most important column."""
        return np.argsort(np.argsort(-self.importances[title], kind="stable")) + 1


def ranking_steps(
    problem: Problem, settings: ForestSettings, cancel_token: CancelToken
) -> Iterator[Progress[Rankings]]:
    """By impurity, permutation and SHAP."""
    settings = _with_every_importance(settings)
    entry, problem = entry_for(settings.estimator), prepare(problem, settings)
    rankings = Rankings(problem.names, entry.title, {})
    total = len(RANKED_BY) * RANKING_FITS
    for turn, importance in enumerate(RANKED_BY):
        fits: list[Floats] = []
        chosen = replace(settings, importance=importance)
        for fit in fitted_importances(problem, chosen, RANKING_FITS, cancel_token):
            yield Progress(rankings, turn * RANKING_FITS + len(fits), total)
            fits.append(fit)
        title = "SHAP" if importance == "shap" else entry.importances[importance]
        rankings = replace(rankings, importances={**rankings.importances, title: np.mean(fits, 0)})
    yield Progress(rankings, total, total)


def _with_every_importance(settings: ForestSettings) -> ForestSettings:
    """A learner that lacks one gives way to the forest."""
    has_all = entry_for(settings.estimator).importances.keys() >= set(RANKED_BY)
    return settings if has_all else replace(settings, estimator="forest")


@dataclass(frozen=True)
class RankingStudy(Study[Rankings]):
    name, action = "rankings", "Rank the columns"
    question = "Do the importances agree?"
    varies = ("method", "perc", "alpha", "importance")

    @property
    def cache_key(self) -> Hashable:
        return self.problem, replace(self.settings.forest, importance="impurity")

    def steps(self, cancel_token: CancelToken) -> Iterator[Progress[Rankings]]:
        return ranking_steps(self.problem, self.settings.forest, cancel_token)

    @property
    def seconds(self) -> float:
        forest = _with_every_importance(self.settings.forest)
        each = (replace(forest, importance=name) for name in RANKED_BY)
        return RANKING_FITS * sum(round_seconds(self.problem, chosen) for chosen in each)

    def conclusion(self, result: Rankings) -> str:
        top = min(_TOP, max(1, len(result.names) // 2))
        shared = int((self.table(result) <= top).all(axis=1).sum())
        return (
            f"{shared:,} of the top {top:,} columns are the same by {listed(result.importances)}."
        )

    def table(self, result: Rankings) -> pd.DataFrame:
        """Columns × importances: the rank."""
        return pd.DataFrame(
            {title: result.ranks(title) for title in result.importances}, result.names
        )
