import pytest

from tests.support.classroom import Classroom
from tests.support.lessons import Lesson
from tests.support.person import Person


@pytest.fixture(scope="session")
def tutor(site, owner, chorales):
    """Signing up is slow, so these tests share a teacher. Each has a new class."""
    return Person(site).sign_up(owner.invite("colleague"), "Tutor")


@pytest.fixture
def classroom(tutor):
    return Classroom(tutor)


@pytest.fixture
def lesson(classroom):
    """On parallel fifths: a chord to choose in its first step, and a repair in its second."""
    return Lesson.given_to(classroom)
