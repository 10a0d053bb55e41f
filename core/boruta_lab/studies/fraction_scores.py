"""How well the columns that each sample fraction confirms predict rows that it never saw."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from boruta_lab.data.problem import Problem
from boruta_lab.progress import CancelToken, Progress
from boruta_lab.sampling.folds import describe_folds, make_folds
from boruta_lab.selection.cost import estimate_seconds
from boruta_lab.selection.settings import Settings
from boruta_lab.studies.fold_scores import ALL_COLUMNS, FoldScores, FoldStudy
from boruta_lab.studies.fractions import FRACTIONS
from boruta_lab.studies.kept_rounds import KeptRounds, name_rows
from boruta_lab.studies.scoring import describe_scoring, metric_for
from boruta_lab.studies.scoring_model import estimate_score_seconds

TRUE_COLUMNS = "true columns"
HOLD_OUTS = 3


def fraction_score_steps(
    problem: Problem,
    settings: Settings,
    fractions: Sequence[float],
    cancel_token: CancelToken | None = None,
    kept: KeptRounds | None = None,
) -> Iterator[Progress[FoldScores]]:
    """The choices are the fractions, then all columns, then the true ones where they are known.

    A fraction is one of the training rows. Every model learns from all training rows, so that
    the scores differ by the choice of columns alone.
    """
    kept = kept or KeptRounds()
    folds = make_folds(problem, seed=settings.forest.random_state)[::-1][:HOLD_OUTS]
    yardsticks = {ALL_COLUMNS: np.ones(problem.n_columns, bool)}
    if problem.truth is not None:
        yardsticks[TRUE_COLUMNS] = problem.truth
    choices = (*(repr(float(fraction)) for fraction in fractions), *yardsticks)
    result = FoldScores(metric_for(problem), choices, folds)
    done, total = 0.0, len(folds) * (sum(fractions) + 1)
    for fold in folds:
        training, picks = problem.take(fold.train), []
        for fraction in fractions:
            run, so_far = settings.changed(sample_frac=fraction), Progress(result, done, total)
            verdicts = yield from kept.select(
                training, run, cancel_token, so_far, fraction, name_rows(fold.train)
            )
            picks.append(verdicts.confirmed)
            done += fraction
        result = result.plus_fold(problem, [*picks, *yardsticks.values()], cancel_token)
        done += 1
        yield Progress(result, done, total)


@dataclass(frozen=True)
class FractionScores(FoldStudy):
    name, action, varies = "fraction_scores", "Score the fractions", ("sample_frac",)
    question = "How does the score grow with the rows?"

    fractions: tuple[float, ...] = FRACTIONS

    def steps(self, cancel_token: CancelToken) -> Iterator[Progress[FoldScores]]:
        return fraction_score_steps(
            self.problem, self.settings, self.fractions, cancel_token, self.kept
        )

    @property
    def cache_key(self) -> Hashable:
        return self.problem, self.settings.changed(sample_frac=1.0), self.fractions

    @property
    def seconds(self) -> float:
        whole = estimate_seconds(self.problem, self.settings.changed(sample_frac=1.0))
        scoring = (1 + len(self.fractions) / 4) * estimate_score_seconds(self.problem)
        return HOLD_OUTS * (sum(self.fractions) * whole + scoring)

    def finding(self, result: FoldScores) -> str:
        scores = result.mean
        least, most = np.argmin(self.fractions), np.argmax(self.fractions)
        return (
            f"The columns confirmed on {self.fractions[least]:g} of the rows score "
            f"{result.metric.name} {scores[least]:z.3f}, those on {self.fractions[most]:g} score "
            f"{scores[most]:z.3f}, and all columns {scores[len(self.fractions)]:z.3f}."
        )

    def notes(self, result: FoldScores) -> tuple[str, ...]:
        folds = f"Mean and standard deviation over {len(result)} of {len(result.folds)} folds."
        return f"{folds} {describe_folds(self.problem)}", describe_scoring(self.problem)
