"""The likeliest progressions under a melody, by Viterbi over the model's chances."""

from itertools import pairwise

import numpy as np

from composer.accompaniment.chords.hearing import hear
from composer.accompaniment.chords.model import STATES, chances, changes, shipped
from composer.pairing import tune_of
from music import Chord, Key, Song
from music.analysis.chords import AT_BAR
from music.analysis.key import find_key
from music.pitch import Mode
from music.time import Floats, Ints

# Costs are in nats, beside each beat's log chance.
CHANGING = np.array([-0.3, 0.3, 1.0])  # by stress: a bar line invites a new chord
GRAMMAR = 0.15  # the weight of how usual a change is
OPENING = 0.7  # for each beat of the tonic chord in the first bar
CLOSING = 3.0  # for each beat of the tonic chord under a last note that is the tonic
WORN = 0.8  # for each beat on a root that an earlier proposal had there
COLOUR = 0.6  # for a triad of the key in its other mode: none, once and twice by turns
WHIM = 0.3


class Harmoniser:
    """One melody's chords. A path is a state of the model for each beat from the first note."""

    def __init__(self, melody: Song, key: Key | None = None) -> None:
        self.key, tune = key or find_key(melody), tune_of(melody)
        heard = hear(tune, melody, self.key)
        # An upbeat needs no chord, and neither do the silent bars before the tune.
        full = [bar.start for bar in melody.bars if bar.number and bar.end > tune.onset[0]]
        first = int(heard.edges.searchsorted(full[0])) if full else 0
        self.edges, self.stress = heard.edges[first:], heard.stress[first:]
        self._fit = np.log(chances(heard, shipped())[first:] + 1e-9)
        home = STATES.index((self.key.tonic, self.key.mode))
        self._fit[np.cumsum(self.stress == AT_BAR) <= 1, home] += OPENING
        if tune.pitch[-1] % 12 == self.key.tonic:
            last = max(int(self.edges.searchsorted(tune.onset[-1], side="right")) - 1, 0)
            self._fit[last:, home] += CLOSING
        usual = GRAMMAR * (changes(shipped()) - changes(shipped()).max())
        self._moves = (usual - CHANGING[:, None, None]) * (1 - np.eye(len(STATES)))

    def paths(self, count: int, seed: int = 0) -> list[Ints]:
        """Up to `count` that differ. With seed 0 the first is the likeliest of all."""
        random, bar = np.random.default_rng(seed), np.cumsum(self.stress == AT_BAR)
        root = np.array([root for root, _ in STATES])
        other_mode: Mode = "minor" if self.key.mode == "major" else "major"
        relative = Key(self.key.fifths, other_mode)
        colours = [(relative.scale[degree], other_mode) for degree in (0, 3, 4)]
        coloured = COLOUR * np.array([state in colours for state in STATES])
        found: dict[bytes, Ints] = {}
        worn = np.zeros_like(self._fit)
        for attempt in range(2 * count):
            whims = WHIM * random.gumbel(size=(bar[-1] + 1, 12))[bar][:, root]
            path = self._best(
                self._fit - worn + attempt % 3 * coloured + whims * bool(seed or attempt)
            )
            worn = worn / 2 + WORN * (root == root[path, None])
            found.setdefault(path.tobytes(), path)
            if len(found) == count:
                break
        return list(found.values())

    def likelihood(self, path: Ints) -> Floats:
        """[beat]: how well each beat's chord suits the melody and follows the last, in nats."""
        moves = self._moves[self.stress, np.append(path[0], path[:-1]), path]
        return np.asarray(self._fit[np.arange(len(path)), path] + moves)

    def chords(self, path: Ints) -> tuple[Chord, ...]:
        cuts = [0, *(np.flatnonzero(np.diff(path)) + 1).tolist(), len(path)]
        times = self.edges.tolist()
        return tuple(Chord(times[a], times[b], *STATES[path[a]]) for a, b in pairwise(cuts))

    def _best(self, fit: Floats) -> Ints:
        score, origins = fit[0], []
        for beat in range(1, len(fit)):
            ways = score[:, None] + self._moves[self.stress[beat]]
            origins.append(ways.argmax(axis=0))
            score = ways.max(axis=0) + fit[beat]
        path = [int(score.argmax())]
        for origin in reversed(origins):
            path.append(origin[path[-1]])
        return np.array(path[::-1])


def propose_chords(
    melody: Song, key: Key | None = None, count: int = 3, seed: int = 0
) -> list[tuple[Chord, ...]]:
    """Up to `count` different progressions for a song's lead, the likeliest first."""
    harmoniser = Harmoniser(melody, key)
    return [harmoniser.chords(path) for path in harmoniser.paths(count, seed)]
