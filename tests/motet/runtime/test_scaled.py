import pytest

from tests.support import services
from tests.support.cluster import Cluster
from tests.support.person import Person, place, shelve
from tests.support.songs import hymn_files, waltz_file

pytestmark = services.needed


@pytest.fixture
def hosts(tmp_path):
    with Cluster(tmp_path) as cluster:
        yield [server.wait_for_starters() for server in cluster.webs]


def test_people_on_different_hosts_share_a_room(hosts):
    teacher = Person(hosts[0]).sign_up(hosts[0].owner_link, "Teacher")
    room = teacher.open_room()
    guest = Person(hosts[1]).join(teacher.share(room))
    piece = guest.upload("waltz.musicxml", waltz_file())
    with teacher.socket(room) as watching, guest.socket(room) as editing:
        watching.sync()
        seq = watching.expect("log")["seq"]
        editing.edit(shelve(piece))
        editing.edit(place("melody", piece))
        mix = watching.expect("mix", seq=seq + 2)["mix"]
    assert mix["song"]["key"] == "G major"
    assert mix["flow"]["reason"] is None
    page = teacher.api("GET", f"/rooms/{room}/notation", params={"first": 1, "last": 8})
    assert "<svg" in page["svg"]


def test_a_style_learned_by_a_worker_is_explored_on_any_host(hosts):
    teacher = Person(hosts[0]).sign_up(hosts[0].owner_link, "Teacher")
    style = teacher.start_style(hymn_files(), rules=1, n=2)
    teacher.api("PATCH", style, json={"learning": False})
    link = teacher.api("PATCH", style, json={"learning": True, "shared": True})["link"]
    pupil, shared = Person(hosts[1]), f"/styles/{link.split('/')[2]}"
    assert pupil.learned(shared)["state"] == "done"
    assert len(pupil.api("GET", f"{shared}/trace")["steps"]) == 1
    assert pupil.api("GET", f"{shared}/rules/S/passages", params={"cell": "72"})["items"]
