"""A reusable child process with limits on time and memory, for work on people's files.

The child imports this module, so it must stay free of Django.
"""

import multiprocessing
import sys
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from pebble import ProcessExpired, ProcessPool

Args = ParamSpec("Args")
Result = TypeVar("Result")


class OverLimitError(Exception):
    """The work was stopped. The message finishes a sentence that begins "it"."""


class Sandbox:
    """Runs one call at a time. The child starts on first use, and again if it has to be ended."""

    def __init__(self, seconds: float, megabytes: int) -> None:
        self._seconds = seconds
        self._megabytes = megabytes
        self._pool = ProcessPool(
            max_workers=1,
            initializer=_limit_memory,
            initargs=[megabytes],
            context=multiprocessing.get_context("spawn"),  # forking a threaded server is unsafe
        )

    def run(self, work: Callable[Args, Result], *args: Args.args, **kwargs: Args.kwargs) -> Result:
        future = self._pool.schedule(work, list(args), kwargs, timeout=self._seconds)
        try:
            return future.result()
        except TimeoutError:
            raise OverLimitError(f"took more than {self._seconds:g} seconds") from None
        except MemoryError:
            raise OverLimitError(f"needs more than {self._megabytes} MB of memory") from None
        except ProcessExpired:
            raise OverLimitError("crashed the program that was working on it") from None


def _limit_memory(megabytes: int) -> None:
    if sys.platform == "linux":  # other systems do not enforce it
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))
