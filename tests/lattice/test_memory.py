import weakref
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import numpy as np
import pytest

from lattice import Partition
from lattice.memory import Memory

MEGABYTE = 2**20


@pytest.fixture
def memory():
    return Memory(int(3.5 * MEGABYTE))


def megabyte(_):
    return np.zeros(MEGABYTE, dtype=np.int8)


def test_what_was_used_longest_ago_is_let_go(memory):
    make = memory(megabyte)
    kept = {name: weakref.ref(make(name)) for name in "abcad"}
    assert [name for name, array in kept.items() if array() is not None] == ["a", "c", "d"]


def test_an_argument_counts_for_the_arrays_that_it_holds(memory):
    size = memory(lambda partition: len(partition.labels))
    for _ in range(9):
        size(Partition(None, megabyte(None)))
    assert 3 * MEGABYTE < memory.bytes <= memory.most_bytes


def test_an_array_that_many_entries_share_counts_once(memory):
    shared = megabyte(None)
    part = memory(lambda start: shared[start:])
    views = [part(start) for start in range(9)]
    assert part(0) is views[0]
    memory.forget()
    assert memory.bytes == 0


def test_threads_that_ask_together_share_one_result(memory):
    slow, together = memory(lambda: np.sort(np.arange(300_000)[::-1] ** 2 % 9973)), Barrier(4)
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: (together.wait(), slow())[1], range(4)))
    assert all(result is results[0] for result in results)
