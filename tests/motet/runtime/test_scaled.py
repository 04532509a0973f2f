"""Two web processes, a live worker and two heavy ones, sharing only PostgreSQL and Redis."""

import subprocess

import pytest
import redis

from tests.support import services
from tests.support.cluster import Cluster
from tests.support.person import Person, place, shelve, tempo
from tests.support.probes import SETTINGS, Probes
from tests.support.server import MOTET, eventually
from tests.support.songs import backing_file, hymn_files, waltz_file

pytestmark = services.needed

DONE = ("done", 1, "")
STOP_LEARNING = "UPDATE jobs_job SET state = 'done' WHERE kind = 'built-in styles'"  # for speed


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """All are started at the same moment, on an empty database."""
    folder = tmp_path_factory.mktemp("cluster")
    with Cluster(folder, heavy=2, empty=True, MOTET_WORKER_SILENCE="4", **SETTINGS) as cluster:
        cluster.webs[0].wait_for_starters()
        kinds = cluster.sql("SELECT kind FROM jobs_job WHERE kind != 'sketches' ORDER BY created")
        cluster.first_jobs = [kind for (kind,) in kinds]
        cluster.sql(STOP_LEARNING)
        yield cluster


@pytest.fixture(scope="module")
def owner(cluster):
    return Person(cluster.webs[0]).sign_up(cluster.webs[0].owner_link, "Owner")


@pytest.fixture
def teacher(cluster, owner):
    return Person(cluster.webs[0]).sign_up(owner.invite("colleague"), "Teacher")


@pytest.fixture
def probes(cluster, tmp_path):
    yield (probes := Probes(cluster, tmp_path))
    probes.clear()


def test_processes_that_start_together_do_the_first_work_once(cluster):
    assert cluster.first_jobs == ["starters", "built-in styles"]
    assert cluster.sql("SELECT count(*) FROM rules_style WHERE owner_id IS NULL") == [(3,)]


def test_people_on_different_hosts_share_a_room(cluster, teacher, room):
    guest = Person(cluster.webs[1]).join(teacher.share(room))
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


def test_a_style_learned_by_a_worker_is_explored_on_any_host(cluster, teacher):
    style = teacher.start_style(hymn_files(), rules=1, n=2)
    teacher.api("PATCH", style, json={"learning": False})
    link = teacher.api("PATCH", style, json={"learning": True, "shared": True})["link"]
    pupil, shared = Person(cluster.webs[1]), f"/styles/{link.split('/')[2]}"
    assert pupil.learned(shared)["state"] == "done"
    assert len(pupil.api("GET", f"{shared}/trace")["steps"]) == 1
    assert pupil.api("GET", f"{shared}/rules/S/passages", params={"cell": "72"})["items"]


def test_workers_share_the_jobs_and_run_each_step_once(probes):
    probes.occupy()
    probes.add("long", steps=20)
    probes.add("short", count=20)
    probes.release("busy")
    assert (probes.ended("long"), probes.ended("short")) == ([("done", 20, "")], [DONE] * 20)
    assert [step for _, step, _ in probes.started("long")] == list(range(20))
    assert len(probes.started("short")) == 20
    assert len({process for _, _, process in probes.started("busy")}) == 2


def test_a_room_is_scored_while_every_heavy_worker_is_busy(probes, teacher, room):
    probes.occupy()
    with teacher.socket(room) as socket:
        socket.sync()
        seq = socket.expect("log")["seq"]
        socket.edit(tempo(77))
        assert socket.expect("mix", seq=seq + 1)["mix"]["flow"]["reason"] is None


def test_a_newcomer_does_not_wait_for_anothers_three_hundred_jobs(probes, owner, teacher):
    probes.occupy()
    probes.add("flood", "held", count=300, owner=owner)
    probes.add("newcomer", owner=teacher)
    probes.release("busy")
    assert probes.ended("newcomer") == [DONE]


def test_one_person_cannot_fill_the_queue(probes, owner, teacher):
    probes.add("flood", "held", count=1000, owner=teacher)
    wish = {"song": teacher.starter("slow-tide")["song"]}
    refused = teacher.http.post("/api/rankings", json=wish)
    assert (refused.status_code, "1,000 jobs waiting" in refused.text) == (429, True)
    assert owner.http.post("/api/rankings", json=wish).is_success


def test_a_web_process_that_restarts_sends_no_jobs_again(cluster, probes):
    probes.occupy()
    probes.add("waiting", count=200)
    with redis.Redis.from_url(cluster.redis.url) as broker:
        before = broker.llen("heavy")
        cluster.webs[1].kill()
        cluster.webs[1].start().sql(STOP_LEARNING)
        assert broker.llen("heavy") < before + 5


@pytest.mark.parametrize("service", ["redis", "postgres"])
def test_a_job_goes_on_through_a_restart_of(service, cluster, probes):
    probes.add("job", "held", steps=2)
    eventually(probes.started)
    getattr(cluster, service).kill()
    probes.release("job")
    getattr(cluster, service).start()
    assert probes.ended("job") == [("done", 2, "")]
    assert all(process.process.poll() is None for process in cluster.processes)


def test_a_worker_that_is_told_to_stop_hands_its_step_back(cluster, probes):
    probes.add("job", "held", deaths=3)
    ((_, _, first),) = eventually(probes.started)
    worker = next(each for each in cluster.heavy if each.process.pid == first)
    worker.process.terminate()
    assert worker.process.wait(timeout=60) == 0
    worker.launch()
    probes.release("job")
    assert probes.ended("job") == [DONE]
    worker.wait()


def test_a_step_that_keeps_killing_its_worker_fails_visibly(cluster, probes):
    probes.add("job", "deadly", deaths=3)
    ((state, _, reason),) = probes.ended("job")
    assert (state, "its worker stopped 4 times" in reason) == ("failed", True)
    (dead,) = (worker for worker in cluster.heavy if worker.process.poll() is not None)
    dead.start()


def test_of_a_batch_that_kills_workers_only_the_candidate_at_fault_fails(cluster, probes, teacher):
    probes.occupy()
    files = {f"{n}.mid": backing_file(semitones=n) for n in range(3)}
    ranking = teacher.start_ranking(teacher.starter("slow-tide"), files)
    cluster.sql("UPDATE jobs_job SET deaths = 4 WHERE kind IN ('ranking', 'matrix')")
    probes.release("busy")
    rows = teacher.rows(ranking)
    assert [rows.pop(name)["state"] for name in files] == ["scored"] * 3
    (alone,) = rows.values()  # the song's own backing, which was a batch by itself
    assert (alone["state"], "its worker stopped" in alone["problem"]) == ("failed", True)


def test_a_worker_says_which_device_it_uses_and_refuses_one_that_is_not_there(cluster):
    assert "Working the live queue on c" in cluster.live[0].output
    environment = cluster.environment | {"MOTET_DEVICE": "cuda:99"}
    command = [MOTET, "worker", "--queue", "heavy"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert done.returncode == 1
    assert done.stderr == "motet: cannot start. torch finds no cuda:99 device here\n"
