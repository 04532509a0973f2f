import os
import sys
import time

import pytest

from motet.runtime.sandbox import OverLimitError, Sandbox


@pytest.fixture(scope="module")
def sandbox():
    return Sandbox(seconds=3, megabytes=500)


def test_the_child_is_reused(sandbox):
    assert sandbox.run(os.getpid) == sandbox.run(os.getpid) != os.getpid()


@pytest.mark.parametrize(
    ("work", "argument", "cause"),
    [
        (time.sleep, 60, "more than 3 seconds"),
        (os._exit, 1, "crashed"),
        pytest.param(
            bytearray,
            1 << 30,
            "more than 500 MB",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces it"),
        ),
    ],
)
def test_runaway_work_is_stopped_and_the_next_call_succeeds(sandbox, work, argument, cause):
    with pytest.raises(OverLimitError, match=cause):
        sandbox.run(work, argument)
    assert sandbox.run(abs, -2) == 2
