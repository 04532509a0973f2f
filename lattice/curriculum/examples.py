"""Where a topic can be seen: passages of music, and a cell of a rule."""

from dataclasses import dataclass

import numpy as np

from lattice.curriculum.score import SATB
from lattice.curriculum.topic import Sample, voice_bits
from lattice.explore.excerpts import telling_first
from lattice.rules import Collection, Counts, parse
from lattice.rules.counting import key_of
from music.time import Ints

MOST_EXAMPLES = 3


@dataclass(frozen=True)
class Example:
    key: str
    title: str
    first_bar: int
    last_bar: int
    marks: tuple[tuple[int, int], ...]  # each note's onset in ticks, and its sounding pitch


@dataclass(frozen=True)
class Pointer:
    """A pattern's id, and the keys of the context and cell where most of a topic's events fall."""

    rule: str
    context: str | None
    cell: str | None


def examples(sample: Sample, music: Collection, tune: Ints) -> tuple[Example, ...]:
    """Cases with both the condition and the event, short and telling, each from its own tune."""
    hits = np.flatnonzero(sample.hits)
    hits = hits[telling_first(music, sample.first[0, hits], sample.last[-1, hits])]
    span = (sample.last[-1] - sample.first[0])[hits]
    hits = hits[np.argsort(span > np.median(span), kind="stable")] if len(hits) else hits
    chosen = np.sort(np.unique(tune[hits], return_index=True)[1])[:MOST_EXAMPLES]
    return tuple(_example(sample, music, case) for case in hits[chosen])


def _example(sample: Sample, music: Collection, case: int) -> Example:
    spans = zip(sample.first[:, case], sample.last[:, case], strict=True)
    rows = np.concatenate([np.arange(first, last + 1) for first, last in spans])
    voices = [v for v in range(len(music.voices)) if sample.voices[case] & voice_bits(SATB[v])]
    piece = music.pieces[music.piece[rows[0]]]
    onsets, pitches = (column[rows][:, voices].ravel() for column in (music.onset, music.pitch))
    marks = sorted(set(zip(onsets.tolist(), (pitches - piece.shift).tolist(), strict=True)))
    # A held note may have begun in an earlier bar.
    own = music.piece == music.piece[rows[0]]
    begins = max(int(np.searchsorted(music.tick[own], marks[0][0], side="right")) - 1, 0)
    first_bar, last_bar = int(music.bar[own][begins]), int(music.bar[rows[-1]])
    if first_bar == last_bar and last_bar < music.bar[own].max():
        last_bar += 1  # one bar, perhaps a pickup, is too little to hear
    return Example(piece.key, piece.title, first_bar, last_bar, tuple(marks))


def pointer(rule: str, sample: Sample, music: Collection) -> Pointer:
    pattern = parse(rule)
    counts = Counts.of(music, pattern)
    shared = sample.voices & voice_bits(pattern.voices)
    about = (shared == sample.voices) | (shared == voice_bits(pattern.voices))
    ends = sample.last[-1][sample.hits & about]
    counted = np.searchsorted(counts.rows, ends[music.history[ends] >= pattern.n - 1])
    if not len(counted):
        return Pointer(rule, None, None)
    pairs = counts.pairs[counted]
    usual = counted[np.argmax(pairs == np.bincount(pairs).argmax())]
    context, cell = (key_of(s.value(s.index[usual])) for s in (counts.contexts, counts.cells))
    return Pointer(rule, context or None, cell)
