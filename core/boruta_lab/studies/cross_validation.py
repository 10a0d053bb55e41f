"""Does the selection help? It is redone inside each fold, and scored on the fold's other rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from boruta_lab.arrays import Ints, Mask
from boruta_lab.data.limits import MAX_COLUMNS
from boruta_lab.data.problem import Problem
from boruta_lab.progress import CancelToken, Progress
from boruta_lab.sampling.folds import FOLDS, describe_folds, make_folds
from boruta_lab.selection.settings import Settings
from boruta_lab.studies.fold_scores import (
    ALL_COLUMNS,
    FOLD_LIMITS,
    OPTIMISTIC,
    FoldScores,
    FoldStudy,
    comparison_sentence,
)
from boruta_lab.studies.kept_rounds import KeptRounds, name_rows
from boruta_lab.studies.scoring import describe_scoring, metric_for
from boruta_lab.studies.scoring_model import estimate_score_seconds
from boruta_lab.studies.shortlist.search import kept_lists, search_seconds
from boruta_lab.studies.study import check_count

CHOICES = (ALL_COLUMNS, "confirmed", "confirmed + tentative")
FINAL = "final list"
_NEGLIGIBLE = 0.005  # a difference of scores that is not worth a word, however steady


def cross_validation_steps(
    problem: Problem,
    settings: Settings,
    cancel_token: CancelToken | None = None,
    n_folds: int = FOLDS,
    final: Callable[[Problem, Ints], Ints] | None = None,
    kept: KeptRounds | None = None,
) -> Iterator[Progress[FoldScores]]:
    """`final` makes the final list from a fold's training rows and its confirmed columns."""
    kept = kept or KeptRounds()
    folds = make_folds(problem, n_folds, settings.forest.random_state)
    result = FoldScores(metric_for(problem), (*CHOICES, FINAL) if final else CHOICES, folds)
    for done, fold in enumerate(folds):
        train, so_far = problem.take(fold.train), Progress(result, done, len(folds))
        verdicts = yield from kept.select(
            train, settings, cancel_token, so_far, 0.8, name_rows(fold.train)
        )
        picks: list[Mask | Ints] = [
            np.arange(problem.n_columns),
            verdicts.confirmed,
            ~verdicts.rejected,
        ]
        picks += [final(train, np.flatnonzero(verdicts.confirmed))] if final else []
        result = result.plus_fold(problem, picks, cancel_token)
        yield Progress(result, done + 1, len(folds))


def conclusion(result: FoldScores) -> str:
    """The confirmed columns against all columns, once a fold is finished."""
    every, confirmed = result.mean_columns[:2]
    name = result.metric.name
    if confirmed == 0 and result.mean[1] != result.metric.chance:
        return (
            f"No fold confirmed a column. The covariates alone score {name} "
            f"{result.mean[1]:.3f}, and with all columns {result.mean[0]:.3f}."
        )
    if confirmed == 0:
        return (
            f"No fold confirmed a column, so the selection scores at chance "
            f"({name} {result.metric.chance:g}). All columns score {result.mean[0]:.3f}."
        )
    gain, margin = result.gain(1, over=0)
    if abs(gain) > max(margin, _NEGLIGIBLE):
        finding = f"score {'better' if gain > 0 else 'worse'} than all columns"
    elif abs(gain) <= _NEGLIGIBLE:
        finding = "score about the same as all columns"
    else:
        finding = "do not clearly differ from all columns"
    doubt = f" (95% margin {margin:.3f})" if np.isfinite(margin) else ""
    return (
        f"The confirmed columns ({round(confirmed, 1):,g} of {every:,.0f} on average) {finding}: "
        f"their {name} differs by {gain:+z.3f}{doubt}."
    )


@dataclass(frozen=True)
class CrossValidation(FoldStudy):
    name, action = "held_out", "Cross-validate"
    question = "Does the selection help?"

    n_folds: int = FOLDS
    max_features: int | None = None  # each fold shortens its own list to this size
    hand_made: tuple[int, ...] | None = None  # a final list that no fold can make again

    def __post_init__(self) -> None:
        check_count("n_folds", self.n_folds, FOLD_LIMITS)
        if self.max_features is not None:
            check_count("max_features", self.max_features, (1, MAX_COLUMNS))

    def steps(self, cancel_token: CancelToken) -> Iterator[Progress[FoldScores]]:
        def final(train: Problem, confirmed: Ints) -> Ints:
            if self.hand_made is not None:
                return np.array(self.hand_made, int)
            size = self.max_features or 0
            return kept_lists(self.kept, train, confirmed, cancel_token, size).of_size(size)

        is_shortened = self.max_features or self.hand_made is not None
        return cross_validation_steps(
            self.problem,
            self.settings,
            cancel_token,
            self.n_folds,
            final if is_shortened else None,
            self.kept,
        )

    @property
    def caption(self) -> str:
        size = self.max_features if self.hand_made is None else len(self.hand_made)
        return super().caption + f" · a final list of {size}" * (size is not None)

    @property
    def seconds(self) -> float:
        search = search_seconds(self.problem) * bool(self.max_features and not self.hand_made)
        return self.n_folds * (
            self.run_seconds + 1.5 * estimate_score_seconds(self.problem) + search
        )

    def finding(self, result: FoldScores) -> str:
        if FINAL not in result.choices:
            return conclusion(result)
        counts = round(result.mean_columns[-1]), self.problem.n_columns
        sentence = comparison_sentence(
            result.metric, *counts, result.summary(-1), result.summary(0)
        )
        return f"The final list: {sentence}" + f" {OPTIMISTIC}" * (self.hand_made is not None)

    def notes(self, result: FoldScores) -> tuple[str, ...]:
        folds = f"{len(result)} of {len(result.folds)} folds. {describe_folds(self.problem)}"
        if len(result.folds) < self.n_folds:
            folds += " The rows, or those with the rarer outcome, do not stretch to more folds."
        return folds, describe_scoring(self.problem)
