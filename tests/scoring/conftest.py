import pytest

from tests.support.duets import duet


@pytest.fixture(params=range(5))
def pair(request):
    """Each of several tunes, with the backing that was made for it."""
    return duet(request.param)
