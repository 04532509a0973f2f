"""However access ends, a socket that is only listening closes, on whichever host it is."""

import copy

import pytest
from websockets.exceptions import ConnectionClosed

from tests.motet.access.guessing import guess_codes, many_addresses, newcomer
from tests.support import services
from tests.support.classroom import Classroom
from tests.support.cluster import Cluster
from tests.support.person import PASSWORD, Person

PATIENCE = 15  # seconds: less than the pause between a socket's own checks


class Scene:
    """People act on one web process, and listen on `elsewhere`."""

    def __init__(self, owner, elsewhere):
        self.owner, self.elsewhere = owner, elsewhere
        self.teacher = Person(owner.server).sign_up(owner.invite("colleague"), "Teacher")

    def begin(self):
        self.classroom = Classroom(self.teacher)
        self.pupil = self.classroom.join("Ada")
        self.room = self.classroom.split(1)[0]["room"]
        self.path = f"{self.classroom.path}/pupils/{self.pupil.id}"
        self.link = self.teacher.share(self.room)
        return self

    def listen(self, person, to):
        """A socket that has had its first check, and so will close only if it is told to."""
        there = copy.copy(person)
        there.server = self.elsewhere
        if to == "room":
            socket = there.socket(self.room)
            socket.expect("presence")
            return socket.connection
        socket = self.classroom.listen(there).__enter__()
        while True:
            self.teacher.api("PATCH", self.classroom.path, json={"locked": False})
            try:
                socket.recv(timeout=1)
                return socket
            except TimeoutError:
                continue

    def same_pupil_elsewhere(self):
        other = Person(self.owner.server)
        other.sign_in(self.pupil.username, self.pupil.card["password"])
        return other


@pytest.fixture(scope="module", params=["embedded", pytest.param("scaled", marks=services.needed)])
def staffed(request, tmp_path_factory):
    if request.param == "embedded":
        yield Scene(request.getfixturevalue("owner"), request.getfixturevalue("site"))
        return
    with Cluster(tmp_path_factory.mktemp("cluster"), webs=2, live=0, heavy=0) as cluster:
        here, there = cluster.webs
        yield Scene(Person(here).sign_up(here.owner_link, "Owner"), there)


@pytest.fixture
def scene(staffed):
    return staffed.begin()


def assert_closes(socket):
    with pytest.raises(ConnectionClosed):  # noqa: PT012
        while True:
            socket.recv(timeout=PATIENCE)


def change_password(scene):
    form = {"oldpassword": scene.pupil.card["password"], "password1": PASSWORD}
    scene.same_pupil_elsewhere().http.post(
        "/account/password/", data=form | {"password2": PASSWORD}
    )


def delete_class(scene):
    scene.classroom.archive()
    scene.teacher.api("DELETE", scene.classroom.path)


def by_owner(verb, path="", **body):
    return lambda s: s.owner.api(verb, f"/owner/people/{s.pupil.id}{path}", json=body)


BOTH = ["room", "class"]
WAYS = {
    "removed from the room": (
        ["room"],
        lambda s: s.teacher.api("DELETE", f"/rooms/{s.room}/members/{s.pupil.id}"),
    ),
    "moved out of the group": (
        ["room"],
        lambda s: s.teacher.api("PUT", f"{s.path}/group", json={"group": None}),
    ),
    "room deleted": (["room"], lambda s: s.teacher.api("DELETE", f"/rooms/{s.room}")),
    "removed from the class": (
        BOTH,
        lambda s: s.teacher.api("DELETE", f"{s.classroom.path}/people/{s.pupil.id}"),
    ),
    "class deleted": (["class"], delete_class),
    "signed out": (BOTH, lambda s: s.pupil.http.post("/account/logout/")),
    "password changed elsewhere": (BOTH, change_password),
    "password reset by the teacher": (BOTH, lambda s: s.teacher.api("POST", f"{s.path}/password")),
    "password reset by the owner": (BOTH, by_owner("POST", "/password")),
    "switched off": (BOTH, by_owner("PATCH", active=False)),
    "deleted by the owner": (BOTH, by_owner("DELETE")),
    "deleted by the teacher": (BOTH, lambda s: s.teacher.api("DELETE", s.path)),
    "deleted by themselves": (
        BOTH,
        lambda s: s.pupil.api("DELETE", "/me", json={"password": s.pupil.card["password"]}),
    ),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_pupils_sockets_close(scene, way):
    kinds, revoke = WAYS[way]
    sockets = [scene.listen(scene.pupil, to) for to in kinds]
    revoke(scene)
    for socket in sockets:
        assert_closes(socket)


def test_turning_a_link_off_shuts_out_its_guests_and_nobody_else(scene):
    guest = Person(scene.owner.server).join(scene.link)
    guests, pupils = (scene.listen(person, "room") for person in (guest, scene.pupil))
    scene.teacher.api("PATCH", f"/rooms/{scene.room}", json={"shared": False})
    assert_closes(guests)
    assert guest.http.get(f"/api/rooms/{scene.room}").status_code == 404
    with pupils:
        pupils.send('{"type": "sync", "seq": -1, "mix": -1}')
        while '"log"' not in pupils.recv(timeout=60):
            pass


def test_a_guest_who_is_switched_off_is_shut_out(scene):
    guest = Person(scene.owner.server).join(scene.link)
    socket, id = scene.listen(guest, "room"), guest.api("GET", f"/rooms/{scene.room}")["you"]
    scene.owner.api("PATCH", f"/owner/people/{id}", json={"active": False})
    assert_closes(socket)
    assert guest.http.get(f"/api/rooms/{scene.room}").status_code == 404


@many_addresses
def test_hosts_count_wrong_guesses_together(staffed):
    guessers = [newcomer(host, "127.0.0.9") for host in (staffed.owner.server, staffed.elsewhere)]
    assert guess_codes(guessers) <= 100
