"""The ART composer: its speed against artlib, its variety, and its tunes against real ones.

    python -m benchmarks.composer [speed] [variety] [tunes] [offers] [--corpus FOLDER]

`tunes` compares with the fiddle tunes and chorales that music21 installs or, given a FOLDER with
an index.csv, with the melodies of its dev split.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

import music
from composer import art, partner
from composer.art import DEFAULTS, PRESETS, FuzzyART
from composer.art.seeds import single_line
from composer.partner import TASKS, Brief
from music import Song
from music.analysis.corpus import corpus_files
from music.starters import STARTERS
from tests.support.person import Person, place, put, shelve
from tests.support.server import Server

SETS, MOST_SONGS, NOTES = ("pop909", "lieder", "chorales"), 30, 64


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The least processor time of a few runs."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def random_seeds(count: int) -> list[Song]:
    pitches = np.random.default_rng(0).integers(60, 72, (count, 3))
    return [art.typed(" ".join(map(str, seed))) for seed in pitches]


def patterns(pitches: list[int]) -> int:
    return len({tuple(pitches[at : at + 4]) for at in range(len(pitches) - 3)})


def speed() -> None:
    from artlib.optimized.backends.cpp.FuzzyART import FuzzyART as Peer

    line = np.random.default_rng(0).integers(0, 12, 2000)
    traces = np.zeros((len(line) + 1, 12))
    for at, pitch in enumerate(line):
        traces[at + 1] = 0.8 * traces[at]
        traces[at + 1, pitch] = 1
    faded = 0.8 * traces[:-1]
    probes = np.maximum(faded[:, None], np.eye(12))
    coded = np.concatenate([probes, 1 - probes], axis=2)  # the peer's inputs are made for it

    print("Probe 12 pitches and learn one, in ms a note")
    for vigilance in (0.5, 0.7, 0.82):

        def ours(rows: bool, vigilance: float = vigilance) -> FuzzyART:
            memory = FuzzyART(12, vigilance, 0.4, complement=True)
            for at, pitch in enumerate(line):
                memory.probe(probes[at]) if rows else memory.probe_each(faded[at])
                memory.learn(probes[at, pitch])
            return memory

        def theirs(vigilance: float = vigilance) -> None:
            peer = Peer(vigilance, 0.001, 0.4).partial_fit(coded[0, line[0], None])
            for at in range(1, len(line)):
                peer.predict(coded[at])
                peer.partial_fit(coded[at, line[at], None])

        each, rows, peer = (
            seconds(work) / 2 for work in (lambda: ours(False), lambda: ours(True), theirs)
        )
        print(
            f"  {len(ours(False)):4} nodes: artlib C++ {peer:.3f}, "
            f"probe_each {each:.3f} ({peer / each:.1f}×), probe {rows:.3f} ({peer / rows:.1f}×)"
        )
    seed = art.typed("C#4 D#4 G4")
    for name in ("tune", "paper"):
        settings = PRESETS[name].settings
        few, many = (
            seconds(lambda n=n, s=settings: art.compose(seed, s, notes=n), 2)
            for n in (1000, 10_000)
        )
        print(f"{name}: 1,000 notes {few:.2f} s, 10,000 notes {many:.2f} s ({many / few:.1f}×)")
    turns = [art.compose(seed, DEFAULTS.but(take=take), bars=2).song for take in range(100)]
    for count in (1, 100):
        took = seconds(lambda count=count: art.respond(turns[:count]))
        print(f"An answer after {count} turns: {1000 * took:.0f} ms")
    heard = music.analyse(song := STARTERS["open-windows"].load())
    brief = Brief(replace(song, chords=heard.chords), heard.key, heard.lead or 0, 1, 8)
    longer = replace(brief, song=replace(brief.song, until=2 * song.end), first=9, last=16)
    for task in TASKS:
        asked = longer if task in ("continue", "answer") else brief
        print(f"{task}, 8 bars: {1000 * seconds(partial(partner.offers, task, asked)):.0f} ms")


def any_settings(luck: Random) -> art.Settings:
    """Some of the components, with each memory's parameters at an extreme or in the middle."""
    values = {"decay": (0, 0.5, 0.99), "rate": (0.01, 0.4, 1), "vigilance": (0, 0.5, 1)}
    return DEFAULTS.but(
        components=luck.sample(DEFAULTS.components, luck.randint(1, 6)),
        **{
            f"{owner}_{name}": luck.choice(choices)
            for owner in ("pitch", "interval", "creative")
            for name, choices in values.items()
        },
        adventure=luck.choice((0, 0.5, 1)),
        creative_peak=luck.choice((None, 0.01, 1)),
        rhythm=luck.random() < 0.5,
    )


def variety() -> None:
    print("Distinct four-note patterns in notes 200 to 400: least, median, most")
    luck = Random(0)
    trials = {
        "defaults": [DEFAULTS] * 100,
        "any, with tuning": [any_settings(luck) for _ in range(60)],
    }
    trials |= {f"adventure {a}": [DEFAULTS.but(adventure=a)] * 20 for a in (0, 0.25, 0.75, 1)}
    trials |= {name: [PRESETS[name].settings] * 20 for name in PRESETS if name != "tune"}
    for name, settings in trials.items():
        pairs = zip(random_seeds(count := len(settings)), settings, strict=True)
        tunes = (art.compose(seed, each, notes=400) for seed, each in pairs)
        counts = [patterns([step.pitch for step in tune.steps[200:]]) for tune in tunes]
        print(f"  {name:16} {count:3} seeds: {min(counts)}, {np.median(counts):.0f}, {max(counts)}")


def traits(song: Song) -> dict[str, float]:
    """Plain statistics of the first notes."""
    notes = song.pitched[:NOTES]
    pitch, moves = notes.pitch, np.diff(notes.pitch)
    bars = [notes.cut(bar.start, bar.end) for bar in song.bars if bar.start <= notes.onset[-1]]
    rhythms = [tuple(bar.onset) for bar in bars if len(bar)]
    figures = [tuple(moves[at : at + 5]) for at in range(len(moves) - 4)]
    shares = np.bincount(pitch % 12) / len(pitch)
    gaps = np.diff(notes.onset)
    return {
        "steps": np.isin(abs(moves), (1, 2)).mean(),
        "repeats": (moves == 0).mean(),
        "mean move": abs(moves).mean(),
        "turns": (np.diff(np.sign(moves[moves != 0])) != 0).sum() / max((moves != 0).sum() - 1, 1),
        "range": np.ptp(pitch),
        "pitch entropy": -sum(share * np.log2(share) for share in shares if share),
        "figures again": np.mean([figures.count(each) > 1 for each in figures]),
        "rhythms again": np.mean([rhythms.count(each) > 1 for each in rhythms]),
        "long notes": (gaps >= 2 * np.median(gaps)).mean(),
    }


def real_melodies(corpus: Path | None, split: str) -> Iterator[Song]:
    if corpus:
        files = corpus_files(corpus, split, SETS)
        songs = (music.read(path) for paths in files.values() for path in paths[:MOST_SONGS])
    else:
        from lattice import curriculum

        keys = [k for s in ("fiddle tunes", "chorales") for k in curriculum.keys(s)[:MOST_SONGS]]
        songs = map(curriculum.song, keys)
    for song in songs:
        line = single_line(song.parts[0].notes)
        if len(line) >= NOTES * 3 // 4:
            yield Song((music.Part("", line),), song.metres)


def tunes(corpus: Path | None, split: str) -> None:
    real = list(real_melodies(corpus, split))
    seeds = random_seeds(60)
    groups = {
        "real": real,
        "tune": [art.compose(seed, notes=NOTES).song for seed in seeds],
        "paper": [art.compose(seed, PRESETS["paper"].settings, notes=NOTES).song for seed in seeds],
    }
    tables = {
        name: np.array([list(traits(song).values()) for song in songs])
        for name, songs in groups.items()
    }
    low, high = np.percentile(tables["real"], [5, 95], axis=0)
    inside = {name: (low <= table) & (table <= high) for name, table in tables.items()}
    print(f"The first {NOTES} notes: median (share within {len(real)} real melodies' 5th to 95th)")
    print(f"  {'':14}", *(f"{name:>13}" for name in groups))
    for at, trait in enumerate(traits(real[0])):
        cells = (
            f"{np.median(tables[n][:, at]):6.2f} ({inside[n][:, at].mean():4.0%})" for n in groups
        )
        print(f"  {trait:14}", *cells)
    print(f"  {'all at once':14}", *(f"{inside[name].all(axis=1).mean():13.0%}" for name in groups))
    steps = [step for seed in seeds[:20] for step in art.compose(seed).steps if not step.slot.firm]
    contested = np.mean([len({each.pitch for each in step.nominees}) > 1 for step in steps])
    weighed = np.mean([len({each.reward for each in step.nominees}) > 1 for step in steps])
    print(f"Outside returning motifs, the components disagree on {contested:.0%} of notes,")
    print(f"and their nominees' rewards differ on {weighed:.0%}")


def offers() -> None:
    """Through a real server, while someone else edits the room."""
    with TemporaryDirectory() as folder, Server(Path(folder)) as server:
        server.wait_for_starters()
        person = Person(server).sign_up(server.owner_link, "Owner")
        song = person.starter("open-windows")
        room = person.api("POST", "/rooms", json={})["id"]
        kinds = ("melody", "rhythm", "harmony", "bass", "texture", "drums")
        slots = (place(kind, song) for kind in kinds)
        person.edit(room, shelve(song), *slots, put("sections/a/bars", 16))
        path, keys = f"/rooms/{room}/sections/a", [[n / 3, 0.3, 60 + 2 * n] for n in range(6)]
        part = person.api("GET", f"{path}/players")[0]["id"]

        def ask(task: str, take: int) -> None:
            query = {"task": task, "part": part, "first": 9, "last": 16, "take": take}
            assert len(person.api("GET", f"{path}/offers", params=query)) >= 3

        def call() -> None:
            body = {"played": keys, "turns": turns[-80:]}
            turns.extend(person.api("POST", "/compose/answer", json=body)["turns"])

        print("Over HTTP, in ms: median, slowest")
        for task in TASKS:
            _report(f"{task}, 8 bars", [waited(ask, task, take) for take in range(8)])
        turns: list[object] = []
        _report("an answer to a call", [waited(call) for _ in range(60)])
        with person.socket(room) as socket, ThreadPoolExecutor(1) as pool:

            def edit(number: int) -> float:
                time.sleep(0.03)
                return waited(socket.edit, put("sections/a/name", f"Verse {number}"))

            _report("an edit, alone", [edit(number) for number in range(40)])
            asking = pool.map(ask, [*TASKS] * 12, range(60))
            _report("an edit, during offers", [edit(number) for number in range(40)])
            list(asking)


def waited(work: Callable[..., object], *args: object) -> float:
    start = time.perf_counter()
    work(*args)
    return 1000 * (time.perf_counter() - start)


def _report(what: str, times: list[float]) -> None:
    print(f"  {what:24} {np.median(times):5.0f} {max(times):5.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["speed", "variety", "tunes", "offers"])
    parser.add_argument("--corpus", type=Path)
    parser.add_argument("--split", default="dev")
    args = parser.parse_args()
    parts = {"speed": speed, "variety": variety, "offers": offers}
    parts["tunes"] = lambda: tunes(args.corpus, args.split)
    for name in args.parts:
        parts[name]()


if __name__ == "__main__":
    main()
