"""The final list in words: its score, and each column's direction, worth and stand-ins."""

import math
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from boruta_lab.analysis.analysis import Analysis
from boruta_lab.analysis.final_list import Cut, unforced_list
from boruta_lab.data.names import counted
from boruta_lab.errors import InputError
from boruta_lab.selection.verdicts import SPELLING
from boruta_lab.studies.fold_scores import OPTIMISTIC, comparison_sentence
from boruta_lab.studies.shortlist.curve import Curve, ShortlistStudy, checked_size
from boruta_lab.studies.shortlist.review import ListReview, Review
from boruta_lab.studies.study import Study, run_study

_WORTH_ADDING = 0.005


def curve_of(analysis: Analysis) -> ShortlistStudy:
    problem, evidence = analysis.dataset.problem, analysis.result.evidence
    return ShortlistStudy(problem, analysis.settings, earlier=evidence)


def shortened(analysis: Analysis, max_features: object, n_jobs: int | None = -1) -> Analysis:
    """To a size, or for "auto" to the size that its curve proposes. None changes nothing."""
    if max_features is None or not analysis.verdicts.confirmed.any():
        return analysis
    if size := checked_size(max_features):
        cut = Cut(size, False).renewed(analysis.dataset.problem, analysis.verdicts, n_jobs)
        return replace(analysis, cut=cut)
    done = run_study(curve_of(analysis))
    cut = Cut(done.result.proposed).by(done.result.lists, analysis.verdicts.names)
    return replace(analysis, cut=cut, studies=(*analysis.studies, done))


def review_of(analysis: Analysis, against_all: bool) -> ListReview:
    """A column that was forced out is offered as no stand-in."""
    problem, kept, names = analysis.dataset.problem, analysis.final, analysis.verdicts.names
    left_off = [column for column in analysis.left_off if names[column] not in analysis.forced]
    return ListReview(problem, analysis.settings, tuple(kept), tuple(left_off), against_all)


@dataclass(frozen=True, eq=False)
class Decision:
    analysis: Analysis
    curve: Curve | None  # of these verdicts
    review: Review | None  # of this list
    studies: tuple[Study[Any], ...] = ()  # that these two come from, finished or not

    @property
    def listed(self) -> list[int]:
        """The columns worth a row. A tick moves none, so that the next is where it was."""
        verdicts = self.analysis.verdicts
        confirmed = verdicts.best_first[: verdicts.confirmed.sum()].tolist()
        forced = [verdicts.names.index(name) for name in self.analysis.forced]
        unforced = unforced_list(verdicts, self.analysis.cut)
        first = [*unforced, *(column for column in forced if not verdicts.confirmed[column])]
        return list(dict.fromkeys([*first, *confirmed]))

    @property
    def choice_on_curve(self) -> int | None:
        """Where the list's honest score is. A list made by hand has none."""
        if not self.curve or not len(self.curve.scores) or self.analysis.is_hand_made:
            return None
        return self.curve.choice_for(self.analysis.cut.size)

    @property
    def sentence(self) -> str:
        counts = len(self.analysis.final), len(self.analysis.verdicts.names)
        if self.curve and (choice := self.choice_on_curve) is not None:
            return self.curve.scores.against_all(choice, *counts)
        scored = [each.scores for each in (self.review, self.curve) if each and len(each.scores)]
        if not (self.review and counts[0] and len(scored[-1].choices) > 1):
            return f"The final list has {counts[0]:,} of {counted(counts[1], 'column')}."
        own, of_all = self.review.scores.summary(0), scored[-1].summary(-1)
        return f"{comparison_sentence(scored[0].metric, *counts, own, of_all)} {OPTIMISTIC}"

    def table(self, columns: list[int]) -> pd.DataFrame:
        """`others` names a kept column's stand-ins, or what covers one that is left off."""
        analysis, kept = self.analysis, set(self.analysis.final)
        names, lost = analysis.verdicts.names, self.review.lost if self.review else {}
        return pd.DataFrame(
            {
                "feature": [names[column] for column in columns],
                "kept": [column in kept for column in columns],
                "direction": [analysis.direction(column) for column in columns],
                "lost_without": [lost.get(column, float("nan")) for column in columns],
                "others": [self._others(column, column in kept) for column in columns],
                "note": [getattr(analysis.forced.get(names[c]), "note", "") for c in columns],
            }
        )

    def _others(self, column: int, is_kept: bool) -> str:
        verdicts, review = self.analysis.verdicts, self.review
        parts = [] if verdicts.confirmed[column] else [f"It is {SPELLING[verdicts.code[column]]}."]
        if review and is_kept and column in review.stand_ins:
            able = " or ".join(verdicts.names[other] for other in review.stand_ins[column])
            parts.append(f"{able} could stand in." if able else "No stand-in.")
        elif review and review.added.get(column, 0) >= _WORTH_ADDING:
            parts.append(f"Not covered: it would add {review.added[column]:.3f}.")
        elif review and column in review.covers:
            if cover := review.covers[column]:
                parts.append(
                    f"Covered by {verdicts.names[cover.column]} ({cover.association:.2f})."
                )
            else:
                little = ", but it adds little" * (column in review.added)
                parts.append(f"No kept column is like it{little}.")
        return " ".join(parts)


def decide(analysis: Analysis, most_seconds: float = math.inf) -> Decision:
    """From the analysis's finished studies. One that it lacks is run, the curve only if quick."""

    def result_of(wanted: Study[Any], most_seconds: float = math.inf) -> Any:
        for study, result in analysis.studies:
            if study.cache_key == wanted.cache_key:
                return result
        try:
            return run_study(wanted).result if wanted.seconds <= most_seconds else None
        except InputError:  # nothing is confirmed, or no rows can be held out
            return None

    curve = result_of(curve_of(analysis), most_seconds)
    return Decision(analysis, curve, result_of(review_of(analysis, against_all=curve is None)))
