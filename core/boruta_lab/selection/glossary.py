"""The words of Boruta, and one plain sentence for each method and preset."""

from collections.abc import Mapping

TERMS: Mapping[str, str] = {
    "importance": "How much a column helped a forest to predict the target.",
    "shadow": "A column's own values, shuffled: it looks the same but cannot know the target.",
    "round": "One forest, grown on the columns and fresh shadows together.",
    "bar": "The importance to beat in a round: the perc-th percentile of the shadows'.",
    "hit": "A round in which a column's importance is above the bar.",
    "confirmed": "The column beat the bar too often for a fair coin.",
    "tentative": "Not decided: its hits are too close to a fair coin's, or it may be luck.",
    "rejected": "Not shown to beat luck here, which does not prove the column irrelevant.",
    "may be luck": "It passed the test, but shadows do as well too often, so it stays tentative.",
    "luck guard": "An estimate, from the shadows, of how many confirmed columns are only lucky.",
    "centred": "Measured from the column's own shadows, which takes away any head start.",
    "surprise": "How rarely luck does as well, alone or in the forest: 2 is 1 time in 100, and 3 "
    "is 1 in 1,000. The score alone is the same in every round.",
    "two-step": "BorutaPy's correction: it allows for many columns, and for testing every round.",
    "cross-validation": "Split the rows into folds; test on each with a model trained on the rest.",
}


METHOD_HELP: Mapping[str, str] = {
    "guarded": "Unlike the textbook, it keeps all shadows in play and holds back lucky columns.",
    "borutapy": "BorutaPy's rule: rejected columns leave. Unlike Guarded, it can confirm noise.",
    "r": "The R package's rule: rejected columns leave. Unlike Guarded, it can confirm noise.",
}

PRESET_HELP: Mapping[str, str] = {
    "R’s defaults": "The R package's rule, with its 500 trees and no depth limit.",
    "Many columns": "Depth 10, perc 90 and 500 trees.",
}

# One line for each of the sidebar's main controls. The setting's own help says more.
GISTS: Mapping[str, str] = {
    "perc": "At 100 a hit must beat the shadow max.",
    "alpha": "Smaller leaves more columns tentative.",
    "fdr": "The share of confirmed that may be luck.",
    "max_depth": "The questions a tree may ask in a row.",
    "sample_frac": "Fewer rows are faster, and find less.",
}
