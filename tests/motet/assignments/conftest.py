import pytest

from tests.support.assignments import Assignment
from tests.support.classroom import Classroom


@pytest.fixture
def classroom(teacher, chorales):
    return Classroom(teacher)


@pytest.fixture
def assignment(classroom):
    """The beginners' template, published."""
    return Assignment(classroom).publish()


@pytest.fixture
def pupil(classroom):
    return classroom.join("Ada")


@pytest.fixture
def classmate(classroom):
    return classroom.join("Ben")
