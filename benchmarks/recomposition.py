"""Recomposition on random pairings from a corpus, beside its targets and a pasted accompaniment.

python -m benchmarks.recomposition FOLDER

Melody, rhythm, harmony and texture each come from a different song, drawn from a set that is itself
drawn at random. Every figure is read from the notes of the result. Donor bars are compared in a
plain loop, last bar to last bar, whichever bars the recomposition really took.
"""

import argparse
import random
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

import music
from lattice.fragments import KINDS, Fragments, Frame, decompose, recompose
from lattice.fragments.parts import MELODY_VELOCITY
from lattice.fragments.timing import Warp, match_bars
from music import Analysis, Notes, Part, Song
from music.analysis.corpus import corpus_files
from music.analysis.lead import top_line
from music.time import Ints

SETS = ("pop909", "lieder", "chorales", "band", "mutopia", "chopin", "quartets")
SLOTS = ("melody", "rhythm", "harmony", "texture")

# Each figure's target, and whether more is better.
TARGETS = {
    "Melody notes kept in order": ("1.00", True),
    "Donor texture onsets kept": ("1.00", True),
    "Rhythm onset F1": ("median ≥ 0.85", True),
    "Rhythm first: onset F1": ("1.00", True),
    "Rhythm first: melody kept": ("median ≥ 0.75", True),
    "Chord roots recovered": ("median ≥ 0.90", True),
    "Accompaniment non-chord time": ("worst ≤ 0.08", False),
    "New non-chord notes by step": ("≥ 0.95", True),
    "Accompaniment above the lead": ("worst ≤ 0.05", False),
}


@dataclass(frozen=True)
class Source:
    name: str
    song: Song
    analysis: Analysis
    bars: tuple[int, int] | None

    def fragments(self) -> Fragments:
        return decompose(self.song, self.analysis, self.bars)

    def accompaniment(self) -> Notes:
        song = self.song.excerpt(*self.bars) if self.bars else self.song
        parts = {i: p.notes for i, p in enumerate(song.parts) if len(p.notes) and not p.drums}
        if self.analysis.lead in parts:
            lead = parts[self.analysis.lead]
            parts[self.analysis.lead] = lead[~top_line(lead, len(parts) == 1)]
        return Notes.join(parts.values())


@cache
def load(file: Path) -> tuple[Song, Analysis]:
    song = music.read(file)
    return song, music.analyse(song)


def draw(files: dict[str, list[Path]], slot: str, bars: int | None, rng: random.Random) -> Source:
    """A random song, or that many bars of one, which has a fragment for `slot`."""
    while True:
        file = rng.choice(files[rng.choice(list(files))])
        song, analysis = load(file)
        name, span = f"{file.parent.name}/{file.stem}", None
        if bars:
            if song.bars[-1].number < bars:
                continue
            first = rng.randint(1, song.bars[-1].number - bars + 1)
            span = (first, first + bars - 1)
            name += f":{span[0]}-{span[1]}"
        source = Source(name, song, analysis, span)
        if getattr(source.fragments(), slot):
            return source


def common_length(wanted: Ints, found: Ints) -> int:
    """The length of the longest common subsequence."""
    row = np.zeros(len(found) + 1, dtype=np.int64)
    for pitch in wanted:
        row[1:] = np.maximum.accumulate(np.maximum(row[1:], row[:-1] + (found == pitch)))
    return int(row[-1])


def pasted(notes: Notes, donor: Frame, frame: Frame) -> tuple[Notes, int]:
    """A donor's notes at their own pitches in `frame`, and how many onsets its bars held."""
    matched = match_bars(donor, frame)
    row, onset, end = Warp.between(donor, frame, matched).place(notes.onset, notes.end)
    onsets = np.diff(np.searchsorted(np.unique(notes.onset), donor.edges))
    return Notes(onset, end - onset, notes.pitch[row]), int(onsets[matched[matched >= 0]].sum())


def onset_f1(song: Song, rhythm: Fragments) -> float:
    slots = rhythm.rhythm.slots
    donor = Notes(slots.onset, slots.end - slots.onset, 60)
    wanted, count = pasted(donor, rhythm.frame, frame_of(song))
    lead = song.parts[0].notes
    return 2 * len(np.intersect1d(wanted.onset, lead.onset)) / (count + len(lead))


def frame_of(song: Song) -> Frame:
    return Frame(music.Key(0), song.bars, song.tempos, song.pickup, True, (), None)


def roots_at(chords: tuple[music.Chord, ...], times: Ints) -> Ints:
    at = np.searchsorted([chord.start for chord in chords], times, side="right") - 1
    return np.where(at >= 0, np.array([chord.root for chord in chords])[at], -1)


def in_chord(song: Song, pitch: Ints, times: Ints) -> np.ndarray:
    tones = np.array([[p in chord.pitch_classes for p in range(12)] for chord in song.chords])
    at = np.searchsorted([chord.start for chord in song.chords], times, side="right") - 1
    return tones[at.clip(0), pitch % 12]


def harmony_figures(song: Song) -> dict[str, float]:
    """How well the parts after the first state the song's chord symbols and stay under its lead."""
    lead, rest = song.parts[0].notes, Notes.join(part.notes for part in song.parts[1:])
    beats = frame_of(song).beats[:-1]
    wanted = roots_at(song.chords, beats)
    found = roots_at(music.analyse(replace(song, chords=(), keys=())).chords, beats)
    outside = above = 0
    for chord in song.chords:
        overlap = np.minimum(rest.end, chord.end) - np.maximum(rest.onset, chord.start)
        outside += overlap.clip(0)[~np.isin(rest.pitch % 12, chord.pitch_classes)].sum()
    first = np.searchsorted(np.maximum.accumulate(lead.end), rest.onset, side="right")
    for pitch, a, b in zip(rest.pitch, first, np.searchsorted(lead.onset, rest.end), strict=True):
        above += a < b and pitch > lead.pitch[a:b].min()
    return {
        "Chord roots recovered": np.mean((wanted == found)[wanted >= 0]),
        "Accompaniment non-chord time": outside / max(rest.duration.sum(), 1),
        "Accompaniment above the lead": above / max(len(rest), 1),
    }


def stepwise_share(song: Song) -> float:
    """Of the new notes outside their chord, the share that are reached and left by step."""
    lead = song.parts[0].notes
    new = lead.velocity < MELODY_VELOCITY
    steps = np.isin(np.abs(np.diff(lead.pitch, prepend=-9, append=-9)), (1, 2))
    outside = new & ~in_chord(song, lead.pitch, lead.onset)
    return np.mean((steps[:-1] & steps[1:])[outside]) if outside.any() else 1.0


def measure(sources: dict[str, Source]) -> tuple[dict[str, float], dict[str, float]]:
    """One pairing's figures, and those of its donor accompaniment pasted unchanged."""
    fragments = {slot: source.fragments() for slot, source in sources.items()}
    chosen = {slot: getattr(fragments[slot], slot) for slot in SLOTS}
    song, other = recompose(**chosen).song, recompose(**chosen, first="rhythm").song
    tune = chosen["melody"].notes.pitch + chosen["melody"].frame.key.tonic
    donor, onsets = pasted(
        sources["texture"].accompaniment(), fragments["texture"].frame, frame_of(song)
    )
    played = Notes.join(part.notes for part in song.parts[1:])
    figures = {
        "Melody notes kept in order": common_length(tune, song.parts[0].notes.pitch) / len(tune),
        "Donor texture onsets kept": len(np.intersect1d(donor.onset, played.onset))
        / max(onsets, 1),
        "Rhythm onset F1": onset_f1(song, fragments["rhythm"]),
        "Rhythm first: onset F1": onset_f1(other, fragments["rhythm"]),
        "Rhythm first: melody kept": common_length(tune, other.parts[0].notes.pitch) / len(tune),
        "New non-chord notes by step": stepwise_share(song),
    }
    baseline = replace(song, parts=(song.parts[0], Part("pasted", donor)))
    return figures | harmony_figures(song), harmony_figures(baseline)


def report(title: str, pairings: list[dict[str, Source]]) -> None:
    figures, baselines = zip(*map(measure, pairings), strict=True)
    print(f"\n{title}, {len(pairings)} pairings")
    print(f"{'':30} {'median':>7} {'mean':>7} {'worst':>7} {'pasted':>7}  target")
    worst_cases = []
    for name, (target, more_is_better) in TARGETS.items():
        values = np.array([figure[name] for figure in figures])
        worst = int(values.argmin() if more_is_better else values.argmax())
        base = f"{np.median([b[name] for b in baselines]):.3f}" if name in baselines[0] else ""
        middle = f"{np.median(values):7.3f} {values.mean():7.3f}"
        print(f"{name:30} {middle} {values[worst]:7.3f} {base:>7}  {target}")
        if values.min() < values.max():
            sources = ", ".join(f"{slot} {s.name}" for slot, s in pairings[worst].items())
            worst_cases.append(f"  {name}: {sources}")
    print("Worst cases:", *worst_cases, sep="\n")


def cpu_ms(work: Callable[[], object]) -> float:
    """The least of three runs."""
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(1000 * (time.process_time() - start))
    return min(times)


def report_speed(pairings: list[dict[str, Source]]) -> None:
    times = defaultdict(list)
    for sources in pairings:
        chosen = {slot: getattr(source.fragments(), slot) for slot, source in sources.items()}
        donor = sources["texture"]
        kind = "band" if donor.name.startswith("band") else "other"
        times["decompose (target 5)"].append(cpu_ms(donor.fragments))
        times[f"recompose, {kind} texture (target {25 if kind == 'band' else 15})"].append(
            cpu_ms(lambda chosen=chosen: recompose(**chosen))
        )
    print(f"\n{'CPU ms for 16 bars':40} {'median':>7} {'95%':>7}")
    for name, values in sorted(times.items()):
        print(f"{name:40} {np.median(values):7.1f} {np.percentile(values, 95):7.1f}")


def report_round_trips(files: list[Path]) -> None:
    failed = []
    for file in files:
        song = music.read(file)
        fragments = decompose(song)
        own = {kind: getattr(fragments, kind) for kind in KINDS}
        results = [recompose(**slots).song.pitched for slots in (own, own | {"bass": None})]
        if not all(
            np.array_equal(getattr(notes, column), getattr(song.pitched, column))
            for notes in results
            for column in ("onset", "duration", "pitch")
        ):
            failed.append(file.name)
    print(f"Exact round trips, with and without the bass: {len(files) - len(failed)}/{len(files)}")
    print(*failed, sep="\n", end="")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", default="dev")
    parser.add_argument("--pairings", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--every-file", action="store_true", help="round-trip the whole corpus")
    args = parser.parse_args()
    files = corpus_files(args.folder, args.split, SETS)
    rng = random.Random(args.seed)

    def pairings(length: Callable[[], int | None]) -> list[dict[str, Source]]:
        lengths = [length() for _ in range(args.pairings)]
        return [{slot: draw(files, slot, bars, rng) for slot in SLOTS} for bars in lengths]

    own = [file for group in files.values() for file in group[: args.pairings]]
    report_round_trips(sorted(args.folder.glob("*/*.mid")) if args.every_file else own)
    report("Excerpts of 8–16 bars", pairings(lambda: rng.randint(8, 16)))
    report("Whole pieces", pairings(lambda: None))
    report_speed(pairings(lambda: 16))


if __name__ == "__main__":
    main()
