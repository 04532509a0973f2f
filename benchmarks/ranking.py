"""How often a melody's own accompaniment ranks first, by the flow score and by consonance.

    python -m benchmarks.ranking FOLDER [--melodies 150]

FOLDER has an index.csv, whose dev split is used. A melody is eight bars of a piece's first part,
and its accompaniment is the other pitched parts. A tie is a loss.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

import scoring
from benchmarks.flow import listed, read_pitched, sides
from benchmarks.tricks import tricks
from music import Notes, Part, Song
from scoring import Verdict
from scoring.echoes import Echo, recurs
from scoring.evaluation.measures import consonance
from scoring.stream import best_transposition, rows

BARS = 8
RIVALS = 9
KINDS = ("another piece", "in the best key", "other bars", "tricks")


class Window(NamedTuple):
    piece: Path
    melody: Song
    backing: Song


def windows(path: Path) -> Iterator[Window]:
    """Each run of eight bars in one metre, four bars apart, where both sides mostly play."""
    song = read_pitched(path)
    for first in range(1, len(song.bars) - BARS + 1, 4) if len(song.parts) > 1 else ():
        excerpt = song.excerpt(first, first + BARS - 1)
        bar, pair = excerpt.metres[0].bar, sides(excerpt)
        onsets = [side.pitched.onset for side in pair]
        if len(excerpt.metres) == 1 and all(
            len(t) >= 16 and len(set(t // bar)) >= 6 for t in onsets
        ):
            yield Window(path, *pair)


def rivals(item: Window, pool: list[Window], rng: np.random.Generator) -> dict[str, list[Song]]:
    """Nine rivals of each kind that has as many, none written for the same tune."""

    def differs(a: Song, b: Song) -> bool:
        return bool(recurs(rows(a.pitched), rows(b.pitched), Echo(0, 0)).mean() < 0.5)

    def drawn(own_piece: bool) -> list[Song]:
        shuffled = (pool[index] for index in rng.permutation(len(pool)))
        usable = (
            other.backing
            for other in shuffled
            if (other.piece == item.piece) == own_piece
            and other.melody.metres == item.melody.metres
            and differs(item.melody, other.melody)
            and differs(item.backing, other.backing)
        )
        return list(islice(usable, RIVALS))

    def played(notes: Notes) -> Song:
        return Song((Part("Rival", notes),), item.melody.metres)

    tune, strangers = item.melody.pitched, drawn(own_piece=False)
    fitted = [
        played(notes.transposed(best_transposition(rows(tune), rows(notes))))
        for notes in (stranger.pitched for stranger in strangers)
    ]
    cheats = [played(notes) for notes in tricks(item.melody, item.backing.pitched, rng).values()]
    found = zip(KINDS, [strangers, fitted, drawn(own_piece=True), cheats], strict=True)
    return {kind: songs for kind, songs in found if len(songs) >= RIVALS}


def contests(paths: list[Path], count: int) -> Iterator[tuple[str, Window, list[Song]]]:
    rng = np.random.default_rng(0)
    by_piece = [found for path in paths if (found := list(windows(path)))]
    pool = [window for found in by_piece for window in found]
    for index in np.resize(rng.permutation(len(by_piece)), count if pool else 0):
        item = by_piece[index][rng.integers(len(by_piece[index]))]
        for kind, songs in rivals(item, pool, rng).items():
            yield kind, item, songs


def beaten(true: Verdict, others: list[Verdict]) -> list[bool]:
    return [true.flow.total > other.flow.total for other in others]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--melodies", type=int, default=150, help="from each set")
    args = parser.parse_args()
    means, trick_wins, calls = defaultdict(list), [], []
    print("Share ranked first: flow score / consonance")
    for style, paths in listed(args.folder).items():
        firsts = defaultdict(list)
        for kind, item, songs in contests(paths, args.melodies):
            true, *others = scoring.judge(item.melody, [item.backing, *songs])
            sweetest = max(consonance(item.melody, song) for song in songs)
            wins = beaten(true, others)
            firsts[kind].append([all(wins), consonance(item.melody, item.backing) > sweetest])
            if kind == "tricks":
                trick_wins.append(wins)
            elif kind != "another piece":
                calls += zip(
                    wins, (scoring.too_close(true, other) for other in others), strict=True
                )
        for kind, table in firsts.items():
            if len(table) >= args.melodies / 4:
                means[kind].append(shares := np.mean(table, axis=0))
                print(f"{style:10} {kind:16} {shares[0]:.2f} / {shares[1]:.2f}  of {len(table)}")
    for kind, table in means.items():
        print("{:10} {:16} {:.2f} / {:.2f}".format("mean", kind, *np.mean(table, axis=0)))
    print("Share in which the true accompaniment beats each trick")
    names = tricks(item.melody, item.backing.pitched, np.random.default_rng(0))
    for name, share in zip(names, np.mean(trick_wins, axis=0), strict=True):
        print(f"  {name:28} {share:.2f}")
    right, close = np.transpose(calls)
    print(
        f"True against a hard rival: {close.mean():.0%} too close to call. The order is right in "
        f"{right[close].mean():.1%} of those, and {right[~close].mean():.1%} of the rest."
    )


if __name__ == "__main__":
    main()
