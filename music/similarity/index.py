"""Many songs' lines, end to end, and the search through them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from music.similarity.alignment import SLACK, align
from music.similarity.comparisons import COMPARISONS, Bits
from music.similarity.fingerprints import STEP, Aspect, steps
from music.similarity.matches import SIMILAR, Match
from music.similarity.passages import FEWEST_STEPS, Passages, columns
from music.similarity.seeding import Places, likely_places
from music.time import Floats

MOST_PLACES = 400  # that are aligned
OPENING = 3  # steps
FAINT = 0.3  # a passage with less of its evidence than this adds nothing to a song's likeness


class Index:
    """Making one only joins the lines, so it need not be kept from one search to the next."""

    def __init__(self, aspect: Aspect, lines: Sequence[bytes]) -> None:
        self.aspect, self.how = aspect, COMPARISONS[aspect]
        self.steps = steps(b"".join(lines))
        self.lengths = np.array([len(line) // STEP.itemsize for line in lines], np.int64)
        self.ends = self.lengths.cumsum()
        self.symbols = self.how.symbols(*columns(self.steps))

    def search(
        self, line: bytes, bars: tuple[int, int] | None = None, timed: bool = True
    ) -> list[Match]:
        """The songs that are like a line, or like some of its bars, with the most alike first.

        Without `timed`, the lengths of notes and chords are ignored. Raises ValueError if there is
        too little to go on.
        """
        query, how = steps(line, bars), self.how
        if len(query) < FEWEST_STEPS:
            things = {"harmony": "changes of chord", "drums": "drum hits"}.get(self.aspect, "notes")
            raise ValueError(f"a search needs at least {FEWEST_STEPS} {things}")
        passages = Passages.of(query, how)
        # The last symbol of a rhythm holds the final note's length, which nobody knows.
        seeds = passages.symbols[:-1] if self.aspect == "rhythm" else passages.symbols
        places = likely_places(self.symbols, self.ends, seeds, how.seed, MOST_PLACES)
        if not len(places.song):
            return []
        return self._matches(passages, places, timed or self.aspect in ("rhythm", "drums"))

    def _matches(self, passages: Passages, places: Places, timed: bool) -> list[Match]:
        ours, worth = passages.steps[:, places.passage], passages.worth[:, places.passage]
        at = places.start + np.arange(-SLACK, len(ours) + SLACK)[:, None]
        end = self.ends[places.song]
        begin = end - self.lengths[places.song]
        theirs = self.steps.take(at, mode="clip")
        found = align(ours, worth, theirs, (at >= begin) & (at < end), self.how, timed)
        enough, likeness = self._judged(found.bits, passages, places)

        # Among equals, a tune is best known by its opening, and a pattern by how often it comes.
        opens = (self.aspect == "melody") & (places.start < begin + OPENING)
        matches: dict[int, Match] = {}
        for place in np.lexsort((-found.bits, -places.density, ~opens, -likeness.round(2))):
            if enough[place] and (song := int(places.song[place])) not in matches:
                here = ours[found.in_query[:, place], place]
                there = theirs[found.in_window[:, place], place]
                shift = (int(there["value"][0]) - int(here["value"][0]) + 5) % 12 - 5
                matches[song] = Match(
                    self.aspect,
                    song,
                    likeness=min(float(likeness[place]), 1),
                    bars=(int(there["bar"][0]), int(there["bar"][1])),
                    query_bars=(int(here["bar"][0]), int(here["bar"][1])),
                    semitones=shift if self.aspect in ("melody", "harmony") else 0,
                    timed=timed,
                )
        return list(matches.values())

    def _judged(
        self, bits: Bits, passages: Passages, places: Places
    ) -> tuple[NDArray[np.bool_], Floats]:
        """For each place: whether it makes its song a match, and that song's likeness."""
        how, whole = self.how, passages.worth.sum(axis=0)[places.passage]
        enough = bits >= np.minimum(how.sure, how.least * whole)
        total = np.bincount(places.song, bits * (enough | (bits >= FAINT * whole)))[places.song]
        likeness: Floats = total / float(passages.worth.sum())
        # Passages that would each be too little may add up, as in two versions of a tune.
        return enough | ((total >= how.sure) & (likeness >= SIMILAR)), likeness
