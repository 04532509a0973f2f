"""How long a restart takes, and the owner's page on a site of 100 people and of 10,000.

    python -m benchmarks.owner

Each person has three songs and a room. Answers are compared with /healthz, which is the least
that a request can cost here, and a restart with loading Django and Motet's apps.
"""

import statistics
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.site import report, seconds
from tests.support.person import Person
from tests.support.server import MOTET, Server

ASKED = {
    "The page": "/owner/",
    "What it asks for every 2 s": "/api/owner",
    "A page of people": "/api/owner/people?page=3",
    "A search": "/api/owner/people?q=zoe+7",
    "People, by what they store": "/api/owner/people?order=storage",
    "Storage, measured afresh": "/api/owner/storage",
}
CROWD = """
from motet.accounts.models import Person
from motet.library.models import Original, Piece
from motet.rooms.models import Room

names = ["Ada", "Zoë", "Émile", "Kwame", "Priya", "Дима", "Mei", "Oskar"]
people = Person.objects.bulk_create(
    Person(username=f"pupil{n}", name=f"{names[n % 8]} {n}", role="pupil")
    for n in range(Person.objects.count(), size)
)
song = Piece.objects.starters().first().revision_id
files = Original.objects.bulk_create(
    Original(owner=each, size=each.pk, data=bytes(each.pk)) for each in people * 3
)
Piece.objects.bulk_create(Piece(owner=file.owner, file=file, revision_id=song) for file in files)
Room.objects.bulk_create(Room(owner=each, size=each.pk, heard=0) for each in people)
"""


def manage(server: Server, *arguments: str) -> None:
    command = [MOTET, "manage", *arguments]
    subprocess.run(command, env=server.environment, check=True, capture_output=True)


def answers(owner: Person, size: int) -> None:
    def get(path: str) -> None:
        owner.http.get(path).raise_for_status()

    manage(owner.server, "shell", "--command", f"exec({CROWD!r}, {{'size': {size}}})")
    get("/api/owner/storage")
    print(f"\n{size:,} people")
    least = seconds(partial(get, "/healthz"), 21)
    report("/healthz", least)
    for name, path in ASKED.items():
        report(name, seconds(partial(get, path), 7), least)


def restart(server: Server) -> None:
    server.kill()
    loading = seconds(partial(manage, server, "owners"), 3)
    times = []
    for _ in range(3):
        server.kill()
        times.append(seconds(server.start))
    print()
    report("Loading Django and the apps", loading)
    report("Restart, until it answers", statistics.median(times), loading)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        owner = Person(server).sign_up(server.owner_link, "Owner")
        server.wait_for_starters().wait_until_idle()
        for size in (100, 10_000):
            answers(owner, size)
        restart(server)


if __name__ == "__main__":
    main()
