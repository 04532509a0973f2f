"""Time the flow score, which uses one core, and ranking against single calls.

    python -m benchmarks.flow FOLDER

FOLDER holds scores whose first pitched part is the melody. An index.csv selects its dev split.
Times leave out reading the files. Ranking uses several cores, so its processor time is given too.
"""

import argparse
import csv
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import numpy as np

import music
import scoring
from music import Song
from music.time import Floats

CANDIDATES = 100
MELODIES = 5


def listed(folder: Path, split: str = "dev") -> dict[str, list[Path]]:
    """The files of each set."""
    if not (folder / "index.csv").is_file():
        return {"all": sorted(path for path in folder.rglob("*") if path.is_file())}
    sets: dict[str, list[Path]] = {}
    with (folder / "index.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            if row["split"] == split:
                sets.setdefault(row["set"], []).append(folder / row["file"])
    return sets


def read_pitched(path: Path) -> Song:
    song = music.read(path)
    return song.only(*(i for i, part in enumerate(song.parts) if part.notes and not part.drums))


def songs_in(folder: Path, most: int, split: str = "dev") -> Iterator[Song]:
    """A seeded sample of the songs that have two pitched parts."""
    paths = [path for paths in listed(folder, split).values() for path in paths]
    order = np.random.default_rng(0).permutation(len(paths))
    songs = (read_pitched(paths[index]) for index in order)
    return islice((song for song in songs if len(song.parts) > 1), most)


def sides(song: Song) -> tuple[Song, Song]:
    return song.only(0), song.only(*range(1, len(song.parts)))


def passages(songs: list[Song], bars: int) -> list[tuple[Song, Song]]:
    """The middle bars of each song that has enough, where they can be judged."""
    middles = ((song, (len(song.bars) - bars) // 2 + 1) for song in songs)
    pairs = (sides(song.excerpt(at, at + bars - 1)) for song, at in middles if at > 1)
    return [pair for pair in pairs if not scoring.flow(*pair).reason]


def milliseconds(job: Callable[..., object], *songs: Song) -> Floats:
    """By the clock and of processor time: the best of three runs.

    Each is on new copies, since a song remembers what it has worked out.
    """
    times = []
    for _ in range(3):
        copies = [replace(song) for song in songs]
        start = time.perf_counter(), time.process_time()
        job(*copies)
        times.append(np.subtract([time.perf_counter(), time.process_time()], start))
    return 1000 * np.min(times, axis=0)


def one_by_one(melody: Song, *candidates: Song) -> object:
    return [scoring.flow(melody, candidate) for candidate in candidates]


def ranked(melody: Song, *candidates: Song) -> object:
    return scoring.rank(melody, candidates)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    songs = list(songs_in(parser.parse_args().folder, 150))
    scoring.warm_up()
    for bars in (16, 64):
        pairs = passages(songs, bars)
        if not pairs:
            print(f"{bars} bars: no song is long enough")
            continue
        times = [milliseconds(scoring.flow, *pair)[0] for pair in pairs]
        notes = np.median([len(a.pitched) + len(b.pitched) for a, b in pairs])
        print(
            f"{bars} bars, {len(pairs)} pairs, median {notes:.0f} notes: "
            f"median {np.median(times):.1f} ms, slowest {max(times):.1f} ms"
        )
        # A single call hears all of a longer candidate, so give both ways the same length to hear.
        usual = np.median([melody.bars[-1].end for melody, _ in pairs])
        length = min((melody.bars[-1].end for melody, _ in pairs), key=lambda end: abs(end - usual))
        alike = [pair for pair in pairs if pair[0].bars[-1].end == length]
        candidates = [backing for _, backing in islice(cycle(alike), CANDIDATES)]
        timed = [partial(milliseconds, job) for job in (ranked, one_by_one)]
        runs = [[run(melody, *candidates) for run in timed] for melody, _ in alike[:MELODIES]]
        batch, singly = np.mean(runs, axis=0)
        clock, processor = batch / singly
        print(
            f"  ranking {CANDIDATES}: {batch[0]:.0f} ms against {singly[0]:.0f} ms singly, "
            f"a ratio of {clock:.2f} by the clock and {processor:.2f} in processor time"
        )
    longest = max(songs, key=lambda song: len(song.pitched))
    whole = milliseconds(scoring.flow, *sides(longest))[0]
    print(
        f"The longest piece, {len(longest.bars)} bars and {len(longest.pitched)} notes: "
        f"{whole:.0f} ms, or {16 * whole / len(longest.bars):.1f} ms for each 16 bars"
    )


if __name__ == "__main__":
    main()
