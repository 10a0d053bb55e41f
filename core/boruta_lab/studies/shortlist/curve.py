"""The held-out score against the number of columns. Each fold selects and shortens for itself."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from numbers import Integral

import numpy as np
import pandas as pd

from boruta_lab.arrays import Floats, Ints, Mask
from boruta_lab.data.problem import Problem
from boruta_lab.errors import InputError
from boruta_lab.progress import CancelToken, Progress
from boruta_lab.sampling.folds import FOLDS, describe_folds, make_folds
from boruta_lab.selection.cost import estimate_seconds
from boruta_lab.selection.evidence import Evidence
from boruta_lab.selection.rules import judge
from boruta_lab.selection.settings import Settings
from boruta_lab.setting import is_auto
from boruta_lab.studies.fold_scores import ALL_COLUMNS, FOLD_LIMITS, FoldScores
from boruta_lab.studies.kept_rounds import name_rows
from boruta_lab.studies.scoring import describe_scoring, metric_for
from boruta_lab.studies.scoring_model import estimate_score_seconds
from boruta_lab.studies.shortlist.search import Lists, kept_lists, search_lists, search_seconds
from boruta_lab.studies.study import StudyOfRun, check_count, run_study

NOTHING_TO_SHORTEN = "No column is confirmed under these settings, so there is no list to shorten."
_EVERY_SIZE_UP_TO = 20
_LARGER_SIZES = 5
_AFFORDABLE_LOSS = 0.02  # of the best score's lead over chance


@dataclass(frozen=True, eq=False)
class Curve:
    """The choices of `scores` are the sizes, then all columns. The last size is all confirmed."""

    lists: Lists  # on all rows
    sizes: tuple[int, ...]
    scores: FoldScores
    confirmed: tuple[Mask, ...] = ()  # per finished fold

    @property
    def is_complete(self) -> bool:
        return len(self.scores) == len(self.scores.folds)

    @property
    def proposed(self) -> int:
        """The smallest size that loses next to nothing, or no more than the folds' own doubt."""
        if not len(self.scores):
            return self.sizes[-1]
        scores = self.scores.scores[
            :, : np.searchsorted(self.sizes, self.lists.n_distinct, "right")
        ]
        best = scores.mean(axis=0).argmax()
        losses = scores[:, [best]] - scores
        doubt = losses.std(axis=0) / np.sqrt(len(scores))
        lead = max(0, scores[:, best].mean() - self.scores.metric.chance)
        return self.sizes[
            np.argmax(losses.mean(axis=0) <= np.maximum(_AFFORDABLE_LOSS * lead, doubt))
        ]

    @property
    def stability(self) -> Floats:
        """Per column: the share of the finished folds that confirm it."""
        return np.asarray(np.mean(self.confirmed, axis=0))

    def choice_for(self, size: int | None) -> int | None:
        """Its place among the scores, if it is on the curve. None is every confirmed column."""
        size = min(size or self.sizes[-1], self.sizes[-1])
        return self.sizes.index(size) if size in self.sizes else None


def checked_size(max_features: object) -> int | None:
    """None for "auto", and for no limit."""
    if max_features is None or is_auto(max_features):
        return None
    if (
        isinstance(max_features, bool)
        or not isinstance(max_features, Integral)
        or int(max_features) < 1
    ):
        raise InputError(f'max_features must be 1 or more, or "auto", not {max_features!r}.')
    return int(max_features)


def shortened_columns(
    problem: Problem,
    settings: Settings,
    evidence: Evidence,
    max_features: object,
    n_jobs: int | None,
) -> Ints:
    """The shortlist of a finished run. Only "auto" needs the curve."""
    confirmed = np.flatnonzero(judge(evidence, settings.rule).confirmed)
    if (size := checked_size(max_features)) or not len(confirmed):
        return search_lists(problem, confirmed, CancelToken(), size or 0, n_jobs).of_size(size or 0)
    curve: Curve = run_study(ShortlistStudy(problem, settings, earlier=evidence)).result
    return curve.lists.of_size(curve.proposed)


def sizes_for(n_confirmed: int, wanted: int | None = None) -> tuple[int, ...]:
    every = np.arange(1, min(n_confirmed, _EVERY_SIZE_UP_TO) + 1)
    larger = np.geomspace(every[-1], n_confirmed, _LARGER_SIZES + 1).round().astype(int)
    return tuple(np.unique([*every, *larger, min(wanted or 1, n_confirmed)]).tolist())


@dataclass(frozen=True)
class ShortlistStudy(StudyOfRun[Curve]):
    name, action = "shortlist", "Find the shortlist"
    question = "How few columns will do?"

    n_folds: int = FOLDS
    max_features: int | None = None  # a size that the curve must have; by default it proposes one

    def __post_init__(self) -> None:
        check_count("n_folds", self.n_folds, FOLD_LIMITS)
        object.__setattr__(self, "max_features", checked_size(self.max_features))

    def steps(self, cancel_token: CancelToken) -> Iterator[Progress[Curve | None]]:
        problem = self.problem
        evidence = yield from self.selection(cancel_token)
        confirmed = np.flatnonzero(judge(evidence, self.settings.rule).confirmed)
        if not len(confirmed):
            raise InputError(NOTHING_TO_SHORTEN)
        folds = make_folds(problem, self.n_folds, self.settings.forest.random_state)
        sizes, total = sizes_for(len(confirmed), self.max_features), len(folds) + 0.5
        scores = FoldScores(metric_for(problem), (*map(str, sizes), ALL_COLUMNS), folds)
        curve = Curve(kept_lists(self.kept, problem, confirmed, cancel_token), sizes, scores)
        for done, fold in enumerate(folds):
            train, so_far = problem.take(fold.train), Progress(curve, done + 0.5, total)
            verdicts = yield from self.kept.select(
                train, self.settings, cancel_token, so_far, 0.3, name_rows(fold.train)
            )
            lists = kept_lists(self.kept, train, np.flatnonzero(verdicts.confirmed), cancel_token)
            picks: list[Ints] = [*map(lists.of_size, sizes[:-1]), lists.order]
            scores = scores.plus_fold(problem, [*picks, np.arange(problem.n_columns)], cancel_token)
            curve = replace(curve, scores=scores, confirmed=(*curve.confirmed, verdicts.confirmed))
            yield Progress(curve, done + 1.5, total)

    @property
    def seconds(self) -> float:
        problem = self.problem
        scoring = estimate_score_seconds(problem) + 10 * estimate_score_seconds(problem, 10)
        in_a_fold = estimate_seconds(problem, self.settings) + scoring
        return (
            self.run_seconds
            + self.n_folds * in_a_fold
            + (self.n_folds + 1) * search_seconds(problem)
        )

    def size_of(self, result: Curve) -> int:
        return min(self.max_features or result.proposed, result.sizes[-1])

    def conclusion(self, result: Curve) -> str:
        size = self.size_of(result)
        return result.scores.against_all(result.sizes.index(size), size, self.problem.n_columns)

    def table(self, result: Curve) -> pd.DataFrame:
        """One row per size. `spread` is the standard deviation over folds."""
        scores, names = result.scores, self.problem.names
        table = {"size": result.sizes, "score": scores.mean[:-1], "spread": scores.spread[:-1]}
        table |= {"error": scores.mean_error[:-1]} if scores.metric.error else {}
        columns = [[names[at] for at in result.lists.of_size(size)] for size in result.sizes]
        return pd.DataFrame(table | {"columns": columns})

    def notes(self, result: Curve) -> tuple[str, ...]:
        return (
            f"{len(result.scores)} of {len(result.scores.folds)} folds. Each selects and shortens "
            f"on its own training rows. {describe_folds(self.problem)}",
            describe_scoring(self.problem),
        )
