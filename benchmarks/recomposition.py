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
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

import numpy as np

import music
from lattice.fragments import KINDS, Fragments, Frame, Recomposition, decompose, recompose
from lattice.fragments.parts import MELODY_VELOCITY
from lattice.fragments.scales import degree_in_mode
from lattice.fragments.timing import Warp, match_bars
from music import Analysis, Notes, Part, Song
from music.analysis.corpus import corpus_files
from music.analysis.lead import top_line
from music.song import cut_chords
from music.time import Ints, lay_bars

SETS = ("pop909", "lieder", "chorales", "band", "mutopia", "chopin", "quartets")
SLOTS = ("melody", "rhythm", "harmony", "texture")

# Each figure's target, and whether more is better.
TARGETS = {
    "Melody notes kept in order": ("1.00", True),
    "Melody notes within half a beat": ("", True),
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

    @property
    def span(self) -> tuple[int, int]:
        return self.song.span(*self.bars) if self.bars else (0, self.song.bars[-1].end)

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
        if getattr(source.fragments(), slot) and (slot != "texture" or len(source.accompaniment())):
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


def onset_f1(lead: Notes, rhythm: Fragments, frame: Frame) -> float:
    slots = rhythm.rhythm.slots
    wanted, count = pasted(Notes(slots.onset, slots.end - slots.onset, 60), rhythm.frame, frame)
    total = count + len(lead)
    return 2 * len(np.intersect1d(wanted.onset, lead.onset)) / total if total else 1


def frame_of(mix: Recomposition, length: int) -> Frame:
    """A mix's first `length` bars, though its last ones be silent."""
    song = mix.song
    end = song.metres[-1].start + length * song.metres[-1].bar
    bars = lay_bars(song.metres, end, first_number=0 if song.pickup else 1)[:length]
    return Frame(mix.key, bars, song.tempos, song.pickup, True, (), None)


def roots_at(chords: tuple[music.Chord, ...], times: Ints) -> Ints:
    at = np.searchsorted([chord.start for chord in chords], times, side="right") - 1
    return np.where(at >= 0, np.array([chord.root for chord in chords])[at], -1)


def in_chord(song: Song, pitch: Ints, times: Ints) -> np.ndarray:
    tones = np.array([[p in chord.pitch_classes for p in range(12)] for chord in song.chords])
    at = np.searchsorted([chord.start for chord in song.chords], times, side="right") - 1
    return tones[at.clip(0), pitch % 12]


def roots_recovered(song: Song, frame: Frame, harmony: Source) -> float:
    """The share of beats on which a fresh analysis of the notes hears the donor's root.

    The root is counted from the tonic. Across modes it may also be the same degree of the scale.
    """
    own, key = harmony.analysis.key, frame.key
    chords = cut_chords(harmony.analysis.chords, *harmony.span)
    donor = harmony.fragments().frame
    # A chord is struck again in every bar, since the bars are taken one by one.
    times = np.union1d([chord.start for chord in chords], donor.edges[:-1])
    times = times[times >= chords[0].start]
    struck = Notes(times, np.diff(times, append=donor.end), roots_at(chords, times))
    laid, _ = pasted(struck, donor, frame)
    beats = frame.beats[:-1][frame.beats[:-1] >= laid.onset[0]]
    degrees = (laid.pitch[np.searchsorted(laid.onset, beats, side="right") - 1] - own.tonic) % 12
    heard = roots_at(music.analyse(replace(song, chords=(), keys=())).chords, beats)
    found = np.where(heard < 0, -1, (heard - key.tonic) % 12)
    in_mode = [degree_in_mode(degree, own.mode, key.mode) for degree in degrees.tolist()]
    return np.mean((found == degrees) | (found == in_mode))


def harmony_figures(song: Song, frame: Frame, harmony: Source) -> dict[str, float]:
    """How well the pitched parts after the first state the harmony and stay under the lead."""
    lead, rest = song.parts[0].notes, backing_of(song)
    outside = above = 0
    for chord in song.chords:
        overlap = np.minimum(rest.end, chord.end) - np.maximum(rest.onset, chord.start)
        outside += overlap.clip(0)[~np.isin(rest.pitch % 12, chord.pitch_classes)].sum()
    first = np.searchsorted(np.maximum.accumulate(lead.end), rest.onset, side="right")
    for pitch, a, b in zip(rest.pitch, first, np.searchsorted(lead.onset, rest.end), strict=True):
        above += a < b and pitch > lead.pitch[a:b].min()
    return {
        "Chord roots recovered": roots_recovered(song, frame, harmony),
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


def backing_of(song: Song) -> Notes:
    return replace(song, parts=song.parts[1:]).pitched


def in_place(lead: Notes, own: Notes, frame: Frame) -> float:
    """The share of melody notes that start within half a beat of their own time."""
    onset = lead.onset[lead.velocity >= MELODY_VELOCITY]
    return np.mean(2 * np.abs(onset - own.onset) <= frame.beat_length(own.onset))


def own_lead(fragments: Fragments, frame: Frame) -> Notes:
    """A song's lead in its own rhythm, bar for bar in `frame`."""
    slots, bars = fragments.rhythm.slots, np.arange(len(fragments.frame.bars))
    bar = fragments.frame.bar_at(slots.onset)
    warp = Warp.between(fragments.frame, frame, bars, cut=False)
    return Notes(warp(bar, slots.onset - fragments.frame.edges[bar]), 1, 60)


def measure(sources: dict[str, Source]) -> tuple[dict[str, float], dict[str, float]]:
    """One pairing's figures, and those of the melody and donor accompaniment pasted unchanged."""
    fragments = {slot: source.fragments() for slot, source in sources.items()}
    chosen = {slot: getattr(fragments[slot], slot) for slot in SLOTS}
    mix, other = recompose(**chosen), recompose(**chosen, first="rhythm")
    song, key, rhythm = mix.song, mix.key, fragments["rhythm"]
    tune = chosen["melody"].notes.pitch + key.tonic
    lead, other_lead = (m.song.parts[0].notes if m.has_lead else Notes() for m in (mix, other))
    frame = frame_of(mix, len(fragments["melody"].frame.bars))
    own = own_lead(fragments["melody"], frame)
    donor, onsets = pasted(sources["texture"].accompaniment(), fragments["texture"].frame, frame)
    kept = np.intersect1d(donor.onset, backing_of(song).onset)
    figures = {
        "Melody notes kept in order": common_length(tune, lead.pitch) / len(tune),
        "Melody notes within half a beat": in_place(lead, own, frame),
        "Donor texture onsets kept": len(kept) / onsets if onsets else 1,
        "Rhythm onset F1": onset_f1(lead, rhythm, frame),
        "Rhythm first: onset F1": onset_f1(other_lead, rhythm, frame_of(other, len(frame.bars))),
        "Rhythm first: melody kept": common_length(tune, other_lead.pitch) / len(tune),
        "New non-chord notes by step": stepwise_share(song),
    }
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


def report(title: str, pairings: list[dict[str, Source]]) -> None:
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
    print("Worst cases:")
    for name, (_, more_is_better) in TARGETS.items():
        values = np.array([figure[name] for figure in figures])
        if values.min() < values.max():
            worst = pairings[values.argmin() if more_is_better else values.argmax()]
            print(f"  {name}:", ", ".join(f"{slot} {s.name}" for slot, s in worst.items()))


def report_speed(pairings: list[dict[str, Source]]) -> None:
    times = defaultdict(list)

    def timed(name: str, work: Callable[[], object]) -> None:
        start = time.process_time()
        work()
        times[name].append(1000 * (time.process_time() - start))

    for sources in pairings:
        chosen = {slot: getattr(source.fragments(), slot) for slot, source in sources.items()}
        donor = sources["texture"]
        kind = "pop909 or band" if donor.name.startswith(("pop909", "band")) else "other"
        timed("decompose, given the analysis", donor.fragments)
        timed(f"recompose, {kind} texture", partial(recompose, **chosen))
    print(f"\n{'CPU ms for 16 bars (target 15)':40} {'median':>7} {'95%':>7} {'worst':>7}")
    for name, values in sorted(times.items()):
        print(f"{name:40}", *(f"{ms:7.1f}" for ms in np.percentile(values, [50, 95, 100])))


def report_round_trips(files: list[Path]) -> None:
    failed = []
    for file in files:
        song = music.read(file)
        fragments = decompose(song)
        own = {kind: getattr(fragments, kind) for kind in KINDS}
        mixes = (recompose(**slots, plain=False) for slots in (own, own | {"bass": None}))
        results = [mix.song.pitched for mix in mixes]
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
