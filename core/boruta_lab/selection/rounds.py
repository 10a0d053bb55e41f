"""The round loop: Problem and Settings in, Evidence out. Every interface goes through here."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain, pairwise

import numpy as np

from boruta_lab.arrays import Ints
from boruta_lab.data.problem import Problem
from boruta_lab.learners.alone import AloneScorer
from boruta_lab.learners.factory import Learner, make_alone_scorer, make_learner
from boruta_lab.learners.settings import rows_per_round
from boruta_lab.progress import CancelToken, Progress, finish
from boruta_lab.runtime.cluster import has_cluster, on_cluster
from boruta_lab.runtime.threads import parallel_map
from boruta_lab.sampling.shadows import Planner
from boruta_lab.selection.centring import column_kinds
from boruta_lab.selection.classic import Tally
from boruta_lab.selection.ending import as_far_as_wanted, has_settled, looks, rounds_wanted
from boruta_lab.selection.evidence import Evidence, Round
from boruta_lab.selection.prepare import prepare
from boruta_lab.selection.rules import judge
from boruta_lab.selection.settings import Settings
from boruta_lab.selection.verdicts import Verdicts


def play_rounds(
    problem: Problem,
    settings: Settings,
    cancel_token: CancelToken | None = None,
    *,
    earlier: Evidence | None = None,
    n_jobs: int | None = -1,
) -> Iterator[Progress[Evidence]]:
    """Yield the evidence before the first new round and after each.

    `earlier` is continued; it must come from this problem and the same `evidence_key`.
    """
    cancel_token = cancel_token or CancelToken()
    problem = prepare(problem, settings.forest)
    forest, earlier = settings.forest, earlier and as_far_as_wanted(earlier, settings)
    evidence = Evidence(problem.names, (), problem.n_rows, problem.notes, column_kinds(problem))
    if earlier:
        evidence = replace(evidence, rounds=earlier.rounds, settled_after=earlier.settled_after)
    n_rows = rows_per_round(forest, problem.n_rows)
    planner = Planner(problem, forest.random_state, forest.shadow_share, n_rows)

    with closing(make_learner(problem, forest, cancel_token, n_jobs)) as learner:
        alone = None
        if forest.score_alone:
            alone = make_alone_scorer(problem, learner, planner, cancel_token, n_jobs)
            evidence = replace(evidence, alone=alone.of_columns())
        play = _Player(planner, learner, alone, problem.n_columns, cancel_token)
        yield Progress(evidence, len(evidence), wanted := rounds_wanted(evidence, settings))
        to_play = range(len(evidence), wanted)
        if settings.rule.drops_columns:
            rounds = _steered(play, to_play, Tally(evidence, settings.rule))
        elif has_cluster():
            rounds = on_cluster(play, to_play, cancel_token)
        else:
            # No round is begun past a point at which the run may end.
            stops = [to_play.start, *(n for n in looks(evidence) if n in to_play), to_play.stop]
            jobs = n_jobs if learner.quick_rounds else 1
            rounds = chain.from_iterable(
                parallel_map(play, range(*ends), jobs, slow_tasks=planner.is_sliced)
                for ends in pairwise(stops)
            )
        for played in rounds:
            evidence = evidence.plus(played)
            if not (settings.rule.drops_columns or evidence.settled_after) and has_settled(
                evidence
            ):
                evidence = replace(evidence, settled_after=len(evidence))
            yield Progress(evidence, len(evidence), wanted := rounds_wanted(evidence, settings))
            if len(evidence) >= wanted:
                return


def select(
    problem: Problem,
    settings: Settings,
    cancel_token: CancelToken | None = None,
    n_jobs: int | None = -1,
) -> Verdicts:
    """A whole run, for callers that need only its end."""
    return judge(finish(play_rounds(problem, settings, cancel_token, n_jobs=n_jobs)), settings.rule)


@dataclass(frozen=True, eq=False)
class _Player:
    """All that it takes to play any round of a run, here or on another machine."""

    planner: Planner
    learner: Learner
    alone: AloneScorer | None
    n_columns: int
    cancel_token: CancelToken

    def __call__(self, round_number: int, in_play: Ints | None = None) -> Round:
        self.cancel_token.raise_if_cancelled()
        columns = np.arange(self.n_columns) if in_play is None else in_play
        plan = self.planner.plan(round_number, columns)
        scores = self.learner.score(plan)
        real = np.full(self.n_columns, np.nan, dtype=scores.dtype)
        real[columns] = scores[: len(columns)]
        alone = self.alone.of_shadows(plan) if self.alone else None
        return Round(real, scores[len(columns) :].copy(), plan.shadow_of, alone)


def _steered(play: _Player, to_play: range, tally: Tally) -> Iterator[Round]:
    for round_number in to_play:
        if tally.all_decided:
            return
        played = play(round_number, tally.in_play)
        tally.add(played)
        yield played
