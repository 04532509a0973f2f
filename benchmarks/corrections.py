"""How often `scoring.notice` finds a planted fault, and how often it cries wolf.

    python -m benchmarks.corrections FOLDER [--songs 200] [--bars 16]

Each passage is the middle of a song: its first part against the other pitched parts.
"""

import argparse
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

import scoring
from benchmarks.flow import passages, songs_in
from music import QUARTER, Notes, Song
from scoring import Correction

Expected = list[tuple[str, float]]


def cases(
    melody: Song, backing: Song, stranger: Song, rng: np.random.Generator
) -> dict[str, tuple[Song, Expected]]:
    """Candidates for a melody, each with the corrections that it needs."""

    def planted(kind: str, amount: float, song: Song = backing) -> tuple[Song, Expected]:
        undo = 1 / amount if kind == "stretch" else -amount
        return Correction(kind, amount, "", "").apply(song, melody), [(kind, undo)]

    bar = melody.main_metre.bar / QUARTER
    late, move_back = planted("shift", bar * rng.integers(1, 3))
    moved, key_back = planted("transpose", rng.choice([-5, -4, -3, -2, -1, 1, 2, 3, 4, 5]), late)
    first, *others = backing.parts
    merged = replace(first, notes=Notes.join([first.notes, melody.pitched]))
    removal: Expected = [("remove_melody", 0)]
    return {
        "right as it is": (backing, []),
        "another song's": (stranger, []),
        "1 or 2 bars late": (late, move_back),
        "1 or 2 bars early": planted("shift", -bar * rng.integers(1, 3)),
        "1 to 3 beats late": planted("shift", rng.integers(1, 4)),
        "another key": planted("transpose", -key_back[0][1]),
        "half speed": planted("stretch", 2),
        "double speed": planted("stretch", 0.5),
        "late and in another key": (moved, move_back + key_back),
        "melody as a track": (replace(backing, parts=melody.parts + backing.parts), removal),
        "melody within a part": (replace(backing, parts=(merged, *others)), removal),
    }


def outcomes(pairs: list[tuple[Song, Song]]) -> tuple[dict[str, list[list[bool]]], list[float]]:
    """By case: whether the answer was exact, moved the candidate wrongly, or removed needlessly."""
    rng, table, times = np.random.default_rng(0), defaultdict(list), []
    for (melody, backing), (_, stranger) in zip(pairs, np.roll(np.array(pairs), 1, 0), strict=True):
        for name, (candidate, expected) in cases(melody, backing, stranger, rng).items():
            start = time.process_time()
            found = [(each.kind, each.amount) for each in scoring.notice(melody, candidate)]
            times.append(1000 * (time.process_time() - start))
            extra = {kind for kind, _ in set(found) - set(expected)}
            row = [found == expected, bool(extra - {"remove_melody"}), "remove_melody" in extra]
            table[name].append(row)
    return table, times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--songs", type=int, default=200)
    parser.add_argument("--bars", type=int, default=16)
    parser.add_argument("--split", default="dev")
    args = parser.parse_args()
    pairs = passages(list(songs_in(args.folder, args.songs, args.split)), args.bars)
    table, times = outcomes(pairs)
    print(f"{len(pairs)} passages of {args.bars} bars: exactly right, wrong move, needless removal")
    for name, found in table.items():
        print(f"  {name:24}", *(f"{share:6.1%}" for share in np.mean(found, axis=0)))
    median, p99 = np.quantile(times, [0.5, 0.99])
    print(f"A call: median {median:.0f} ms, 99th percentile {p99:.0f} ms")


if __name__ == "__main__":
    main()
