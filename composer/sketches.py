"""A song in a few numbers a bar, so that a whole library can be searched without its notes."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from composer.arrangement import Source
from composer.pairing import backing_of, melody_of
from lattice.fragments import Fragments, decompose
from music import Analysis, Bar, Notes, Song, analyse
from music.analysis.roll import PITCHES, fold, lowest, piano_roll
from music.time import Floats, Ints, usual_qpm

VERSION = 1  # of what a stored sketch holds
MOST_BARS = 256  # later bars of a song are not searched
CROWDED = 400  # notes in a bar: it would take too long to try
PLACES = 48  # in a bar: sixteenths and triplets both fall on them
# Each semitone's step of the scale. Fragments change mode by step, so both modes share these.
STEPS = np.eye(7)[[0, 1, 1, 2, 2, 3, 3, 4, 5, 5, 6, 6]]
BACKBONE = range(35, 41)  # kicks, snares and claps, which carry a groove
TRIMMING = 0.35  # the weight of any other drum

# Steps are those that sound in each half of the bar. Hits are where notes start.
BAR = np.dtype(
    [(name, "<f4") for name in ("length", "beat", "qpm", "notes", "loudness")]
    + [(f"{layer} steps", "<f4", 14) for layer in ("lead", "chord", "bass")]
    + [(f"{layer} hits", "<f4", PLACES) for layer in ("lead", "backing", "drum")]
)
Sketch = NDArray[np.void]  # a BAR for each bar from bar 1


@dataclass(frozen=True)
class Catalogue:
    """Songs to choose from, by id. Only those that are shortlisted are ever taken apart."""

    sketches: Mapping[str, Sketch]
    fragments_of: Callable[[Source], Fragments]

    @staticmethod
    def of(songs: Mapping[str, Song]) -> "Catalogue":
        studied = {name: (song, analyse(song)) for name, song in songs.items()}
        sketches = {name: sketch(*each) for name, each in studied.items()}
        return Catalogue(sketches, cache(lambda s: decompose(*studied[s.song], bars=s.bars)))


def sketch(song: Song, analysis: Analysis) -> Sketch:
    bars = [bar for bar in song.bars if bar.number][:MOST_BARS]
    rows = np.zeros(len(bars), BAR)
    if not bars:
        return rows
    lead, backing = Notes(), song.pitched
    if analysis.lead is not None:
        lead, backing = (
            side(song, analysis.lead, analysis.turns).pitched for side in (melody_of, backing_of)
        )
    drums = Notes.join(part.notes for part in song.parts if part.drums)
    tones = [(c.start, c.end - c.start, tone) for c in analysis.chords for tone in c.pitch_classes]
    halves = [time for bar in bars for time in (bar.start, (bar.start + bar.end) / 2)]
    edges = np.array([*halves, bars[-1].end])
    for layer, roll in (
        ("lead", piano_roll(lead, edges)),
        ("chord", piano_roll(Notes(*np.reshape(tones, (-1, 3)).T), edges)),
        ("bass", np.eye(PITCHES + 1)[lowest(piano_roll(backing, edges) > 0.1), :-1]),
    ):
        from_tonic = np.roll(fold(roll), -analysis.key.tonic, axis=1)
        rows[f"{layer} steps"] = (from_tonic @ STEPS).clip(0, 1).reshape(len(bars), -1)
    rows["lead hits"] = np.sqrt(hits(lead, bars))
    rows["backing hits"] = np.sqrt(hits(backing, bars))
    rows["drum hits"] = hits(drums, bars, drum_weights(drums))
    played = Notes.join([song.pitched, drums])
    rows["notes"] = count = hits(played, bars).sum(axis=1)
    rows["loudness"] = hits(played, bars, played.velocity).sum(axis=1) / np.maximum(count, 1)
    rows["length"], rows["beat"] = np.transpose([(b.end - b.start, b.metre.beat) for b in bars])
    rows["qpm"] = usual_qpm(song.tempos, song.end)
    return rows


def pack(rows: Sketch) -> bytes:
    return zlib.compress(rows.tobytes())


def unpack(data: bytes) -> Sketch:
    return np.frombuffer(zlib.decompress(data), BAR)


def hits(notes: Notes, bars: Sequence[Bar], weights: Ints | Floats | None = None) -> Floats:
    """[bar, place]: how many notes start there, or their weights."""
    edges = [*(bar.start for bar in bars), bars[-1].end]
    place = np.interp(notes.onset, edges, PLACES * np.arange(len(edges)), left=-1)
    size = PLACES * len(bars)
    cells = np.bincount(np.rint(place).astype(np.int64) + 1, weights, size + 2)
    return np.asarray(cells[1 : size + 1].reshape(-1, PLACES), dtype=np.float64)


def drum_weights(drums: Notes) -> Floats:
    return np.where(np.isin(drums.pitch, BACKBONE), 1, TRIMMING)


def pulse(rows: Sketch) -> Floats:
    """[bar, place]: the beats as if they were played, the first the strongest."""
    beats = np.arange(PLACES) * (rows["length"] / rows["beat"])[:, None] / PLACES
    begins = np.diff(np.floor(beats + 0.04), prepend=-1) > 0
    return np.asarray(begins * np.where(np.arange(PLACES), 0.5, 1))


def passages(rows: Sketch, field: str, *lengths: int) -> list[tuple[int, int]]:
    """The first row and the length of each stretch worth taking from the bars that have a `field`.

    Stretches start a phrase apart, counted from each entry. They have the `lengths` where the song
    has as many bars, and otherwise as many fours as it has, or two bars, or one.
    """
    sounding = np.zeros(len(rows) + 2, dtype=bool)
    sounding[1:-1] = rows[field].any(axis=tuple(range(1, rows[field].ndim)))
    sounding[1:-1] |= sounding[:-2] & sounding[2:]  # a bar's rest does not end a stretch
    sounding[1:-1] &= rows["notes"] <= CROWDED
    runs = np.flatnonzero(sounding[1:] != sounding[:-1]).reshape(-1, 2).tolist()
    longest = max((end - start for start, end in runs), default=0)
    sizes = {n if n <= longest else longest // 4 * 4 or min(longest, 2) for n in lengths}
    return [
        (at, size)
        for start, end in runs
        for size in sorted(sizes)
        for at in range(start, end - size + 1, min(size, 4))
    ]


def metre_misfit(rows: Sketch, other: Sketch) -> Floats:
    """[bar]: 0 in the other's usual metre, and up to 1 where its beats must bend."""
    beats, own = np.median(other["length"] / other["beat"]), rows["length"] / rows["beat"]
    bent = np.where(own == beats, 0, np.where(np.log2(own / beats) % 1 == 0, 0.3, 1))
    # Only a dotted beat divides by three so often.
    lilting = (rows["beat"] % 27 == 0) != (np.median(other["beat"]) % 27 == 0)
    return np.asarray(np.minimum(bent + 0.6 * lilting, 1))


def tempo_misfit(rows: Sketch, other: Sketch) -> Floats:
    """[bar]: the doublings between its length on the clock and that of the other's usual bar."""
    usual = np.median(other["length"] / other["qpm"])
    return np.asarray(np.abs(np.log2(rows["length"] / rows["qpm"] / usual)))
