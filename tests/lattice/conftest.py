"""The chorales and their traces, made once for all the tests that read them."""

import pytest

from lattice.rules import Settings, chorales, learn_trace, split


@pytest.fixture(scope="session")
def bach():
    return chorales()


@pytest.fixture(scope="session")
def training(bach):
    return split(bach)[0]


@pytest.fixture(scope="session")
def held_out(bach):
    return split(bach)[1]


@pytest.fixture(scope="session")
def duets(bach):
    """The outer voices of forty chorales, which are quick to learn."""
    return bach.only(range(40)).thinned("SB")


@pytest.fixture(scope="session")
def chord_trace(training):
    return learn_trace(training)


@pytest.fixture(scope="session")
def sequence_trace(training):
    return learn_trace(training, Settings(n=3, rules=40, cues=False))
