"""These fail if Numba changes what it does not document."""

import runpy

import numpy as np
import pytest
from numba.core.errors import NumbaError

from boruta_lab.runtime.numba_internals import when_compiling

KERNELS = """
import numpy as np
from numba import types

from boruta_lab.forest.vectors import operation
from boruta_lab.runtime.numba_internals import kernel, step


@operation(types.none, types.int64[::1], types.int64)
def store(builder, array, value):
    builder.store(value, array)


@step
def add_one(values):
    store(values, values[0] + 1)


@step
def allocate(values):
    values[0] = np.ones(3).sum()


@kernel
def count(values):
    add_one(values)


@kernel
def leak(values):
    allocate(values)
"""


@pytest.fixture
def kernels(tmp_path, monkeypatch):
    (tmp_path / "own_kernels.py").write_text(KERNELS)
    monkeypatch.syspath_prepend(tmp_path)
    return runpy.run_path(str(tmp_path / "own_kernels.py"), run_name=__name__)


def test_a_kernel_reports_its_compiling_and_is_cached_under_its_sources(kernels, tmp_path):
    values, told = np.zeros(1, np.int64), []
    with when_compiling(lambda: told.append(1)):
        kernels["count"](values)
    assert (values[0], told) == (1, [1])
    (index,) = tmp_path.rglob("*.nbi")
    assert kernels["count"].py_func.__qualname__ in index.name
    assert "count_" in index.name


def test_a_step_cannot_allocate(kernels):
    with pytest.raises(NumbaError, match="ones"):
        kernels["leak"](np.zeros(1, np.int64))
