"""One memory for everything that is slow to work out and large to keep.

It is bounded by the arrays that its keys and values hold on to, each counted once, so a server that
meets many collections stays the same size.
"""

from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import Any, NamedTuple, ParamSpec, TypeVar, cast

import numpy as np

MOST_BYTES = 160 * 2**20
OVERHEAD = 2000  # a guess at the bytes of an entry's small objects
LONG = 100  # a tuple longer than this holds plain records, such as a collection's pieces

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Entry(NamedTuple):
    value: object
    blocks: dict[int, int]  # the bytes of each thing that it holds, by the thing's id


class Memory:
    def __init__(self, most_bytes: int) -> None:
        self.most_bytes, self.bytes = most_bytes, 0
        self._entries: OrderedDict[Hashable, Entry] = OrderedDict()  # the last used comes last
        self._holders: Counter[int] = Counter()
        self._turns: dict[Hashable, Lock] = {}
        self._lock = Lock()

    def __call__(self, function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        """Remember a function's results. Threads that want the same one wait for the first."""

        @wraps(function)
        def recall(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
            key = function, args, tuple(kwargs.items())
            entry = self._find(key) or self._make(key, lambda: function(*args, **kwargs))
            return cast(Result, entry.value)

        return recall

    def forget(self) -> None:
        with self._lock:
            while self._entries:
                self._drop_oldest()

    def _find(self, key: Hashable) -> Entry | None:
        with self._lock:
            if entry := self._entries.get(key):
                self._entries.move_to_end(key)
            return entry

    def _make(self, key: Hashable, work: Callable[[], object]) -> Entry:
        with self._turns.setdefault(key, Lock()):
            try:
                return self._find(key) or self._keep(key, work())
            finally:
                self._turns.pop(key, None)

    def _keep(self, key: Hashable, value: object) -> Entry:
        entry = Entry(value, _blocks([key, value]) | {id(key): OVERHEAD})
        with self._lock:
            if self._entries.setdefault(key, entry) is entry:
                self.bytes += sum(n for at, n in entry.blocks.items() if at not in self._holders)
                self._holders.update(entry.blocks.keys())
            while self.bytes > self.most_bytes and len(self._entries) > 1:
                self._drop_oldest()
        return entry

    def _drop_oldest(self) -> None:
        for at, size in self._entries.popitem(last=False)[1].blocks.items():
            self._holders[at] -= 1
            if not self._holders[at]:
                del self._holders[at]
                self.bytes -= size


def _blocks(unseen: list[Any]) -> dict[int, int]:
    blocks, seen = {}, set()
    while unseen:
        if id(thing := unseen.pop()) in seen:
            continue
        seen.add(id(thing))
        if isinstance(thing, np.ndarray):
            whole = thing.base if isinstance(thing.base, np.ndarray) else thing
            blocks[id(whole)] = whole.nbytes
        elif isinstance(thing, tuple) and len(thing) > LONG:
            blocks[id(thing)] = len(thing) * OVERHEAD // 4
        elif isinstance(thing, tuple | list):
            unseen += thing
        elif isinstance(thing, dict):
            unseen += [*thing, *thing.values()]
        elif type(thing).__module__.startswith("lattice."):
            unseen += getattr(thing, "__dict__", {}).copy().values()
    return blocks


remembered: Memory = Memory(MOST_BYTES)
