"""A song's form: its phrases, grouped into sections that are lettered by their music."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from string import ascii_uppercase

import numpy as np

from music.analysis.phrases import SHORT, breaths, find_phrases
from music.chords import Chord
from music.notes import Notes
from music.song import Text
from music.time import Bar, Ints

SAMPLES = 8  # of the tune in each bar; the chords have half as many
ALIKE = 0.65  # the share of their samples on which two statements of a phrase agree
REMEMBERED = 64  # phrases, so that time grows only in proportion to length
LONGEST_SECTION = 8  # bars


@dataclass(frozen=True)
class Section:
    label: str  # a letter, which sections of the same music share
    phrases: tuple[int, ...]  # the length of each, in bars

    @property
    def bars(self) -> int:
        return sum(self.phrases)


def find_form(
    lead: Notes,
    chords: Sequence[Chord],
    drums: Notes,
    bars: Sequence[Bar],
    texts: Sequence[Text] = (),
) -> tuple[tuple[Section, ...], tuple[int, ...]]:
    """The sections of the bars after any pickup, and the ticks of upbeat before each bar.

    Where `texts` mark sections on bar lines, those stand, and the same words get the same letter.
    """
    if not bars:
        return (), ()
    first = int(bars[0].number == 0 and len(bars) > 1)
    breath, upbeat = breaths(lead, bars)
    samples = _samples(lead, chords, drums, bars)[first:]
    words = {text.start: text.words.casefold() for text in texts if text.kind == "section"}
    marked = {at: words[bar.start] for at, bar in enumerate(bars[first:]) if bar.start in words}
    cuts = sorted({0, *marked, len(samples)})
    groups = [find_phrases(breath[first:][a:b], samples[a:b]) for a, b in pairwise(cuts)]
    lengths = [length for group in groups for length in group]
    starts = [0, *accumulate(lengths)]
    if first:
        upbeat[1] = bars[0].end
    upbeat *= np.isin(np.arange(len(bars)) - first, starts)
    names: Sequence[Hashable] = [marked.get(cut) for cut in cuts[:-1]]
    if len(groups) == 1:
        tunes = _tunes([samples[start:end] for start, end in pairwise(starts)])
        names, groups = _grouped(tunes, lengths)
    letters = {name: _letter(index) for index, name in enumerate(dict.fromkeys(names))}
    sections = (Section(letters[name], tuple(own)) for name, own in zip(names, groups, strict=True))
    return tuple(sections), tuple(upbeat.tolist())


def _samples(lead: Notes, chords: Sequence[Chord], drums: Notes, bars: Sequence[Bar]) -> Ints:
    """[bar, sample]: the tune's pitch and the chord's root at even times, or else the drums."""
    start, end = np.array([(bar.start, bar.end) for bar in bars]).T[:, :, None]
    times = start + (end - start) * (2 * np.arange(SAMPLES) + 1) // (2 * SAMPLES)
    columns = []
    if len(lead):
        note = np.searchsorted(lead.onset, times, side="right") - 1
        columns.append(np.where((note >= 0) & (lead.end[note] > start), lead.pitch[note], -1))
    if chords:
        at = np.searchsorted([chord.start for chord in chords], times[:, ::2], side="right") - 1
        columns.append(np.array([chord.root for chord in chords])[at])
    if not columns:
        struck = np.append(0, (drums.pitch**3).cumsum())[
            np.searchsorted(drums.onset, times.ravel())
        ]
        columns.append(np.diff(struck, prepend=0).reshape(times.shape))
    return np.hstack(columns)


def _tunes(phrases: list[Ints]) -> list[int]:
    """For each phrase, the index of the first one like it."""
    firsts, tunes = list[int](), list[int]()
    for index, phrase in enumerate(phrases):
        likeness = {first: _likeness(phrases[first], phrase) for first in firsts[-REMEMBERED:]}
        nearest = max(likeness, key=likeness.__getitem__, default=index)
        if likeness.get(nearest, 0) < ALIKE:
            firsts.append(nearest := index)
        tunes.append(nearest)
    return tunes


def _likeness(one: Ints, other: Ints) -> float:
    """A phrase is known by how it starts, so its first two bars count double."""
    same = one[: len(other)] == other[: len(one)]
    return float((same.sum() + same[:2].sum()) / (max(one.size, other.size) + same[:2].size))


def _grouped(tunes: list[int], lengths: list[int]) -> tuple[list[int], list[list[int]]]:
    """Each section's first tune and its lengths. In a long song, phrases that go together join."""
    counts, pairs, long = Counter(tunes), Counter(pairwise(tunes)), sum(lengths) > SHORT
    firsts, groups = tunes[:1], [lengths[:1]]
    for (before, tune), length in zip(pairwise(tunes), lengths[1:], strict=True):
        inseparable = pairs[before, tune] == counts[before] == counts[tune]
        if long and inseparable and sum(groups[-1]) + length <= LONGEST_SECTION:
            groups[-1].append(length)
        else:
            firsts.append(tune)
            groups.append([length])
    return firsts, groups


def _letter(index: int) -> str:
    """A to Z, then A2 and so on."""
    lap, letter = divmod(index, len(ascii_uppercase))
    return ascii_uppercase[letter] + (str(lap + 1) if lap else "")
