"""Real phrases of a style: whole ones to set as exercises, and short ones to show a rule."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from lattice.explore.excerpts import varied, within
from lattice.memory import remembered
from lattice.names.description import read
from lattice.names.words import sentences
from lattice.rules import Collection
from lattice.rules.collection import DOWNBEAT, OFF_BEAT, PER_SLICE, PER_VOICE, count_up
from lattice.space import columns
from lattice.teaching.chords import Chords
from lattice.teaching.feedback import places
from lattice.teaching.lesson import Clip
from lattice.teaching.phrases import Phrase
from lattice.teaching.textbook import Check
from lattice.teaching.variants import keeps
from music import QUARTER
from music.time import Ints

SHORTEST, LONGEST = 6, 10  # chords in an exercise
MOST_TRIED = 400
VARIETY = 25  # how far chance may outweigh plainness
LEAD_IN, LEAD_OUT = 5, 3  # chords around an example


@remembered
def plain(style: Collection) -> Collection:
    """The style as a pupil writes: a chord for each beat or note of the tune, and no others."""
    keep = (style.beat != OFF_BEAT) | (style.onset[:, 0] == style.tick) | (style.history == 0)
    rows = np.flatnonzero(keep)
    kept = {name: getattr(style, name)[rows] for name in PER_VOICE + PER_SLICE}
    kept["history"] = count_up(kept["history"] == 0)
    kept["duration"] = np.add.reduceat(style.duration, rows)
    sizes = np.bincount(style.piece[rows], minlength=len(style.pieces)).tolist()
    pieces = (replace(p, slices=n, shift=0) for p, n in zip(style.pieces, sizes, strict=True))
    return replace(style, pieces=tuple(pieces), **kept)


def sound_phrases(
    style: Collection, checks: Sequence[Check], seed: int
) -> Iterator[tuple[Phrase, str]]:
    """Phrases that keep all these rules, with their titles. The plainest tend to come first."""
    music, random = plain(style), np.random.default_rng(seed)
    spans = _spans(music)
    chords = Chords.of(music)
    faults = np.sum([0 * music.tick, *(check.broken(chords) for check in checks)], axis=0)
    scale = (0, 2, 4, 5, 7, 9, 11)
    foreign = ~np.isin(music.pitch % 12, scale) & (music.degree != 11)
    fuss = foreign.any(axis=1) + 0.5 * (music.beat == OFF_BEAT) * (len(music.voices) > 1)
    fuss += abs(music.pitch[:, 0] - np.median(music.pitch[:, 0])) / 12  # room for the other voices
    faults, fuss = (np.diff(np.append(0, each.cumsum())[spans]).ravel() for each in (faults, fuss))
    strays = ~np.isin(music.degree[spans[:, 1] - 1, -1], (0, 7))  # it ends in another key
    order = np.lexsort((fuss + 3 * strays + VARIETY * random.random(len(spans)), faults))
    for first, end in spans[order[:MOST_TRIED]].tolist():
        phrase = phrase_of(music, first, end)
        if keeps(phrase, checks):
            yield phrase, music.pieces[music.piece[first]].title


def example(style: Collection, id: str, cell: str, context: str, take: int = 0) -> Clip:
    """A place where the music has one bar of a rule's histogram."""
    reading = read(style, id)
    here = reading.counts.cells.index == reading.cells.index.get(cell, -1)
    if not len(found := varied(reading, np.flatnonzero(within(reading, context) & here))):
        raise ValueError("that never happens in this music")
    at = int(found[take % len(found)])
    row, reach = int(reading.counts.rows[at]), reading.pattern.n - 1
    first, end = row - min(int(style.history[row]), LEAD_IN), row + 1
    while first < row - reach and style.beat[first] == OFF_BEAT:
        first += 1
    while end < min(row + 1 + LEAD_OUT, len(style)) and style.history[end]:
        end += 1
    voices = tuple(columns(reading.pattern.voices, style.voices))
    given = reading.contexts[int(reading.counts.contexts.index[at])]
    when = f"{reading.condition(given)}, " if given else ""
    return Clip(
        title=style.pieces[style.piece[row]].title[:120],
        caption=sentences(when + reading.event(reading.cells[reading.cells.index[cell]]))[:400],
        phrase=phrase_of(style, first, end),
        marked=places([row - first], voices),
        given=places(range(row - first - reach, row - first), voices),
    )


def phrase_of(music: Collection, first: int, end: int) -> Phrase:
    """Some slices in a row, in the metre that their piece seems to have."""
    own = music.piece == music.piece[first]
    tick, beat = music.tick[own], music.beat[own]
    downbeats = tick[beat == DOWNBEAT]
    eighths = _usual_gap(downbeats, 8)
    compound = eighths % 3 == 0 and _usual_gap(tick[beat != OFF_BEAT], 2) == 3
    since = music.tick[first] - max(downbeats[downbeats <= music.tick[first]], default=0)
    times = np.append(music.tick[first:end], music.tick[end - 1] + music.duration[end - 1])
    # Played music is a little off the grid of 24ths that sixteenths and triplets share.
    lengths = np.clip(np.diff(np.rint(times * 24 / QUARTER)), 1, 24 * 8) / 24
    return Phrase(
        pitch=music.pitch[first:end].clip(12, 115).tolist(),
        lengths=lengths.tolist(),
        mode=music.pieces[music.piece[first]].mode,
        metre=(eighths, 8) if compound or eighths % 2 else (eighths // 2, 4),
        start=round(since * 24 / QUARTER) % (12 * eighths) / 24,
        qpm=int(np.clip(200 * np.median(lengths), 44, 76)),
        closes=bool(music.fermata[end - 1]),
        pauses=tuple(np.flatnonzero(music.fermata[first:end]).tolist()),
    )


def _usual_gap(ticks: Ints, otherwise: int) -> int:
    """In eighth notes."""
    gaps = np.rint(np.diff(ticks) * 2 / QUARTER).astype(int)
    gaps = gaps[(gaps > 1) & (gaps <= 24)]
    return int(np.bincount(gaps).argmax()) if len(gaps) else otherwise


@remembered
def _spans(music: Collection) -> Ints:
    """[phrase, first and end row]: from one fermata to the next, or just the end of that. In music
    with few fermatas, from a downbeat to a later beat."""
    breaks = np.append(np.flatnonzero(music.history == 0), len(music))
    ends = np.flatnonzero(music.fermata > np.roll(music.fermata, -1)) + 1
    cuts = pairwise(np.union1d(breaks, ends).tolist())
    whole = [(a, b) for a, b in cuts if b - a >= SHORTEST and music.fermata[b - 1]]
    spans = [(a, b) for a, b in whole if b - a <= LONGEST]
    spans += [(b - SHORTEST, b) for a, b in whole if b - a > SHORTEST + 1]
    if len(spans) < len(music) / 100:
        starts = np.flatnonzero(music.beat == DOWNBEAT)
        starts = starts if len(starts) > 20 else np.arange(0, len(music), SHORTEST)
        lasts = np.minimum(starts[:, None] + np.arange(SHORTEST, LONGEST), len(music) - 1)
        last = lasts[np.arange(len(starts)), music.beat[lasts].argmax(axis=1)]
        unbroken = (music.history[last] >= last - starts) & (last - starts >= SHORTEST)
        spans = list(zip(starts[unbroken], last[unbroken] + 1, strict=True))
    return np.array(spans, dtype=np.int64).reshape(-1, 2)
