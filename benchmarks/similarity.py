"""How well search by music finds what it should, and how often it offers what it should not.

    python -m benchmarks.similarity CORPUS [--split dev] [--queries 200] [--cache FILE]

The whole corpus is the library, and queries come from one split. There are two baselines: an exact
search for the query's symbols, and the cosine of TF-IDF vectors of their runs (three intervals, for
a melody). The cosine ranks every song, so it cannot say that nothing matches.
"""

import argparse
import csv
import pickle
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import sparse

import music
from music.similarity import Aspect, Fingerprint, Index, fingerprint
from music.similarity.fingerprints import Steps, steps
from music.similarity.passages import columns

Search = Callable[[bytes], Sequence[int]]


@dataclass(frozen=True)
class Piece:
    set: str
    title: str
    composer: str
    split: str
    fingerprint: Fingerprint


def read_corpus(corpus: Path, cache: Path | None) -> list[Piece]:
    with (corpus / "index.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    if cache and cache.exists():
        prints = pickle.loads(cache.read_bytes())
    else:
        prints = [fingerprint(music.read(corpus / row["file"])) for row in rows]
        if cache:
            cache.write_bytes(pickle.dumps(prints))
    return [
        Piece(row["set"], row["title"], row["composer"], row["split"], found)
        for row, found in zip(rows, prints, strict=True)
    ]


def searches(aspect: Aspect, lines: Sequence[bytes]) -> dict[str, Search]:
    index = Index(aspect, lines)

    def symbols(line: bytes) -> np.ndarray:
        found = index.how.symbols(*columns(steps(line))).astype(np.uint8)
        return found[:-1] if aspect == "rhythm" else found

    def runs(line: bytes) -> sparse.csr_array:
        said = np.pad(symbols(line), (0, index.how.seed * (len(symbols(line)) < index.how.seed)))
        codes = sliding_window_view(said, index.how.seed) @ 257 ** np.arange(index.how.seed)
        codes, counts = np.unique(codes % 1_000_003, return_counts=True)
        return sparse.csr_array((1 + np.log(counts), codes, [0, len(codes)]), (1, 1_000_003))

    texts = [symbols(line).tobytes() for line in lines]
    counts = sparse.vstack([runs(line) for line in lines])
    rarity = np.log(len(lines) / (1 + np.bincount(counts.indices, minlength=counts.shape[1])))
    vectors = (counts * rarity).tocsc()
    lengths = np.sqrt((vectors**2).sum(axis=1)) + 1e-9

    def exact(line: bytes) -> list[int]:
        wanted = symbols(line).tobytes()
        return [song for song, text in enumerate(texts) if wanted in text]

    def cosine(line: bytes) -> list[int]:
        query = runs(line)
        scores = vectors[:, query.indices] @ (query.data * rarity[query.indices]) / lengths
        return np.argsort(-scores)[:200].tolist()

    return {
        "Motet": lambda line: [match.song for match in index.search(line)],
        "exact": exact,
        "cosine": cosine,
    }


def misremembered(excerpt: Steps, aspect: Aspect, slips: int, random: np.random.Generator) -> bytes:
    """In another key and other note values, loosely timed, with steps wrong, added or left out."""
    value, length = excerpt["value"].astype(int).tolist(), list(2 ** (excerpt["gap"] / 12))

    def other(near: int) -> int:
        if aspect == "harmony":
            return int(random.integers(24))
        return near % 3 + 1 if aspect == "drums" else near + int(random.choice([-2, -1, 1, 2]))

    for slip in random.integers(aspect == "rhythm", 3, slips):
        at = random.integers(1, len(value) - 1)
        if slip == 0:
            value[at] = other(value[at])
        elif slip == 1:
            value.insert(at + 1, other(value[at]))
            length[at : at + 1] = [length[at] / 2] * 2
        else:
            del value[at]
            length[at - 1 : at + 1] = [length[at - 1] + length[at]]
    values, shift = np.array(value), random.integers(-6, 7)
    if aspect == "harmony":
        values = values // 12 * 12 + (values + shift) % 12
    elif aspect != "drums":
        values += shift
    speed = 1 if aspect == "drums" else random.choice([0.5, 1, 2])
    line = np.zeros(len(values), excerpt.dtype)
    loose = np.array(length) * speed * random.lognormal(0, 0.05, len(length))
    line["value"], line["gap"] = values, np.rint(12 * np.log2(loose)).clip(0)
    return line.tobytes()


def known_items(pieces: list[Piece], split: str, queries: int) -> None:
    print("An excerpt's own song comes first / in the first ten")
    tasks: dict[Aspect, list[tuple[int, int]]] = {
        "melody": [(8, 0), (8, 1), (16, 0), (16, 2), (32, 5)],
        "rhythm": [(24, 0), (24, 2)],
        "harmony": [(12, 0), (12, 1)],
        "drums": [(24, 0), (24, 2)],
    }
    for aspect, cases in tasks.items():
        lines = [piece.fingerprint.line(aspect) for piece in pieces]
        ways = searches(aspect, lines)
        for length, slips in cases:
            random = np.random.default_rng(0)
            long = [
                n
                for n, p in enumerate(pieces)
                if p.split == split and len(steps(lines[n])) > length
            ]
            ranks: dict[str, list[float]] = {name: [] for name in ways}
            for song in random.choice(long, queries):
                start = random.integers(len(steps(lines[song])) - length)
                query = misremembered(
                    steps(lines[song])[start : start + length], aspect, slips, random
                )
                for name, search in ways.items():
                    found = list(search(query))
                    ranks[name].append(found.index(song) if song in found else np.inf)
            results = (
                f"{name} {np.mean(np.less(rank, 1)):4.0%} / {np.mean(np.less(rank, 10)):4.0%}"
                for name, rank in ranks.items()
            )
            print(f"  {aspect:8}{length:3} steps, {slips} slips  ", *results, sep="   ")


def hymn_settings(pieces: list[Piece], split: str) -> None:
    """Chorales of one title nearly always set one tune, though some tunes go by several titles."""
    titles = {
        n: re.sub(r"\W", "", p.title.lower()) for n, p in enumerate(pieces) if p.set == "chorales"
    }
    others = {n: {m for m in titles if m != n and titles[m] == titles[n]} for n in titles}
    asked = [n for n in titles if others[n] and pieces[n].split == split]
    print(f"Other settings of a hymn, from {len(asked)} chorales: offered, mean average precision")
    for aspect in ("melody", "harmony"):
        lines = [piece.fingerprint.line(aspect) for piece in pieces]
        for name, search in searches(aspect, lines).items():
            offered, precision = [], []
            for song in asked:
                right = np.array(
                    [n in others[song] for n in search(lines[song]) if n != song], bool
                )
                offered.append(right.sum() / len(others[song]))
                so_far = right.cumsum() / np.arange(1, len(right) + 1)
                precision.append(so_far[right].sum() / len(others[song]))
            print(f"  {aspect:8}{name:7}{np.mean(offered):5.0%} {np.mean(precision):5.2f}")


def strangers(pieces: list[Piece], split: str, queries: int) -> None:
    """Songs by other composers are taken to be unrelated, though some do quote each other."""
    print("Songs offered another composer's: at all, as similar or closer; mean number")
    for aspect in ("melody", "harmony", "rhythm", "drums"):
        lines = [piece.fingerprint.line(aspect) for piece in pieces]
        index = Index(aspect, lines)
        asked = [n for n, p in enumerate(pieces) if p.split == split and len(steps(lines[n])) > 16]
        offers = [
            [
                m
                for m in index.search(lines[song])
                if pieces[m.song].composer != pieces[song].composer
            ]
            for song in np.random.default_rng(0).permutation(asked)[:queries]
        ]
        at_all = np.mean([bool(found) for found in offers])
        close = np.mean([any(not m.words.startswith("Shares") for m in found) for found in offers])
        print(f"  {aspect:8}{at_all:6.1%} {close:6.1%} {np.mean([len(f) for f in offers]):6.2f}")


def absent(pieces: list[Piece], split: str, queries: int) -> None:
    """A short run of notes really is in many songs. A long one should be in its own alone."""
    print("Excerpts of melody that are offered another composer's song")
    lines = [piece.fingerprint.tune for piece in pieces]
    index, random = Index("melody", lines), np.random.default_rng(0)
    asked = [n for n, p in enumerate(pieces) if p.split == split and len(steps(lines[n])) > 32]
    for length in (8, 16, 32):
        offered = []
        for song in random.choice(asked, queries):
            start = random.integers(len(steps(lines[song])) - length)
            found = index.search(steps(lines[song])[start : start + length].tobytes())
            offered.append(any(pieces[m.song].composer != pieces[song].composer for m in found))
        print(f"  {length:3} notes {np.mean(offered):6.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", choices=["train", "dev"], default="dev")
    parser.add_argument("--queries", type=int, default=200)
    parser.add_argument("--cache", type=Path, help="a file to keep the fingerprints in")
    args = parser.parse_args()
    pieces = read_corpus(args.corpus, args.cache)
    known_items(pieces, args.split, args.queries)
    hymn_settings(pieces, args.split)
    strangers(pieces, args.split, args.queries)
    absent(pieces, args.split, args.queries)


if __name__ == "__main__":
    main()
