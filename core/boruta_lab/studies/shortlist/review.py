"""One given list: its held-out score, what each column adds, and what could take its place."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, compress
from typing import NamedTuple

import numpy as np
import pandas as pd

from boruta_lab.arrays import Floats, Ints
from boruta_lab.progress import CancelToken, Progress
from boruta_lab.runtime.threads import parallel_map
from boruta_lab.sampling.folds import FOLDS, make_folds
from boruta_lab.studies.association import Associations
from boruta_lab.studies.fold_scores import ALL_COLUMNS, FoldScores
from boruta_lab.studies.scoring import FoldModel, metric_for
from boruta_lab.studies.scoring_model import estimate_score_seconds
from boruta_lab.studies.study import Study

MOST_WEIGHED = 25  # a longer list gets only its score
_MOST_COMPARED = 500
_RELATED = 0.4  # an association
_TRIED_STAND_INS = 2
_NEGLIGIBLE = 0.002


class Cover(NamedTuple):
    column: int
    association: float


@dataclass(frozen=True, eq=False)
class Review:
    """The choices of `scores` are the list and, if asked for, all columns."""

    scores: FoldScores
    covers: Mapping[int, Cover | None] = field(default_factory=dict)  # by column left off
    lost: Mapping[int, float] = field(default_factory=dict)  # of the score, by kept column
    added: Mapping[int, float] = field(default_factory=dict)  # to the score, by column left off
    stand_ins: Mapping[int, tuple[int, ...]] = field(default_factory=dict)  # by kept column


@dataclass(frozen=True)
class ListReview(Study[Review]):
    name, action = "list_review", "Score this list"

    columns: tuple[int, ...] = ()
    left_off: tuple[int, ...] = ()  # the confirmed columns that are not kept, the best first
    against_all: bool = False
    weigh_each: bool = True

    @property
    def cache_key(self) -> Hashable:
        lists = frozenset(self.columns), frozenset(self.left_off), self.against_all, self.weigh_each
        return self.problem, self.settings.forest.random_state, lists

    @property
    def caption(self) -> str:
        return f"a list of {len(self.columns):,}"

    def steps(self, cancel_token: CancelToken) -> Iterator[Progress[Review]]:
        problem, kept = self.problem, np.array(sorted(self.columns), int)
        folds = make_folds(problem, FOLDS, self.settings.forest.random_state)
        picks = [kept, np.arange(problem.n_columns)][: 1 + self.against_all]
        scores = FoldScores(metric_for(problem), ("list", ALL_COLUMNS)[: len(picks)], folds)
        for _ in folds:
            scores = scores.plus_fold(problem, picks, cancel_token)
        yield Progress(review := Review(scores), 1, 4)
        if self.weigh_each and 0 < len(kept) <= _MOST_COMPARED:
            yield from self._each_column(review, kept, cancel_token)

    def _each_column(
        self, review: Review, kept: Ints, cancel_token: CancelToken
    ) -> Iterator[Progress[Review]]:
        problem, others = self.problem, np.array(self.left_off[: _MOST_COMPARED - len(kept)], int)
        views = Associations.of(problem, np.append(kept, others)).views(cancel_token)
        alike = np.maximum(views, views.T)[: len(kept), len(kept) :]
        yield Progress(review := replace(review, covers=_covers(kept, others, alike)), 2, 4)
        if len(kept) > MOST_WEIGHED:
            return
        related = [_most_alike(others, own) for own in alike]
        needed = np.array([*kept, *others[:MOST_WEIGHED], *chain(*related)], int)
        folds, score = review.scores.folds, review.scores.mean[0]
        models = list(parallel_map(lambda f: FoldModel(problem, f, cancel_token, needed), folds))
        for done, (column, stand_ins) in enumerate(zip(kept.tolist(), related, strict=True), 1):
            rest = kept[kept != column]
            lists = [rest, *(np.append(rest, other) for other in stand_ins)]
            lost, *swapped = score - _mean_scores(models, lists)
            able = tuple(compress(stand_ins, np.less_equal(swapped, max(lost / 2, _NEGLIGIBLE))))
            review = replace(
                review,
                lost={**review.lost, column: lost},
                stand_ins={**review.stand_ins, column: able},
            )
            yield Progress(review, 2 + done / len(kept), 4)
        if tried := others[:MOST_WEIGHED].tolist():
            added = _mean_scores(models, [np.append(kept, other) for other in tried]) - score
            yield Progress(replace(review, added=dict(zip(tried, added, strict=True))), 4, 4)

    @property
    def seconds(self) -> float:
        lists = 1 + (2 * len(self.columns) + min(len(self.left_off), MOST_WEIGHED)) / 2 * (
            self.weigh_each and len(self.columns) <= MOST_WEIGHED
        )
        of_all = self.against_all * estimate_score_seconds(self.problem)
        return FOLDS * (
            lists * estimate_score_seconds(self.problem, len(self.columns) or 1) + of_all
        )

    def conclusion(self, result: Review) -> str:
        return result.scores.against_all(0, len(self.columns), self.problem.n_columns)

    def table(self, result: Review) -> pd.DataFrame:
        names = self.problem.names
        rows = [
            (names[column], lost, [names[other] for other in result.stand_ins[column]])
            for column, lost in result.lost.items()
        ]
        return pd.DataFrame(rows, columns=["feature", "lost_without", "stand_ins"])


def _covers(kept: Ints, others: Ints, alike: Floats) -> dict[int, Cover | None]:
    return {
        column: Cover(int(kept[own.argmax()]), float(own.max())) if own.max() >= _RELATED else None
        for column, own in zip(others.tolist(), alike.T, strict=True)
    }


def _most_alike(others: Ints, association: Floats) -> list[int]:
    best = np.argsort(-association, kind="stable")[:_TRIED_STAND_INS]
    return [int(others[at]) for at in best if association[at] >= _RELATED]


def _mean_scores(models: Sequence[FoldModel], lists: Sequence[Ints]) -> Floats:
    tasks = [(model, columns) for columns in lists for model in models]
    scores = list(parallel_map(lambda task: task[0].score(task[1]), tasks))
    return np.asarray(np.reshape(scores, (len(lists), -1)).mean(axis=1))
