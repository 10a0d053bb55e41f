"""The other methods that a visitor has chosen, and the controls for them."""

from dataclasses import replace
from typing import Any

import streamlit as st

from boruta_lab.data.problem import Problem
from boruta_lab.studies.baselines.comparison import BASELINES, baseline_title
from boruta_lab.studies.baselines.information import has_information_value
from boruta_lab.studies.baselines.noise_column import NOISES
from boruta_lab.studies.baselines.study import QUICK_METHODS, BaselineStudy
from boruta_lab.studies.baselines.trial import BaselineOptions
from pages.parts.shared.bound import bound
from pages.parts.shared.study_options import option, set_option

_FOLDS = {0: "None", 3: "3 folds", 5: "5 folds"}
_MOST_SEEDS = 50
_WIDTH = 140
_METHODS_HELP = """
- **Guarded**, **BorutaPy rule** and **R rule** are our three methods, with the sidebar's settings.
  Each uses its own importance (R: permutation) until you choose one.
- **BorutaPy package** is the real `boruta.BorutaPy` over a scikit-learn forest. It is slow.
- **Plain test** is one rank or χ² test per column, with Benjamini–Hochberg at 5%. It takes the
  rows as independent and unweighted.
- **Top K** keeps the K most important columns. **Top K by CV** chooses K by cross-validation.
- **Above noise** adds one random column and keeps the columns that beat it.
- **Information value** (two classes) and **mutual information** judge each column alone.
"""


def chosen_methods() -> tuple[str, ...]:
    return tuple(key for key in BASELINES if key in option(BaselineStudy, "methods", QUICK_METHODS))


def chosen_options() -> BaselineOptions:
    options: BaselineOptions = option(BaselineStudy, "options", BaselineOptions())
    return options


def method_controls(problem: Problem) -> None:
    def store(keys: list[str]) -> None:
        set_option(BaselineStudy, "methods", keys)

    methods, options = list(option(BaselineStudy, "methods", QUICK_METHODS)), chosen_options()
    by_value = has_information_value(problem)
    st.pills(
        "Methods",
        list(BASELINES),
        selection_mode="multi",
        default=methods,
        format_func=lambda key: baseline_title(key, problem),
        help=_METHODS_HELP,
        **bound(f"compare_methods_{by_value}", methods, store),
    )
    with st.container(horizontal=True):
        if "top_k" in methods or ("information" in methods and not by_value):
            tip = "How many columns Top K keeps" + (
                "." if by_value else ", and mutual information."
            )
            st.number_input("K", 1, None, options.k, **_option("k", tip))
        if "top_k" in methods:
            tip = "Top K ranks by the mean importance over this many seeds."
            st.number_input("Seeds", 1, _MOST_SEEDS, options.seeds, **_option("seeds", tip))
        if "noise" in methods:
            tip = "The distribution of the random column that others must beat."
            position = list(NOISES).index(options.noise)
            st.selectbox("Noise column", list(NOISES), position, **_option("noise", tip))
        if "information" in methods and by_value:
            tip = "The least information value to pick. By custom 0.02 is weak and 0.3 strong."
            binding = _option("least_information_value", tip)
            st.number_input(
                "IV cut-off", 0.0, None, options.least_information_value, 0.01, **binding
            )
        tip = "Each method picks again in each fold, and is scored on rows that it never saw."
        st.selectbox(
            "Held-out score",
            list(_FOLDS),
            list(_FOLDS).index(options.folds),
            format_func=_FOLDS.__getitem__,
            **_option("folds", tip),
        )


def _option(name: str, tip: str) -> dict[str, Any]:
    def store(value: Any) -> None:
        set_option(BaselineStudy, "options", replace(chosen_options(), **{name: value}))

    binding = bound(f"compare_{name}", getattr(chosen_options(), name), store)
    return binding | {"help": tip, "width": _WIDTH}
