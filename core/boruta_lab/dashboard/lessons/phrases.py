"""Counts in words that stay grammatical for none, one and all."""

from boruta_lab.arrays import Ints, Mask
from boruta_lab.selection.picks import score_picks


def share_of(count: int, total: int, noun: str) -> str:
    """Such as "all 4 useful columns", "1 of the 4 …" or "none of the 4 …"."""
    if total == 1:
        return f"the {noun}" if count else f"no {noun}"
    if count == total:
        return f"both {noun}s" if total == 2 else f"all {total:,} {noun}s"
    none = "neither" if total == 2 else "none"
    return f"{count or none} of the {total:,} {noun}s"


def picks_in_words(picked: Mask, truth: Mask) -> str:
    if not picked.any():
        return "no column at all"
    picks = score_picks(picked, truth)
    useful = share_of(picks.found, picks.useful, "useful column")
    return f"{useful} and {share_of(picks.false, int((~truth).sum()), 'noise column')}"


def span(counts: Ints) -> str:
    least, most = counts.min(), counts.max()
    return f"{least}" if least == most else f"{least} to {most}"
