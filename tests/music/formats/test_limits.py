"""Hostile files are read in a child process whose memory is capped well below the site's limit."""

import pytest

from motet.runtime.sandbox import Sandbox
from tests.support.hostile_files import HOSTILE, outcome


@pytest.fixture(scope="module")
def capped():
    return Sandbox(seconds=120, megabytes=512)


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_file_is_read_or_told_its_limit_within_the_memory_cap(capped, name):
    said, words = capped.run(outcome, name), HOSTILE[name][1]
    assert said is None if words is None else words in said
