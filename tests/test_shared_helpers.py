"""What threads share must not let one visitor affect another."""

import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest

from boruta_lab.caching import cached_property
from boruta_lab.quiet import silenced


def test_two_instances_compute_a_cached_property_at_once():
    both_inside = threading.Barrier(2, timeout=30)

    class Table:
        @cached_property
        def problem(self):
            both_inside.wait()
            return object()

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda table: table.problem, [Table(), Table()])
        assert first is not second
        shared = Table()
        first, second = pool.map(lambda table: table.problem, [shared, shared])
        assert first is second is shared.problem


def test_silence_holds_in_its_own_thread_and_ends():
    inside, done = threading.Event(), threading.Event()

    def parse():
        with silenced():
            warnings.warn("unheard", stacklevel=1)
            inside.set()
            done.wait(30)

    with pytest.warns(Warning) as heard, ThreadPoolExecutor(1) as pool:
        parsing = pool.submit(parse)
        inside.wait(30)
        warnings.warn("meanwhile", stacklevel=1)
        with silenced(FutureWarning):
            warnings.warn("of another kind", stacklevel=1)
            done.set()
            parsing.result()
        warnings.warn("afterwards", FutureWarning, stacklevel=1)
    assert [str(each.message) for each in heard] == ["meanwhile", "of another kind", "afterwards"]
