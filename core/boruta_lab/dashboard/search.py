"""Searching a result's columns."""

import numpy as np

from boruta_lab.arrays import Ints
from boruta_lab.selection.verdicts import SPELLING, Verdicts


def matching_columns(verdicts: Verdicts, query: str = "", verdict: str | None = None) -> Ints:
    """Best first: those with this verdict whose name holds the query, in any case."""
    kept = np.ones(len(verdicts.names), dtype=bool)
    if wanted := query.strip().casefold():
        kept &= [wanted in name.casefold() for name in verdicts.names]
    if verdict is not None:
        kept &= verdicts.code == {word: code for code, word in SPELLING.items()}[verdict]
    return verdicts.best_first[kept[verdicts.best_first]]
