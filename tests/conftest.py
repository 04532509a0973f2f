"""One running site for the whole session, and a fixed cast who are new in each test."""

from functools import partial
from itertools import cycle
from threading import Thread

import pytest

from tests.support.cluster import ScaledSite
from tests.support.person import Person
from tests.support.prepared import Prepared
from tests.support.server import QUICK, Server, Site, eventually
from tests.support.songs import backing_file, hymn_files

LIBRARIES = ("tests/music/", "tests/lattice/", "tests/scoring/", "tests/composer/")


def pytest_addoption(parser):
    parser.addoption(
        "--scaled",
        action="store_true",
        help="make each site two web processes and separate workers, on PostgreSQL and Redis",
    )
    parser.addoption(
        "--prepare",
        action="store_true",
        help="learn the built-in styles once, for all sites, as a run of the whole suite does",
    )


def pytest_collection_modifyitems(config, items):
    """The libraries' tests go first, while the folder that sites start from is made."""
    items.sort(key=lambda item: not item.nodeid.startswith(LIBRARIES))
    prepared = Prepared()
    wanted = config.option.prepare or not (config.option.file_or_dir or config.option.keyword)
    if wanted or prepared.folder.exists():
        Site.prepared = prepared
    if wanted and not config.option.collectonly:
        Thread(target=prepared.data, daemon=True).start()


@pytest.fixture(scope="session")
def new_site(pytestconfig):
    """The kind of site that this run tests."""
    return partial(ScaledSite if pytestconfig.getoption("scaled") else Server, **QUICK)


@pytest.fixture(scope="session")
def site(new_site, tmp_path_factory):
    with new_site(tmp_path_factory.mktemp("site")) as server:
        yield server.wait_for_starters()
        assert "Traceback" not in server.output, server.output


@pytest.fixture
def own_site(new_site, tmp_path):
    """A new site, for a test that stops it or needs it untouched."""
    with new_site(tmp_path) as server:
        yield server


@pytest.fixture(scope="session")
def owner(site):
    return Person(site).sign_up(site.owner_link, "Owner")


@pytest.fixture(scope="session")
def inviters(site, owner):
    """They take turns, since one person may send only so many invitations in a minute."""
    return cycle([Person(site).sign_up(owner.invite("colleague"), "Inviter") for _ in range(4)])


@pytest.fixture
def teacher(site, inviters):
    return Person(site).sign_up(next(inviters).invite("colleague"), "Teacher")


@pytest.fixture(scope="session")
def outsider(site, owner):
    """Has an account, and is never let into anything."""
    return Person(site).sign_up(owner.invite("colleague"), "Outsider")


@pytest.fixture
def visitor(site):
    return Person(site)


@pytest.fixture
def room(teacher):
    """The teacher's room, playing the home page's mashup."""
    return teacher.open_room()


@pytest.fixture
def ranking(teacher):
    """The teacher's ranking for Slow Tide: its own accompaniment, and two from other songs."""
    files = {f"{slug}.mid": backing_file(slug) for slug in ("open-windows", "mirror-ball")}
    return teacher.start_ranking(teacher.starter("slow-tide"), files)


@pytest.fixture
def style(teacher):
    """The teacher's style, learned from a few hymns."""
    style = teacher.start_style(hymn_files(), rules=2, n=2)
    teacher.learned(style)
    return style


@pytest.fixture(scope="session")
def chorales(site):
    """The built-in style, once the site has learned it."""
    Person(site).learned("/styles/chorales")
    return "/styles/chorales"


@pytest.fixture(scope="session")
def curriculum(site):
    visitor = Person(site)

    def complete():
        now = visitor.api("GET", "/curriculum")
        return len(now["findings"]) == now["topics"] and now

    return eventually(complete, seconds=600, pause=0.5)


@pytest.fixture
def guest(site, teacher, room):
    return Person(site).join(teacher.share(room), "Guest")


@pytest.fixture(scope="session")
def school(tmp_path_factory):
    """A second site, behind HTTPS, whose people can sign in by OpenID Connect."""
    from tests.support.school import school_site  # its provider is slow to import

    with school_site(tmp_path_factory.mktemp("school")) as running:
        yield running
