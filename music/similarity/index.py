"""Many songs' lines, end to end, and the search through them."""

from collections.abc import Sequence

import numpy as np

from music.similarity.alignment import SLACK, align
from music.similarity.comparisons import COMPARISONS
from music.similarity.fingerprints import STEP, Aspect, steps
from music.similarity.matches import SIMILAR, Match
from music.similarity.passages import FEWEST_STEPS, Passages, columns
from music.similarity.seeding import likely_places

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

        ours, worth = passages.steps[:, places.passage], passages.worth[:, places.passage]
        at = places.start + np.arange(-SLACK, len(ours) + SLACK)[:, None]
        end = self.ends[places.song]
        real = (at >= end - self.lengths[places.song]) & (at < end)
        theirs = self.steps.take(at, mode="clip")
        timed = timed or self.aspect in ("rhythm", "drums")
        found = align(ours, worth, theirs, real, how, timed)

        whole = worth.sum(axis=0)
        enough = found.bits >= np.minimum(how.sure, how.least * whole)
        counted = found.bits * (enough | (found.bits >= FAINT * whole))
        total = np.bincount(places.song, counted)
        likeness = total / passages.worth.sum()
        # Passages that would each be too little may add up, as in two versions of a tune.
        enough |= ((total >= how.sure) & (likeness >= SIMILAR))[places.song]
        matches: dict[int, Match] = {}
        # Among equals, a tune is best known by its opening, and a pattern by how often it comes.
        opens = (self.aspect == "melody") & (
            places.start < end - self.lengths[places.song] + OPENING
        )
        ranks = (-found.bits, -places.density, ~opens, -likeness[places.song].round(2))
        for place in np.lexsort(ranks):
            if enough[place] and (song := int(places.song[place])) not in matches:
                here = ours[found.in_query[:, place], place]
                there = theirs[found.in_window[:, place], place]
                shift = (int(there["value"][0]) - int(here["value"][0]) + 5) % 12 - 5
                matches[song] = Match(
                    self.aspect,
                    song,
                    likeness=min(float(likeness[song]), 1),
                    bars=(int(there["bar"][0]), int(there["bar"][1])),
                    query_bars=(int(here["bar"][0]), int(here["bar"][1])),
                    semitones=shift if self.aspect in ("melody", "harmony") else 0,
                    timed=timed,
                )
        return list(matches.values())
