import pytest


@pytest.fixture
def sql(site):
    """Runs a statement on the site's database, to see what is freed and to let time pass."""
    return site.sql
