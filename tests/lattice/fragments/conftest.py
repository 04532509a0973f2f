from functools import cache

import pytest

from lattice.fragments import decompose
from music.starters import STARTERS


@pytest.fixture(scope="session")
def starter():
    """The fragments of a starter piece, by its name."""
    return cache(lambda slug, bars=None: decompose(STARTERS[slug].load(), bars=bars))
