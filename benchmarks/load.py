"""Whole classes editing at once: how soon edits and scores arrive, and whether memory stays flat.

    python -m benchmarks.load [--rooms 10] [--people 30 ...] [--seconds 600] [--scaled]

Each room has a song of four sections of eight bars, from six fragments each. Everyone edits once in
each two seconds: a tenth of edits swap a fragment for bars chosen at random, a tenth write a chord
or words, and the rest write or rub out a note. A time runs from when the edit was due to be sent
until the last member of the room has it. The baseline is the same with one room of two.
"""

import argparse
import asyncio
import random
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import psutil
import uvloop

from benchmarks.crowd import Editor, Room, opening
from benchmarks.songwriter import Songwriter
from benchmarks.workers import settled
from music.starters import STARTERS
from tests.support.cluster import Cluster
from tests.support.person import Person
from tests.support.server import Process, Server

SECTIONS, SONGS = 4, 10
SAMPLES = 10  # of memory, in a run


class Site:
    def __init__(self, server: Server, processes: list[Process]) -> None:
        self.server, self.host = server, settled(server)
        self.pieces = [self.host.starter(slug) for slug in STARTERS]
        self.guests: list[Person] = []
        parents = [psutil.Process(each.process.pid) for each in processes]
        self.processes = [one for each in parents for one in (each, *each.children())]

    def rooms(self, count: int, people: int, bars: int, rng: random.Random) -> list[Room]:
        made = []
        while len(self.guests) < count * people:
            self.guests.append(Person(self.server))
        for first in range(0, count * people, people):
            writer = Songwriter(rng.sample(self.pieces, SONGS), SECTIONS, bars // SECTIONS, rng)
            room = Room(self.host.open_room(recipe=None), writer, self.guests[first:][:people])
            self.host.edit(room.id, *opening(writer))
            link = self.host.share(room.id)
            for guest in room.people:
                guest.post_patiently(link, data={"name": "Guest"})
            made.append(room)
        return made

    def megabytes(self) -> int:
        """Libraries that the processes share count once, where the system can tell."""
        found = [each.memory_full_info() for each in self.processes]
        return sum(getattr(each, "pss", each.rss) for each in found) >> 20

    def cpu_seconds(self) -> np.ndarray:
        site = [sum(each.cpu_times()[:2]) for each in self.processes]
        return np.array([*site, time.process_time()])


async def run(site: Site, rooms: list[Room], seconds: float, swaps: float) -> str:
    editors = [Editor(room, n, swaps) for room in rooms for n in range(len(room.people))]
    for editor in editors:
        await editor.connect()
    await asyncio.sleep(3)
    memory, before = [], site.cpu_seconds()
    editing = asyncio.gather(*(editor.edit_for(seconds) for editor in editors))
    for _ in range(SAMPLES):
        await asyncio.sleep(seconds / SAMPLES)
        memory.append(await asyncio.to_thread(site.megabytes))
    await editing
    *cores, own = (site.cpu_seconds() - before) / seconds
    await asyncio.sleep(3)
    for editor in editors:
        editor.socket.disconnect()
    traffic = sum(room.received for room in rooms) * 8e-6 / seconds / len(editors)
    busy = " + ".join(f"{each:.2f}" for each in cores if each > 0.005)
    return (
        f"cores: site {busy}, editors {own:.2f}; "
        f"{traffic:.2f} Mbit/s a person; MB over time: {' '.join(map(str, memory))}"
    )


def report(site: Site, rooms: list[Room], baseline: np.ndarray | None) -> np.ndarray:
    """An edit is lost unless it was acknowledged, reached everyone, and is in the log."""
    delays = np.array([pair for room in rooms for pair in room.delays()]) * 1000
    sent = sum(len(room.sent) for room in rooms)
    logged = sum(site.host.api("GET", f"/rooms/{room.id}/log")["seq"] - 1 for room in rooms)
    median, p95 = np.percentile(delays, [50, 95], axis=0, method="higher")
    ratios = median / (median if baseline is None else baseline)
    print(f"\n{len(rooms)} × {len(rooms[0].people)}: {sent} edits, {logged} in the logs, ", end="")
    print(f"{sent - len(delays)} lost")
    for n, name in enumerate(("edit", "score")):
        print(f"{name:6} median {median[n]:5.0f} ms ({ratios[n]:.1f}×), p95 {p95[n]:5.0f} ms")
    return np.asarray(median)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rooms", type=int, default=10)
    parser.add_argument("--people", type=int, nargs="+", default=[30], help="a run for each")
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--bars", type=int, default=32)
    parser.add_argument("--swaps", type=float, default=0.1, help="their share of the edits")
    parser.add_argument("--scaled", action="store_true", help="PostgreSQL, Redis and workers")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    rng, baseline = random.Random(args.seed), None
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        if args.scaled:
            cluster = stack.enter_context(Cluster(Path(folder), webs=1))
            site = Site(cluster.webs[0], [*cluster.webs, *cluster.live])
        else:
            server = stack.enter_context(Server(Path(folder)))
            site = Site(server, [server])
        for count, people, seconds in [
            (1, 2, 10),
            *((args.rooms, n, args.seconds) for n in args.people),
        ]:
            rooms = site.rooms(count, people, args.bars, rng)
            costs = uvloop.run(run(site, rooms, seconds, args.swaps))
            median = report(site, rooms, baseline)
            baseline = median if baseline is None else baseline
            print(costs, flush=True)


if __name__ == "__main__":
    main()
