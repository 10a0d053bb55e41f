"""Verdicts over a grid of perc and alpha."""

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, product

import numpy as np
import pandas as pd

from boruta_lab.arrays import Floats, Ints, Mask
from boruta_lab.data.names import counted
from boruta_lab.data.problem import Problem
from boruta_lab.progress import CancelToken, Progress
from boruta_lab.selection.cost import estimate_seconds
from boruta_lab.selection.evidence import Evidence
from boruta_lab.selection.rules import judge
from boruta_lab.selection.settings import Settings
from boruta_lab.selection.verdicts import CONFIRMED, SPELLING
from boruta_lab.studies.kept_rounds import KeptRounds
from boruta_lab.studies.study import StudyOfRun

FINE = (
    (50, 60, 70, 80, 85, 90, 92.5, 95, 97, 98, 99, 100),
    (0.001, 0.005, 0.01, 0.05, 0.1, 0.2, 0.4),
)
COARSE = (80, 90, 95, 100), (0.01, 0.05, 0.1)  # each cell is a run of its own
_SECONDS_PER_VALUE = 60e-9


@dataclass(frozen=True, eq=False)
class RuleMap:
    percs: tuple[float, ...]
    alphas: tuple[float, ...]
    code: Ints  # alphas × percs × columns
    done: Mask  # alphas × percs

    @property
    def confirmed(self) -> Floats:
        """Alphas × percs; NaN where the cell is not done."""
        return np.where(self.done, (self.code == CONFIRMED).sum(axis=2), np.nan)

    @property
    def most_changeable(self) -> int:
        """The column that is confirmed in nearest to half the cells, or else varies most."""
        codes = self.code[self.done]
        if not len(codes):
            return 0
        return int(np.lexsort((codes.var(axis=0), (codes == CONFIRMED).var(axis=0)))[-1])

    def verdicts_of(self, column: int) -> Floats:
        return np.where(self.done, self.code[:, :, column], np.nan)

    def cell_of(self, perc: float, alpha: float) -> tuple[int, int] | None:
        if perc not in self.percs or alpha not in self.alphas:
            return None
        return self.alphas.index(alpha), self.percs.index(perc)


def map_grid(settings: Settings, perc: float) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """The method's grid, with the values in force added."""
    percs, alphas = COARSE if settings.rule.drops_columns else FINE
    return tuple(sorted({*map(float, percs), perc})), tuple(sorted({*alphas, settings.rule.alpha}))


def map_steps(
    problem: Problem,
    settings: Settings,
    evidence: Evidence,
    perc: float,
    cancel_token: CancelToken | None = None,
    kept: KeptRounds | None = None,
) -> Iterator[Progress[RuleMap]]:
    """Under `guarded` every cell judges `evidence` again; under a classic method it is a rerun."""
    kept = kept or KeptRounds()
    percs, alphas = map_grid(settings, perc)
    done = np.zeros((len(alphas), len(percs)), dtype=bool)
    found = RuleMap(percs, alphas, np.zeros((*done.shape, problem.n_columns), np.int8), done)
    for step, cell in enumerate(product(range(len(alphas)), range(len(percs)))):
        rule = replace(settings.rule, alpha=alphas[cell[0]], perc=percs[cell[1]])
        if rule.drops_columns:
            so_far = Progress(found, step, done.size)
            verdicts = yield from kept.select(
                problem, replace(settings, rule=rule), cancel_token, so_far
            )
        else:
            verdicts = judge(evidence, rule)
        # The codes are shared: an earlier map's own `done` hides the cells filled since.
        found.code[cell] = verdicts.code
        found = replace(found, done=found.done.copy())
        found.done[cell] = True
        yield Progress(found, step + 1, done.size)


def flips(rule_map: RuleMap, column: int, perc: float, alpha: float) -> list[str]:
    """Where a column's verdict changes, along perc and along alpha from the values in force."""
    cell, codes = rule_map.cell_of(perc, alpha), rule_map.code[:, :, column]
    if cell is None or not rule_map.done.all():
        return []
    if codes.min() == codes.max():
        return [f"It is {SPELLING[int(codes[cell])]} at every perc and alpha on this map."]
    return [
        f"At alpha {alpha:g} it is {_stretches('perc', rule_map.percs, codes[cell[0]])}.",
        f"At perc {perc:g} it is {_stretches('alpha', rule_map.alphas, codes[:, cell[1]])}.",
    ]


def _stretches(name: str, values: tuple[float, ...], codes: Ints) -> str:
    parts = []
    for code, cells in groupby(zip(values, codes.tolist(), strict=True), lambda cell: cell[1]):
        inside = [value for value, _ in cells]
        span = f"{inside[0]:g}" + f"–{inside[-1]:g}" * (len(inside) > 1)
        parts.append(f"{SPELLING[code]} at {name} {span}")
    return ", ".join(parts)


@dataclass(frozen=True)
class RuleMapStudy(StudyOfRun[RuleMap]):
    name, action, varies = "rule_map", "Map perc and alpha", ("perc", "alpha")
    question = "What if perc and alpha were different?"

    perc: float = 100.0  # the one in force, where the settings leave it on auto

    @property
    def cache_key(self) -> Hashable:
        return self.problem, self.settings.changed(perc=100, alpha=0.05), self._grid

    def steps(self, cancel_token: CancelToken) -> Iterator[Progress[RuleMap | None]]:
        evidence = Evidence(self.problem.names)
        if not self.settings.rule.drops_columns:
            evidence = yield from self.selection(cancel_token)
        yield from map_steps(
            self.problem, self.settings, evidence, self._perc, cancel_token, self.kept
        )

    @property
    def seconds(self) -> float:
        cells = math.prod(map(len, self._grid))
        if self.settings.rule.drops_columns:
            return cells * estimate_seconds(self.problem, self.settings)
        values = self.settings.max_iter * self.problem.n_columns
        return self.run_seconds + cells * values * _SECONDS_PER_VALUE

    def conclusion(self, result: RuleMap) -> str:
        counts = result.confirmed[result.done]
        if counts.min() == counts.max():
            return f"Every perc and alpha on this map confirms {counted(int(counts[0]), 'column')}."
        return f"This map confirms from {counts.min():,.0f} to {counts.max():,.0f} columns."

    def table(self, result: RuleMap) -> pd.DataFrame:
        """Alphas × percs: the number of confirmed columns."""
        axes = pd.Index(result.alphas, name="alpha"), pd.Index(result.percs, name="perc")
        return pd.DataFrame(result.confirmed, *axes)

    @property
    def _perc(self) -> float:
        return self.perc if self.settings.rule.perc == "auto" else self.settings.rule.perc

    @property
    def _grid(self) -> tuple[tuple[float, ...], tuple[float, ...]]:
        return map_grid(self.settings, self._perc)
