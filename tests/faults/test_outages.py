"""What people are told while a service is away, and that nothing needs restarting afterwards."""

import pytest

from tests.faults.keeping import RELEASES
from tests.faults.scene import RestoredCluster, second_device
from tests.faults.surveying import sign_in
from tests.support import services
from tests.support.person import Person, tempo
from tests.support.server import eventually

pytestmark = services.needed


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with RestoredCluster(tmp_path_factory.mktemp("cluster"), heavy=0) as cluster:
        yield cluster
        assert "Traceback" not in cluster.output, cluster.output


@pytest.fixture
def teacher(cluster):
    return sign_in(cluster.webs[0], RELEASES[-1]["names"])["Teacher"]


def test_without_postgresql_every_answer_says_so(cluster, teacher):
    room = teacher.open_room()
    cluster.postgres.stop()
    try:
        page = teacher.http.get(f"/rooms/{room}/")
        answers = [
            page,
            teacher.http.get("/healthz"),
            teacher.http.get("/api/library"),
            teacher.http.post("/api/rooms", json={}),
            teacher.http.post("/api/rooms", json={}, headers={"Idempotency-Key": "one"}),
            teacher.sign_in("anyone"),
        ]
    finally:
        cluster.postgres.start()
    for answer in answers:
        assert answer.status_code == 503, answer.url
        assert "cannot reach its database" in answer.text
    assert page.headers["Refresh"]
    # The very first request succeeds, although every connection that was open has died.
    assert teacher.api("GET", "/rooms")[0]["id"] == room
    elsewhere = second_device(teacher)
    elsewhere.http.base_url = cluster.webs[1].url
    assert elsewhere.edit(room, tempo(99))["seq"]


def test_without_redis_work_is_saved_and_open_sockets_hear_again_afterwards(cluster, teacher):
    room = teacher.open_room()
    guest = Person(cluster.webs[1]).join(teacher.share(room))
    with guest.socket(room) as watching:
        watching.sync()
        watching.expect("log")
        cluster.redis.kill()
        try:
            seq = teacher.edit(room, tempo(70))["seq"]
            watching.sync()
            assert watching.expect("log", seq=seq)["arrangement"]["tempo"] == 70
        finally:
            cluster.redis.start()
        tempos = iter(range(71, 240))

        def is_heard():
            teacher.edit(room, tempo(next(tempos)))
            watching.send(type="sync", seq=0, mix=1 << 30)  # so that only a broadcast brings a mix
            watching.expect("log")
            return {"edit", "mix"} <= {message["type"] for message in watching.unread}

        watching.unread.clear()
        eventually(is_heard, pause=0.5)


def test_without_redis_rates_are_still_limited(cluster, teacher):
    cluster.redis.kill()
    try:
        assert Person(cluster.webs[0]).sign_in(teacher.api("GET", "/me")["username"]).is_success
        wrong = {"password": "not mine"}
        statuses = [
            teacher.http.request("DELETE", "/api/me", json=wrong).status_code for _ in range(12)
        ]
    finally:
        cluster.redis.start()
    assert set(statuses) == {403, 429}
