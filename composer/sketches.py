"""A song in a few numbers a bar, so that a whole library can be searched without its notes."""

import io
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cache

import numpy as np
from numpy.typing import NDArray

from composer.arrangement import Source
from composer.pairing import backing_of, melody_of
from lattice.fragments import Fragments, decompose
from music import Analysis, Bar, Notes, Song, analyse
from music.analysis.roll import fold, lowest, piano_roll
from music.time import Floats, Ints

Singles = NDArray[np.float32]

VERSION = 1
MOST_BARS = 256  # later bars of a song are not searched
PLACES = 48  # in a bar: sixteenths and triplets both fall on them
# Each semitone's step of the scale. Fragments change mode by step, so both modes share these.
STEPS = np.eye(7)[[0, 1, 1, 2, 2, 3, 3, 4, 5, 5, 6, 6]]
BACKBONE = (35, 36, 37, 38, 39, 40)  # kicks, snares and claps, which carry a groove
TRIMMING = 0.35  # the weight of any other drum


@dataclass(frozen=True, eq=False)
class Sketch:
    """A row for each bar from bar 1. Steps are [bar, half and step]; hits are [bar, place]."""

    metre: Ints  # [bar, (length, beat)] in ticks
    qpm: Singles
    loudness: Singles
    lead_steps: Singles
    chord_steps: Singles
    bass_steps: Singles
    lead_hits: Singles
    backing_hits: Singles
    drum_hits: Singles

    def __len__(self) -> int:
        return len(self.metre)

    @staticmethod
    def of(song: Song, analysis: Analysis) -> "Sketch":
        bars = [bar for bar in song.bars if bar.number][:MOST_BARS] or list(song.bars)
        lead, backing = Notes(), song.pitched
        if analysis.lead is not None:
            lead = melody_of(song, analysis.lead).pitched
            backing = backing_of(song, analysis.lead).pitched
        drums = Notes.join(part.notes for part in song.parts if part.drums)
        tones = [(c.start, c.end - c.start, tone) for c in analysis.chords for tone in c.pitch_classes]
        edges = np.array([0, *(t for b in bars for t in (b.start, (b.start + b.end) // 2))])
        edges = np.append(edges[1:], bars[-1].end) if bars else np.array([0, 1])
        under = piano_roll(backing, edges)
        bottom = np.eye(under.shape[1] + 1)[lowest(under > 0.1), :-1]

        def steps(roll: Floats) -> Floats:
            from_tonic = np.roll(fold(roll), -analysis.key.tonic, axis=1)
            return (from_tonic @ STEPS).clip(0, 1)[: 2 * len(bars)].reshape(len(bars), 14)

        everything = Notes.join([song.pitched, drums])
        count = hits(everything, bars, None).sum(axis=1)
        rows = (
            np.full(len(bars), song.tempos[0].qpm),
            hits(everything, bars, everything.velocity).sum(axis=1) / np.maximum(count, 1),
            steps(piano_roll(lead, edges)),
            steps(piano_roll(Notes(*np.reshape(tones, (-1, 3)).T), edges)),
            steps(bottom),
            np.sqrt(hits(lead, bars, None)),
            np.sqrt(hits(backing, bars, None)),
            hits(drums, bars, np.where(np.isin(drums.pitch, BACKBONE), 1, TRIMMING)),
        )
        metre = np.array([(bar.end - bar.start, bar.metre.beat) for bar in bars], dtype=np.int64)
        return Sketch(metre.reshape(-1, 2), *(row.astype(np.float32) for row in rows))

    def to_bytes(self) -> bytes:
        np.savez_compressed(file := io.BytesIO(), allow_pickle=False, **vars(self))
        return file.getvalue()

    @staticmethod
    def from_bytes(data: bytes) -> "Sketch":
        with np.load(io.BytesIO(data)) as stored:
            return Sketch(*(stored[field.name] for field in fields(Sketch)))


@dataclass(frozen=True)
class Library:
    """Songs to choose from, by id. Only those that are shortlisted are ever taken apart."""

    sketches: Mapping[str, Sketch]
    fragments_of: Callable[[Source], Fragments]

    @staticmethod
    def of(songs: Mapping[str, Song]) -> "Library":
        studied = {name: (song, analyse(song)) for name, song in songs.items()}
        sketches = {name: Sketch.of(*each) for name, each in studied.items()}
        return Library(sketches, cache(lambda s: decompose(*studied[s.song], bars=s.bars)))


def hits(notes: Notes, bars: list[Bar], weights: Ints | Floats | None) -> Floats:
    """[bar, place]: how many notes start there, or their weights."""
    edges = [*(bar.start for bar in bars), bars[-1].end] if bars else [0]
    place = np.interp(notes.onset, edges, PLACES * np.arange(len(edges)), left=-1)
    size = PLACES * len(bars)
    cells = np.bincount(np.rint(place).astype(np.int64) + 1, weights, size + 2)
    return np.asarray(cells[1 : size + 1].reshape(-1, PLACES), dtype=np.float64)


def passages(present: NDArray[np.bool_], length: int) -> list[tuple[int, int]]:
    """The first row and the length of each stretch worth taking from the bars that are `present`.

    Stretches are counted in phrases from each entry. They are `length` bars where the song has as
    many, and otherwise a loop that divides into fours.
    """
    # A bar's rest does not end a stretch.
    sounding = present | (np.append(False, present[:-1]) & np.append(present[1:], False))
    runs = np.flatnonzero(np.diff(sounding, prepend=False, append=False)).reshape(-1, 2).tolist()
    longest = min(length, max((end - start for start, end in runs), default=0))
    size = longest if longest == length else 2 ** longest.bit_length() // 2
    return [(at, size) for start, end in runs for at in range(start, end - size + 1, min(size, 4))]


def metre_misfit(sketch: Sketch, other: Sketch) -> Floats:
    """[bar of `sketch`]: 0 in the other's usual metre, and up to 1 where its beats must bend."""
    length, beat = np.sort(other.metre, axis=0)[len(other) // 2]
    beats, own = length / beat, sketch.metre[:, 0] / sketch.metre[:, 1]
    doubled = np.log2(own / beats) % 1 == 0
    swung = (sketch.metre[:, 1] % 27 == 0) != (beat % 27 == 0)  # a dotted beat has one more three
    return np.minimum(np.where(own == beats, 0, np.where(doubled, 0.3, 1)) + 0.6 * swung, 1)


def tempo_misfit(sketch: Sketch, other: Sketch) -> float:
    """How many doublings lie between the lengths of their bars on the clock."""
    own, theirs = (each.metre[len(each) // 2, 0] / each.qpm[0] for each in (sketch, other))
    return abs(float(np.log2(own / theirs)))
