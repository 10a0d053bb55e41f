"""Compile the kernels, or load them from Numba's cache, before anybody waits for them."""

import threading

import numpy as np
import pandas as pd

from boruta_lab.data.problem import Problem
from boruta_lab.data.target_kinds import Amount, Classes
from boruta_lab.selection.rounds import select
from boruta_lab.selection.settings import make_settings

COMPILING = "Preparing the forest's machine code. The first start ever takes about 20 s."

_ready, _all_ready = threading.Event(), threading.Event()


def kernels_ready() -> bool:
    """Whether a run with default settings on numbers would start without compiling."""
    return _ready.is_set()


def all_kernels_ready() -> bool:
    """Whether a run on any table would."""
    return _all_ready.is_set()


def warm_up() -> None:
    rows = np.arange(400)
    features = pd.DataFrame({"a": rows, "b": rows % 7})
    select(
        Problem(features, rows % 2, Classes(("0", "1"))),
        make_settings(max_iter=1),
        n_jobs=1,
    )
    _ready.set()
    features["c"] = pd.Categorical(rows % 3)
    for method in ("guarded", "r"):
        select(
            Problem(features, rows * 1.0, Amount()),
            make_settings(method=method, max_iter=1),
            n_jobs=1,
        )
    _all_ready.set()
