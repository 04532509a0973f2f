"""Whole accompaniments, searched for with the flow score.

Left to itself, a search for flow finds the score's blind spots. So it never picks a note. It only
chooses among real accompaniments' figures, and among chords that are likely under the melody.
"""

from dataclasses import replace
from itertools import cycle, islice, repeat

import numpy as np

import scoring
from composer.accompaniment.chords import Harmoniser
from composer.accompaniment.playing import play
from composer.accompaniment.proposal import Proposal
from composer.accompaniment.styles import shortlist
from composer.arrangement import Source
from composer.pairing import tune_of
from composer.sketches import Catalogue, sketch
from music import Analysis, Key, Song
from music.analysis.lead import find_lead
from music.notation.lyrics import with_parts
from music.time import Floats, Ints

SCREENED, SCREENED_BARS = 10, 8  # the styles that are tried, and over how much of the melody
BENDING = 0.5  # points of flow that a style loses for being played at half or double its pace
DRAFTS = 3  # progressions tried in each style
SPLICE = 2  # bars that are taken from one draft together
PULL = 0.25  # nats a beat that a point of flow is worth
ENOUGH = 4.0  # a bar earns nothing for flow beyond this, which is a little above real pairs'
LOYALTY = 0.7  # nats a beat for a take's own first draft, which keeps takes apart


class Accompanist:
    """Proposes accompaniments for the lead of a song, and pays no heed to its other parts."""

    def __init__(self, song: Song, catalogue: Catalogue, key: Key | None = None) -> None:
        tune, alone = tune_of(song), with_parts(song, find_lead(song) or 0)
        # The pedal changed with the old chords, and would blur the new ones.
        lead = replace(alone.parts[0], notes=tune, pedal=())
        self.melody = replace(alone, parts=(lead,), chords=())
        self._catalogue, self._harmoniser = catalogue, Harmoniser(self.melody, key)
        self.key = self._harmoniser.key
        self._sketch = sketch(replace(self.melody, pickup=0), Analysis(0, self.key, ()))

    def proposals(self, count: int = 3, seed: int = 0) -> list[Proposal]:
        """Up to `count` that differ in their chords, and in style while the library has more."""
        styles = islice(cycle(self.styles(count, seed)), count)
        found = (self.propose(style, take, seed) for take, style in enumerate(styles))
        return list({proposal.song: proposal for proposal in found}.values())

    def styles(self, count: int, seed: int = 0) -> list[Source]:
        """The library's passages that answer the melody's opening best, the best first."""
        bending = shortlist(self._sketch, self._catalogue, seed)
        listed = list(bending)[: max(SCREENED, count)]
        if len(listed) < 2:
            return listed
        first = next(b.number for b in self.melody.bars if b.end > self.melody.pitched.onset[0])
        last = min(first + SCREENED_BARS - 1, self.melody.bars[-1].number)
        opening = Accompanist(self.melody.excerpt(first, last), self._catalogue, self.key)
        (path,) = opening._harmoniser.paths(1)
        flows = {style: opening._play(path, style).flow.total for style in listed}
        return sorted(listed, key=lambda style: BENDING * bending[style] - flows[style])[:count]

    def propose(self, style: Source, take: int = 0, seed: int = 0) -> Proposal:
        """An accompaniment in one style. Each `take` starts from other chords."""
        paths = self._harmoniser.paths(take + DRAFTS, seed)
        paths = [paths[at % len(paths)] for at in range(take, take + min(DRAFTS, len(paths)))]
        drafts = [self._play(path, style) for path in paths]
        merits = list(map(self._merit, paths, drafts, repeat(paths[0])))
        group = self._bars // SPLICE
        best = np.array([np.bincount(group, merit) for merit in merits]).argmax(axis=0)
        spliced = np.array(paths)[best[group], np.arange(len(group))]
        totals = [merit.sum() for merit in merits]
        if not any(np.array_equal(spliced, path) for path in paths):
            drafts.append(self._play(spliced, style))
            totals.append(self._merit(spliced, drafts[-1], paths[0]).sum())
        return drafts[int(np.argmax(totals))]

    @property
    def _bars(self) -> Ints:
        """For each beat of a path, how many bars come before its own."""
        starts = [bar.start for bar in self.melody.bars if bar.number]
        return np.searchsorted(starts[1:], self._harmoniser.edges[:-1], side="right")

    def _merit(self, path: Ints, draft: Proposal, own: Ints) -> Floats:
        """[beat]: the chord's likelihood, and the flow of its bar."""
        by_bar = np.clip(draft.flow.bars, -ENOUGH, ENOUGH)
        flow = by_bar.take(self._bars + bool(self.melody.pickup), mode="clip")
        return np.asarray(self._harmoniser.likelihood(path) + PULL * flow + LOYALTY * (path == own))

    def _play(self, path: Ints, style: Source) -> Proposal:
        chords = self._harmoniser.chords(path)
        backing = play(self.melody, self.key, chords, self._catalogue.fragments_of(style))
        song = replace(self.melody, parts=(*self.melody.parts, *backing.parts), chords=chords)
        return Proposal(song, 0, self.key, scoring.flow(self.melody, backing), style)
