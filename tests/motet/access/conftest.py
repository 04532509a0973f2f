import pytest

from tests.motet.access.world import shared_world


@pytest.fixture
def world(site, owner, curriculum, chorales):
    return shared_world(site, owner)
