"""How long searches take through the API, for someone whose library holds 5,000 songs.

    python -m benchmarks.search CORPUS [--folder DIR] [--postgres]

The corpus is filled up to 5,000 with transposed copies of its songs. Reading them takes minutes,
so give a folder to keep them and the site in. Each kind of search is asked with different input
every time, and also among the starters alone. The baseline is unpacking every stored song, which
is the least that a search with no fingerprints would have to do.
"""

import argparse
import csv
import os
import pickle
import random
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import django
import numpy as np
import psutil

import music
from composer import sketches
from motet.library.reading import Reading, study
from music import storage
from music.similarity import VERSION
from music.similarity.fingerprints import steps
from tests.support.person import PASSWORD, Person
from tests.support.server import Server
from tests.support.services import PostgreSQL
from tests.support.songs import waltz_file

SONGS, TARGET = 5_000, 200  # milliseconds
SETTLING = 2  # seconds in which a new process loads its models
Request = tuple[str, dict[str, Any]]


def read_songs(corpus: Path, kept: Path) -> list[tuple[str, Reading]]:
    if not kept.exists():
        with (corpus / "index.csv").open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        copies = random.Random(0).choices(rows, k=max(SONGS - len(rows), 0))
        readings = []
        for number, row in enumerate([*rows, *copies][:SONGS]):
            song = music.read(corpus / row["file"])
            song = song if number < len(rows) else song.transposed(1 + number % 5)
            named = replace(song, title=row["title"], composer=row["composer"])
            readings.append((row["file"], study(named)))
        kept.write_bytes(pickle.dumps(readings))
    return pickle.loads(kept.read_bytes())


def stock(server: Server, songs: list[tuple[str, Reading]]) -> list[str]:
    """Put the songs straight into the database, once. Returns their pieces' ids."""
    os.environ.update(server.environment, DJANGO_SETTINGS_MODULE="motet.settings")
    django.setup()
    from django.db import transaction

    from motet.accompany.models import StoredSketch
    from motet.accounts.models import Person as Account
    from motet.library.models import Original, Piece, Revision
    from motet.search.models import Lines

    with transaction.atomic():
        owner, new = Account.objects.get_or_create(username="collector")
        owner.set_password(PASSWORD)
        owner.save()
        for name, reading in songs * new:
            made = Revision(
                title=reading.title, facts=reading.facts.model_dump(), data=reading.data
            )
            Revision.objects.bulk_create([made])  # which asks for no background work
            Lines.objects.create(revision=made, version=VERSION, **asdict(reading.fingerprint))
            file = Original.objects.create(owner=owner, name=name, size=0)
            Piece.objects.create(owner=owner, revision=made, file=file)
        # Empty sketches, or the site would spend the run making real ones for its suggestions.
        blank = {"version": sketches.VERSION, "data": b""}
        every = Revision.objects.values_list("pk", flat=True)
        blanks = [StoredSketch(revision_id=song, **blank) for song in every]
        StoredSketch.objects.bulk_create(blanks, ignore_conflicts=True)
    held = Piece.objects.filter(owner=owner).order_by("created")[: len(songs)]
    return [str(piece) for piece in held.values_list("pk", flat=True)]


def searches(songs: list[Reading], ids: list[str]) -> dict[str, Callable[[], Request]]:
    chance = random.Random(1)
    pick = chance.choice

    def words(**query: Any) -> Request:
        return "/search", query

    def entered(by: str, music: str) -> Request:
        return "/search/music", {"by": by, "music": music}

    def like(by: Any, bars: int | None = None, longest: bool = False) -> Request:
        lines = [steps(song.fingerprint.line(by)) for song in songs]
        able = sorted(
            (n for n in range(len(songs)) if len(lines[n]) > 32), key=lambda n: len(lines[n])
        )
        song = pick(able[-50:] if longest else able)
        first, enough = (max(int(lines[song]["bar"][step]), 1) for step in (8, 16))
        part = {"first": first, "last": max(first + bars - 1, enough)} if bars else {}
        return "/search/music", {"by": by, "like": ids[song], **part}

    def mistyped() -> str:
        title = pick([song.title for song in songs if len(song.title) > 12])
        return f"{title[:3]}q{title[4:]}"

    def phrase() -> str:
        tune = steps(pick([song.fingerprint.tune for song in songs if song.fingerprint.tune]))
        return " ".join(map(str, tune["value"][: pick([5, 8, 12, 24])]))

    def pattern(signs: str) -> str:
        return "".join(signs[0] + "".join(chance.choices(signs + "...", k=3)) for _ in range(4))

    return {
        "The whole library": lambda: words(offset=chance.randrange(SONGS)),
        "Sorted by title or composer": lambda: words(sort=pick(["title", "composer"])),
        "Key, metre and tempo": lambda: words(
            key=pick("CDEFG"), metre="4/4", slowest=80, sort="tempo"
        ),
        "The first letters of a title": lambda: words(q=pick(songs).title[: pick([1, 2, 3])]),
        "A title and its composer": lambda: words(
            q=f"{(song := pick(songs)).title} {song.facts.composer}"[:200]
        ),
        "A mistyped title": lambda: words(q=mistyped()),
        "Facts in words": lambda: words(q=f"{pick('ADEG')} minor 3/4"),
        "A typed melody": lambda: entered("melody", phrase()),
        "A typed rhythm": lambda: entered("rhythm", pattern("x")),
        "Typed chords": lambda: entered(
            "harmony", " ".join(chance.sample(["I", "ii", "IV", "V", "vi"], 4))
        ),
        "A typed beat": lambda: entered("drums", pattern("ks")),
        "Melody like four bars": lambda: like("melody", bars=4),
        "Melody like a whole song": lambda: like("melody"),
        "Melody like one of the longest": lambda: like("melody", longest=True),
        "Rhythm like a whole song": lambda: like("rhythm"),
        "Chords like a whole song": lambda: like("harmony"),
        "Drums like a whole song": lambda: like("drums"),
    }


def timed(person: Person, request: Request) -> float:
    start = time.perf_counter()
    person.api("GET", request[0], params=request[1])
    return 1000 * (time.perf_counter() - start)


def unpacking(songs: list[Reading]) -> float:
    sample, start = songs[::50], time.perf_counter()
    for song in sample:
        storage.unpack(song.data)
    return 1000 * (time.perf_counter() - start) * len(songs) / len(sample)


def measure(server: Server, named: list[tuple[str, Reading]], repeats: int) -> None:
    songs = [reading for _, reading in named]
    kinds = searches(songs, stock(server, named))
    person, visitor = Person(server), Person(server)
    person.sign_in("collector")
    baseline = unpacking(songs)
    print(
        f"{person.api('GET', '/search')['total']:,} songs. Unpacking all takes {baseline:,.0f} ms."
    )
    print(f"{'Milliseconds':42} median    95%  of baseline  server CPU  starters alone")

    def report(name: str, times: list[float], more: str = "") -> None:
        median, slow = np.percentile(times, [50, 95])
        over = f"  over {TARGET}" * int(slow > TARGET)
        print(f"{name:42} {median:6.0f} {slow:6.0f} {median / baseline:12.4f}{more}{over}")

    def spent() -> float:
        return 1000 * sum(psutil.Process(server.process.pid).cpu_times()[:2])

    for name, make in kinds.items():
        requests, before = [make() for _ in range(repeats)], spent()
        times = [timed(person, request) for request in requests]
        more = f"{(spent() - before) / repeats:12.0f}"
        if "like" not in requests[0][1]:
            more += f"{np.median([timed(visitor, request) for request in requests[:5]]):16.0f}"
        report(name, times, more)

    for name in ("A mistyped title", "Melody like a whole song"):
        print(f"{name}, as the first search")
        restarted, settled, uploaded = [], [], []
        for _ in range(3):
            request = kinds[name]()
            for times, pause in ((restarted, 0), (settled, SETTLING)):
                server.kill()
                server.start()
                time.sleep(pause)
                times.append(timed(person, request))
            piece = person.upload("waltz.musicxml", waltz_file())
            uploaded.append(timed(person, request))
            person.api("DELETE", f"/library/{piece['id']}")
        report("  the moment that a restart answers", restarted)
        report(f"  {SETTLING} s after a restart", settled)
        report("  after an upload", uploaded)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--folder", type=Path)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--repeats", type=int, default=20)
    args = parser.parse_args()
    with ExitStack() as stack:
        folder = args.folder or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.mkdir(exist_ok=True)
        songs = read_songs(args.corpus, folder / "songs.pickle")
        settings = {"DATABASE_URL": stack.enter_context(PostgreSQL()).url} if args.postgres else {}
        server = stack.enter_context(Server(folder, **settings))
        server.wait_for_starters().wait_until_idle()
        measure(server, songs, args.repeats)


if __name__ == "__main__":
    main()
