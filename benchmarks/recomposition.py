"""Recomposition on random pairings from a corpus, beside its targets and a pasted accompaniment.

python -m benchmarks.recomposition FOLDER

Each fragment comes from a different song, drawn from a set that is itself drawn at random. A donor
is compared in the bars that phrase matching gives it.
"""

import argparse
import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np

import music
from benchmarks.recomposition_figures import (
    Source,
    backing_of,
    cadence,
    common_length,
    early_upbeats,
    every_note,
    frame_of,
    harmony_figures,
    in_place,
    onset_f1,
    out_of_range,
    own_lead,
    pasted,
    roots_recovered,
    stepwise_share,
)
from lattice.fragments import KINDS, Kind, decompose, recompose
from music import Analysis, Key, Part, Song
from music.analysis.corpus import corpus_files

SETS = ("pop909", "lieder", "chorales", "band", "mutopia", "chopin", "quartets", "groove")
SLOTS: tuple[Kind, ...] = ("melody", "rhythm", "harmony", "texture")
METRES = ((4, 4), (3, 4), (2, 4), (6, 8), (5, 4))

Files = dict[str, list[Path]]
Pairing = dict[Kind, Source]

# Each figure's target, and whether more is better.
TARGETS = {
    "Melody notes kept in order": ("1.00", True),
    "Melody notes within half a beat": ("", True),
    "Donor texture onsets kept": ("1.00", True),
    "Rhythm onset F1": ("median ≥ 0.85", True),
    "Rhythm first: onset F1": ("1.00", True),
    "Rhythm first: melody kept": ("median ≥ 0.75", True),
    "Chord roots recovered": ("median ≥ 0.90", True),
    "Harmony first: roots recovered": ("", True),
    "Harmony first: melody kept": ("", True),
    "Accompaniment non-chord time": ("worst ≤ 0.08", False),
    "New non-chord notes by step": ("≥ 0.95", True),
    "Accompaniment above the lead": ("worst ≤ 0.05", False),
}


@cache
def load(file: Path) -> tuple[Song, Analysis]:
    song = music.read(file)
    return song, music.analyse(song)


def draw(
    files: Files, slot: Kind, bars: int | None, rng: random.Random, last: bool = False
) -> Source:
    """A random song, or that many bars of one, which has a fragment for `slot`.

    With `last`, they are the last bars of a song that closes on its tonic.
    """
    sets = ["band", "groove"] if slot == "drums" else [name for name in files if name != "groove"]
    while True:
        file = rng.choice(files[rng.choice(sets)])
        song, analysis = load(file)
        name, span = f"{file.parent.name}/{file.stem}", None
        if bars:
            if (latest := song.bars[-1].number - bars + 1) < 1:
                continue
            first = latest if last else rng.randint(1, latest)
            span = (first, first + bars - 1)
            name += f":{span[0]}-{span[1]}"
        source = Source(name, song, analysis, span)
        if getattr(source.fragments, slot) and (source.fragments.frame.closes or not last):
            return source


def slots_of(sources: Pairing) -> dict[str, object]:
    return {slot: getattr(source.fragments, slot) for slot, source in sources.items()}


def measure(sources: Pairing) -> tuple[dict[str, float], dict[str, float]]:
    """One pairing's figures, and those of the melody and donor accompaniment pasted unchanged."""
    chosen, melody, rhythm = slots_of(sources), *(sources[slot].fragments for slot in SLOTS[:2])
    mix, timed, bent = (recompose(**chosen, priority=[k]) for k in ("melody", "rhythm", "harmony"))
    song, tune = mix.song, melody.melody.notes.pitch + mix.key.tonic
    lead, timed_lead, bent_lead = (each.song.parts[0].notes for each in (mix, timed, bent))
    frame, texture = frame_of(mix, melody.frame), sources["texture"]
    own = own_lead(melody, frame)
    donor, onsets = pasted(texture.accompaniment(), texture.fragments.frame, frame)
    kept = np.intersect1d(donor.onset, backing_of(song).onset)
    figures = {
        "Melody notes kept in order": common_length(tune, lead.pitch) / len(tune),
        "Melody notes within half a beat": in_place(lead, own, frame),
        "Donor texture onsets kept": len(kept) / onsets if onsets else 1,
        "Rhythm onset F1": onset_f1(lead, rhythm, frame),
        "Rhythm first: onset F1": onset_f1(timed_lead, rhythm, frame_of(timed, melody.frame)),
        "Rhythm first: melody kept": common_length(tune, timed_lead.pitch) / len(tune),
        "Harmony first: roots recovered": roots_recovered(bent.song, frame, sources["harmony"]),
        "Harmony first: melody kept": common_length(tune, bent_lead.pitch) / len(tune),
        "New non-chord notes by step": stepwise_share(song),
    }
    figures["early"], figures["upbeats"] = early_upbeats(lead, own, frame)
    unchanged = replace(song, parts=(song.parts[0], Part("pasted", donor)))
    baseline = {"Rhythm onset F1": onset_f1(own, rhythm, frame)}
    return (
        figures | harmony_figures(song, frame, sources["harmony"]),
        baseline | harmony_figures(unchanged, frame, sources["harmony"]),
    )


def summary(figures: Sequence[dict[str, float]], name: str) -> str:
    """The median of one figure, then its worst."""
    values = [figure[name] for figure in figures if name in figure]
    worst = min if TARGETS[name][1] else max
    return f"{np.median(values):.3f} ({worst(values):.3f})" if values else ""


def report(title: str, pairings: list[Pairing]) -> None:
    figures, baselines = zip(*map(measure, pairings), strict=True)
    columns = {"all": figures}
    for name in ("pop909", "band"):
        sets = (sources["texture"].name.split("/")[0] for sources in pairings)
        columns[f"{name} texture"] = [f for f, of in zip(figures, sets, strict=True) if of == name]
    columns["pasted"] = baselines
    print(f"\n{title}, {len(pairings)} pairings: median (worst)")
    print(f"{'':32}", *(f"{heading:>15}" for heading in columns), " target")
    for name, (target, _) in TARGETS.items():
        print(f"{name:32}", *(f"{summary(c, name):>15}" for c in columns.values()), "", target)
    early, upbeats = (sum(each[name] for each in figures) for name in ("early", "upbeats"))
    print(f"Upbeats that come early: {early}/{upbeats}")
    print("Worst cases:")
    for name, (_, more_is_better) in TARGETS.items():
        values = np.array([figure[name] for figure in figures])
        if values.min() < values.max():
            worst = pairings[values.argmin() if more_is_better else values.argmax()]
            print(f"  {name}: {names(worst)}")


def report_endings(pairings: list[Pairing]) -> None:
    counts = Counter[str]()
    for sources in pairings:
        mix, melody = recompose(**slots_of(sources)), sources["melody"].fragments.melody
        last = melody.notes.pitch[-1] + mix.key.tonic
        counts.update(
            {k: int(v) for k, v in cadence(mix.song, frame_of(mix, melody.frame), last).items()}
        )
    print(f"\nA song's last 8 bars, with donors from anywhere, {len(pairings)} pairings")
    for name, count in counts.items():
        print(f"{name:50} {count:4}")


def report_everything(pairings: list[Pairing], rng: random.Random) -> None:
    """All nine fragments at once, under any ranking, and half the time in any key and metre."""
    faults = Counter(dict.fromkeys(["crashed", "lack a lead, backing or drums", "out of range"], 0))
    for sources in pairings:
        options = {"priority": rng.sample(KINDS, len(KINDS))}
        if rng.random() < 0.5:
            key = Key(rng.randint(-6, 6), rng.choice(["major", "minor"]))
            options |= {"key": key, "metre": rng.choice(METRES), "ending": rng.random() < 0.5}
        try:
            mix = recompose(**slots_of(sources), **options)
        except Exception as error:  # counted and named, so that the rest are still measured
            print(f"  {error!r}: {names(sources)}, {options}")
            faults["crashed"] += 1
            continue
        whole = {"lead", "drums"} < set(mix.roles)
        faults["lack a lead, backing or drums"] += not whole
        faults["out of range"] += out_of_range(mix.song) > 0
    counted = ", ".join(f"{count} {fault}" for fault, count in faults.items())
    print(f"\nAll nine fragments, {len(pairings)} pairings: {counted}")


def names(sources: Pairing) -> str:
    return ", ".join(f"{slot} {source.name}" for slot, source in sources.items())


def report_speed(pairings: dict[int, list[Pairing]]) -> None:
    """Against the time to take the texture's bars apart, given their analysis."""
    print(f"\n{'CPU ms':46} {'median':>7} {'95%':>7} {'worst':>7}")
    for bars, group in pairings.items():
        times = defaultdict(list)
        for sources in group:
            donor, chosen = sources["texture"], slots_of(sources)
            usual = {slot: chosen[slot] for slot in (*SLOTS, "drums")}
            work = {
                "decompose": partial(decompose, donor.song, donor.analysis, donor.bars),
                "recompose, five fragments": partial(recompose, **usual),
                "recompose, all nine": partial(recompose, **chosen, bars=bars),
            }
            for name, call in work.items():
                start = time.process_time()
                call()
                times[name].append(1000 * (time.process_time() - start))
        for name, values in times.items():
            figures = (f"{ms:7.1f}" for ms in np.percentile(values, [50, 95, 100]))
            print(f"{f'{bars} bars: {name}':46}", *figures)


def _on_pianos(song: music.Song) -> music.Song:
    return replace(song, parts=tuple(replace(part, program=0) for part in song.parts))


def report_round_trips(files: list[Path]) -> None:
    failed = []
    for file in files:
        song = music.read(file)
        fragments = decompose(song)
        own = {kind: getattr(fragments, kind) for kind in KINDS}
        mixes = [recompose(**slots, plain=False).song for slots in (own, own | {"bass": None})]
        if music.analyse(song).turns:  # a tune that is passed around comes back on one instrument
            song, *mixes = map(_on_pianos, (song, *mixes))
        if any(every_note(mix) != every_note(song) for mix in mixes):
            failed.append(file.name)
    print(f"Exact round trips, with and without the bass: {len(files) - len(failed)}/{len(files)}")
    print(*failed, sep="\n", end="")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", default="dev")
    parser.add_argument("--pairings", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--every-file", action="store_true", help="only round-trip, the whole corpus"
    )
    args = parser.parse_args()
    files = corpus_files(args.folder, args.split, SETS)
    rng = random.Random(args.seed)

    def pairings(
        length: Callable[[], int | None], slots: Sequence[Kind] = SLOTS, count: int = args.pairings
    ) -> list[Pairing]:
        lengths = [length() for _ in range(count)]
        return [{slot: draw(files, slot, bars, rng) for slot in slots} for bars in lengths]

    own = [file for group in files.values() for file in group[: args.pairings // 10]]
    report_round_trips(sorted(args.folder.glob("*/*.mid")) if args.every_file else own)
    if args.every_file:
        return
    report("Excerpts of 8–16 bars", pairings(lambda: rng.randint(8, 16)))
    report("Whole pieces", pairings(lambda: None))
    donors = pairings(lambda: 8, SLOTS[1:])
    report_endings([each | {"melody": draw(files, "melody", 8, rng, last=True)} for each in donors])
    lengths = (4, 8, 11, 16, None)
    report_everything(
        [{slot: draw(files, slot, rng.choice(lengths), rng) for slot in KINDS} for _ in donors], rng
    )
    speed = {bars: pairings(lambda bars=bars: bars, KINDS, args.pairings // 5) for bars in (8, 64)}
    for bars, group in speed.items():
        for sources in group:  # a band has the most parts
            sources["texture"] = draw({"band": files["band"]}, "texture", bars, rng)
    report_speed(speed)


if __name__ == "__main__":
    main()
