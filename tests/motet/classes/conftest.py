import pytest

from tests.support.classroom import Classroom
from tests.support.person import Person


@pytest.fixture(scope="module")
def staff(site, owner):
    """Signing up is slow, so each module shares two teachers. Each test has a new class."""
    return [
        Person(site).sign_up(owner.invite("colleague"), name) for name in ("Teacher", "Colleague")
    ]


@pytest.fixture
def classroom(staff):
    return Classroom(staff[0])


@pytest.fixture
def colleague(staff):
    return staff[1]
