"""What a rule concludes from Evidence, with every number that the charts need to show why."""

from dataclasses import dataclass

import numpy as np

from boruta_lab.arrays import Floats, Ints, Mask
from boruta_lab.caching import cached_property
from boruta_lab.selection.binomial import Regions
from boruta_lab.selection.settings import RuleSettings

CONFIRMED, TENTATIVE, REJECTED = 1, 0, -1
ALONE, IN_FOREST = 1, 2
RAW, CENTRED, SURPRISE = "importance", "importance (centred)", "surprise"
SPELLING = {CONFIRMED: "confirmed", TENTATIVE: "tentative", REJECTED: "rejected"}


@dataclass(frozen=True, eq=False)
class Verdicts:
    names: tuple[str, ...]
    rule: RuleSettings
    code: Ints  # per column: CONFIRMED, TENTATIVE or REJECTED
    real: Floats  # rounds × columns, as compared with the bar; NaN once a column has left
    shadow: Floats  # rounds × shadows, on the same scale, padded with NaN
    centred: bool  # whether the importances were centred; the raw ones are in the Evidence
    perc: float  # the value in force
    bar: Floats  # per round: that percentile of the shadows
    regions: Regions  # of the last round's test
    decided_in: Ints  # classic methods: the round of a column's final decision; otherwise 0
    q_value: Floats  # the luck guard's estimate; NaN under the classic methods
    held_back: Mask  # accepted by the test, but tentative because it may be luck
    rough_fixed: Mask  # left tentative by the test and decided by the rough fix
    stood_out: Ints | None = None  # ALONE, IN_FOREST or their sum, where columns had both scores

    @property
    def measure(self) -> str:
        """What `real`, `shadow` and `bar` are."""
        if self.stood_out is not None:
            return SURPRISE
        return CENTRED if self.centred else RAW

    @property
    def n_rounds(self) -> int:
        return len(self.bar)

    @property
    def confirmed(self) -> Mask:
        return np.equal(self.code, CONFIRMED)

    @property
    def tentative(self) -> Mask:
        return np.equal(self.code, TENTATIVE)

    @property
    def rejected(self) -> Mask:
        return np.equal(self.code, REJECTED)

    @property
    def counts(self) -> dict[str, int]:
        return {word: int((self.code == code).sum()) for code, word in SPELLING.items()}

    @cached_property
    def hit(self) -> Mask:
        """Rounds × columns."""
        return self.real > self.bar[:, None]

    @cached_property
    def hits(self) -> Ints:
        return np.asarray(self.hit.sum(axis=0))

    @cached_property
    def rounds_played(self) -> Ints:
        return np.asarray((~np.isnan(self.real)).sum(axis=0))

    @cached_property
    def importance(self) -> Floats:
        """Each column's mean over the rounds that it played."""
        return np.asarray(np.nansum(self.real, axis=0) / np.maximum(self.rounds_played, 1))

    @cached_property
    def best_first(self) -> Ints:
        """Column positions by verdict, then by importance."""
        return np.lexsort((-self.importance, -self.code))

    @cached_property
    def ranking(self) -> Ints:
        """1 for confirmed, 2 for tentative, then the rejected columns by importance."""
        ranking = np.where(self.confirmed, 1, 2)
        rejected = self.best_first[self.rejected[self.best_first]]
        ranking[rejected] = 3 + np.arange(len(rejected))
        return ranking
