"""Compile the kernels, or load them from Numba's cache, before anybody waits for them."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress

import numpy as np
import pandas as pd

from boruta_lab.data.problem import Problem
from boruta_lab.data.target_kinds import Amount, Classes
from boruta_lab.errors import InputError
from boruta_lab.forest.tree import grow_nothing, grow_trees
from boruta_lab.progress import CancelToken
from boruta_lab.runtime import workers
from boruta_lab.runtime.numba_internals import compile_elsewhere, when_compiling
from boruta_lab.runtime.threads import thread_count
from boruta_lab.selection.rounds import select
from boruta_lab.selection.settings import make_settings

COMPILING = "Preparing the forest's machine code. The first start ever takes about 10 s."

_ready, _all_ready = threading.Event(), threading.Event()


def kernels_ready() -> bool:
    """Whether a run with default settings on numbers would start without compiling."""
    return _ready.is_set()


def all_kernels_ready() -> bool:
    """Whether a run on any table would."""
    return _all_ready.is_set()


def compiling_on_two_cores(tell: Callable[[], None] = lambda: None) -> AbstractContextManager[None]:
    """Where the cache is empty, a worker compiles the trees while this process does the rest."""

    def in_a_worker() -> None:
        with suppress(InputError, RuntimeError, OSError):  # then this process compiles them too
            workers.call(CancelToken(interactive=True), grow_nothing)

    def start() -> None:
        tell()
        if thread_count() > 1 and not grow_trees.signatures:  # type: ignore[attr-defined]
            compile_elsewhere(grow_trees, in_a_worker)

    return when_compiling(start)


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
