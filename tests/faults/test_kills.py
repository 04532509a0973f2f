"""Processes are killed while people work. Nothing that was acknowledged may be lost or doubled.

MOTET_KILLS sets how many kills there are in all, and MOTET_SEED which ones. Run with -s for counts.
"""

import os
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psycopg

from tests.faults.keeping import RELEASES
from tests.faults.scene import RestoredCluster, Scene
from tests.faults.workload import Host
from tests.support import services
from tests.support.server import Server

KILLS = int(os.environ.get("MOTET_KILLS", 8))
SEED = int(os.environ.get("MOTET_SEED", 1))
EMBEDDED = max(KILLS // 4, 1)
STEPS_IN_HAND = "SELECT 1 FROM jobs_job WHERE state = 'waiting' AND worker IS NOT NULL"


def test_an_embedded_site_loses_nothing(tmp_path):
    chance, kills = random.Random(SEED), Counter()
    RELEASES[-1].unpack(tmp_path)
    with Server(tmp_path) as site:
        with Scene([site], SEED, drafts_a_hand_in=2 + KILLS // 20) as scene:
            for _ in range(EMBEDDED):
                scene.carry_on()
                time.sleep(chance.uniform(0, 3))
                step_in_hand = bool(site.sql(STEPS_IN_HAND))
                site.kill()
                assert "Traceback" not in site.output, site.output
                kills.update(server=1, mid_job=step_in_hand)
                site.start()
            scene.carry_on()
        assert scene.problems() == []
        report("Embedded", kills, scene)
        check_the_checking(scene)


@services.needed
def test_a_scaled_site_loses_nothing(tmp_path):
    chance, kills = random.Random(SEED), Counter()
    with RestoredCluster(tmp_path, MOTET_WORKER_SILENCE="3") as cluster:
        victims = {
            "web 1": cluster.webs[0],
            "web 2": cluster.webs[1],
            "live worker": cluster.live[0],
            "heavy worker": cluster.heavy[0],
            "Redis": cluster.redis,
            "PostgreSQL": cluster.postgres,
        }

        def strike(name, after, down):
            time.sleep(after)
            victims[name].kill()
            if name == "heavy worker":
                with suppress(psycopg.Error):
                    kills["mid_job"] += bool(cluster.sql(STEPS_IN_HAND))
            kills[name] += 1
            time.sleep(down)
            revive(victims[name])

        with Scene(cluster.webs, SEED, drafts_a_hand_in=2 + KILLS // 10) as scene:
            for names in rounds(list(victims), KILLS - EMBEDDED, chance):
                scene.carry_on()
                with ThreadPoolExecutor() as threads:
                    moments = [(name, chance.uniform(0, 2), chance.uniform(0, 1)) for name in names]
                    list(threads.map(strike, *zip(*moments, strict=True)))
                assert all(each.process.poll() is None for each in victims.values()), cluster.output
            scene.carry_on()
        assert scene.problems() == []
        report("Scaled", kills, scene)


def rounds(names, count, chance):
    """Some victims at a time, whose outages overlap. Each is killed once before any is again."""
    while count:
        left = chance.sample(names, min(count, len(names)))
        count -= len(left)
        while left:
            size = chance.randint(1, 4)
            yield left[:size]
            left = left[size:]


def revive(process):
    try:
        process.start()
    except AssertionError:
        # It may give up if PostgreSQL dies while it is starting. A supervisor would try again.
        if "motet: cannot start" not in getattr(process, "output", ""):
            raise
        process.start()


def check_the_checking(scene):
    """Lose one thing and double another on purpose."""
    host = next(actor for actor in scene.actors if isinstance(actor, Host))
    host.insist("DELETE", f"/rooms/{(lost := host.acknowledged[0])}")
    extra = host.insist("POST", "/rooms", json={"title": "Twin"})["id"]
    assert list(host.problems()) == [f"Host: {lost} was lost", f"Host: {extra} was doubled"]


def report(title, kills, scene):
    print(f"\n{title}, seed {SEED}. Kills: {dict(kills)}")
    print(f"Acknowledged: {dict(scene.acknowledged)}. Jobs that failed visibly: {scene.failed}")
    print(f"Tries that were held up, by status: {dict(scene.held_up)}")
