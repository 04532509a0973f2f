"""Terms as small whole numbers, for the notes that were written and those that might have been."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from lattice import Lattice, Space
from lattice.grids import strides
from lattice.maps import pack
from lattice.memory import remembered
from lattice.rules.collection import Collection
from lattice.rules.patterns import CUES, MOTIONS, Pattern, Term, moves
from music.time import Ints

ORDER = "SBAT"
RISES = np.roll(np.arange(-127, 128), -127)  # each stands at its own index, as Python counts


def voice_of(pattern: Pattern) -> str:
    """The voice that a rule helps to pick."""
    return max(pattern.voices, key=ORDER.index)


class Coder:
    """Looks up a term's cell from its address: the sum of an offset for each voice.

    A voice's offset is found from its note or, for a motion, from its rise.
    """

    def __init__(self, term: Term, space: Space) -> None:
        space.axes(term.voices)  # refuses voices that the music lacks
        self.term = term
        if not term.motion:
            self._partition = Lattice.of(space)[term.feature]
            offsets, self.size = self._partition.grid.offsets, self._partition.size
        elif term.motion == "relative":
            offsets = [np.arange(len(RISES)) * step for step in (len(RISES), 1)]
            self._kinds = moves(term.motion, [RISES[:, None], RISES])[0].ravel()
            self.size = MOTIONS[term.motion] + 1
        else:
            limit = MOTIONS[term.motion]
            self._shape = (2 * limit + 1,) * len(term.voices)
            digits = moves(term.motion, [RISES])[0] + limit
            offsets = [digits * step for step in strides(self._shape)]
            self.size = int(np.prod(self._shape))
        self.offsets = dict(zip(term.voices, offsets, strict=True))

    def cell(self, address: Ints) -> Ints:
        if self.term.motion:
            return self._kinds.take(address) if self.term.motion == "relative" else address
        return self._partition.labels.take(self._partition.grid.point(address)).astype(np.int64)

    @cached_property
    def codes(self) -> Ints:
        """Each cell's packed value."""
        if not self.term.motion:
            return self._partition.codes(self.term.feature)
        if self.term.motion == "relative":
            return pack(np.arange(self.size)[None])
        return pack(np.indices(self._shape).reshape(-1, self.size) - MOTIONS[self.term.motion])


@remembered
def coder_of(term: Term, space: Space) -> Coder:
    return coder_of(term.earlier(0), space) if term.back else Coder(term, space)


@lru_cache(maxsize=1024)
def size_of(term: Term, space: Space) -> int:
    """How many cells a term has, with one more for when it looks back too far."""
    return (CUES[term.cue] if term.cue else coder_of(term, space).size) + 1


class Slices:
    """What the student sees of some music, laid end to end `copies` times."""

    def __init__(self, space: Space, music: Collection, copies: int = 1) -> None:
        self.space, self.history = space, np.tile(music.history, copies)
        self.places = np.tile(space.places(music.pitch).T, copies)  # [voice, slice]
        self.lines = dict(zip(space.voices, self.places, strict=True))
        self.notes = {v: np.arange(n) for v, n in zip(space.voices, space.shape, strict=True)}
        cues = {"beat": music.beat, "fermata": music.fermata, "mode": music.minor}
        self.cues = {name: np.tile(values, copies) for name, values in cues.items()}

    def address(self, term: Term, rows: Ints, without: str = "") -> Ints:
        at = np.maximum(rows - term.back, 0) if term.back else rows
        address = np.zeros(len(rows), dtype=np.int64)
        for voice, offsets in coder_of(term, self.space).offsets.items():
            if voice != without:
                line = self.lines[voice]
                address += offsets[line[at] - line[at - 1] if term.motion else line[at]]
        return address

    def contexts(self, given: Sequence[Term], rows: Ints) -> Ints:
        """One number for each combination of the given terms' cells."""
        context = np.zeros(len(rows), dtype=np.int64)
        for term in given:
            context *= size_of(term, self.space)
            if term.cue:
                context += self.cues[term.cue][rows]
            else:
                context += self._cell(term, rows, self.address(term, rows))
        return context

    def options(self, term: Term, rows: Ints, voice: str) -> Ints:
        """[row, note]: the term's cell for each note that a voice could have."""
        notes, address = self.notes[voice], self.address(term, rows, voice)[:, None]
        if voice not in term.voices:
            return self._cell(term, rows, address + 0 * notes)
        moved = notes - self.lines[voice][rows - 1, None] if term.motion else notes
        return self._cell(term, rows, address + coder_of(term, self.space).offsets[voice][moved])

    def situation(self, term: Term, rows: Ints, voice: str) -> list[Ints]:
        """Numbers that are alike at rows that have the same `options`."""
        before = np.where(self.history[rows], self.lines[voice][rows - 1], -1)
        return [self.address(term, rows, voice), *[before] * bool(term.motion)]

    def _cell(self, term: Term, rows: Ints, address: Ints) -> Ints:
        coder = coder_of(term, self.space)
        cells = coder.cell(address)
        if term.reach:
            cells[self.history[rows] < term.reach] = coder.size
        return cells
