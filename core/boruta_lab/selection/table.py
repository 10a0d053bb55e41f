"""Verdicts as a table, with a plain reason for each column."""

import pandas as pd

from boruta_lab.data.directions import Directions
from boruta_lab.selection.binomial import at_most
from boruta_lab.selection.verdicts import ALONE, CONFIRMED, IN_FOREST, REJECTED, SPELLING, Verdicts

# After few rounds all are tentative, and each takes a pass over the rows.
_TENTATIVE_DIRECTIONS = 50
_WHERE = {
    ALONE: "alone",
    IN_FOREST: "in the forest",
    ALONE + IN_FOREST: "both alone and in the forest",
}


def verdict_table(verdicts: Verdicts, directions: Directions | None = None) -> pd.DataFrame:
    """One row per column, in the table's order. `p_value` is P(X ≥ hits), uncorrected."""
    columns = range(len(verdicts.names))
    told = set(verdicts.best_first[: verdicts.counts["confirmed"] + _TENTATIVE_DIRECTIONS].tolist())
    played = zip(verdicts.hits.tolist(), verdicts.rounds_played.tolist(), strict=True)
    return pd.DataFrame(
        {
            "feature": verdicts.names,
            "verdict": [SPELLING[code] for code in verdicts.code.tolist()],
            "hits": verdicts.hits,
            "rounds": verdicts.rounds_played,
            "importance": verdicts.importance,
            "rank": verdicts.ranking,
            "p_value": [at_most(rounds)[rounds - hits] for hits, rounds in played],
            "q_value": verdicts.q_value,
            "reason": [reason(verdicts, column) for column in columns],
            "direction": [
                direction(verdicts, at, directions) if at in told else "" for at in columns
            ],
        }
    )


def direction(verdicts: Verdicts, column: int, directions: Directions | None) -> str:
    """Empty for a rejected column, whose slope is luck as far as is known."""
    if directions is None or verdicts.code[column] == REJECTED:
        return ""
    return directions.of(column).sentence


def reason(verdicts: Verdicts, column: int) -> str:
    code, decided_in = verdicts.code[column], verdicts.decided_in[column]
    rounds = decided_in or verdicts.rounds_played[column]
    hits = verdicts.hit[:decided_in, column].sum() if decided_in else verdicts.hits[column]
    opening = f"Beat the shadows in {hits} of {'the first ' if decided_in else ''}{rounds} rounds"
    if verdicts.rough_fixed[column]:
        side = "above" if code == CONFIRMED else "not above"
        return f"{opening}; settled by the rough fix, as its median is {side} the median bar."
    if verdicts.held_back[column]:
        shadows_per_column = verdicts.shadow.shape[1] / len(verdicts.names)
        if (verdicts.n_rounds + 1) * shadows_per_column * (verdicts.rule.fdr or 1.0) < 1:
            return f"{opening}, but may be luck: the guard needs more rounds to tell."
        share = verdicts.q_value[column]
        left = " The rough fix does not overrule the guard." * verdicts.rule.rough_fix
        return (
            f"{opening}, but may be luck: about {share:.1%} of such columns would be noise.{left}"
        )
    if code == CONFIRMED:
        if verdicts.stood_out is None:
            return f"{opening}: too often for a fair coin."
        return f"{opening}, and stood out {_WHERE[verdicts.stood_out[column]]}."
    if code == REJECTED:
        return f"{opening}: not shown to beat luck here."
    if verdicts.rule.rough_fix:
        return f"{opening}; the rough fix leaves it, as its median is above the median bar."
    return f"{opening}: too close to a fair coin to decide."
