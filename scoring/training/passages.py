"""Draw true pairs from a corpus, and real accompaniments that belong elsewhere."""

from dataclasses import dataclass

import numpy as np

from music.time import Ints
from scoring import reasons
from scoring.echoes import Echo, recurs
from scoring.stream import BEAT, Stream, best_transposition
from scoring.training.corpus import Corpus, Piece, cut

SHORTEST, LONGEST = 16 * BEAT, 32 * BEAT
PATIENCE = 1000  # draws before a corpus is given up on
TRIES = 12  # draws before one kind of rival is given up on


@dataclass(frozen=True)
class Passage:
    """Some bars of one part of a piece, and of the parts that answer it."""

    style: str
    piece: Piece
    first_bar: int
    answering: tuple[int, ...]
    lead: Stream
    answer: Stream

    @property
    def length(self) -> int:
        return int(self.lead.lines[-1])

    @property
    def bar(self) -> int:
        return int(np.diff(self.lead.lines).max())


class Sampler:
    def __init__(self, corpus: Corpus, rng: np.random.Generator) -> None:
        self.corpus, self.rng = corpus, rng
        # A large set is heard a little more often than a small one, but does not drown it.
        sizes = np.array([len(pieces) for pieces in corpus.values()]) ** 0.25
        self.shares = sizes / sizes.sum()

    def passage(self) -> Passage:
        """A true pair that can be judged."""
        for _ in range(PATIENCE):
            style = list(self.corpus)[self.rng.choice(len(self.corpus), p=self.shares)]
            piece = self._piece(style)
            lead, *answering = self._cast(piece)
            start = self.rng.integers(len(piece.lines) - 1)
            lines = piece.lines[start:] - piece.lines[start]
            lines = lines[: np.searchsorted(lines, self.rng.integers(SHORTEST, LONGEST)) + 1]
            a, b = (
                Stream(_played(piece, parts, piece.lines[start], lines[-1]), lines)
                for parts in ((lead,), tuple(answering))
            )
            usable = SHORTEST <= lines[-1] <= 2 * LONGEST and _fills(a) and _fills(b)
            if usable and not reasons.objection(a, b):
                return Passage(style, piece, int(start), tuple(answering), a, b)
        raise ValueError("too little to train on: hardly any passage has two different parts")

    def same_piece(self, passage: Passage) -> Ints | None:
        """What the same players play in other bars, unless it is much the same."""
        for _ in range(TRIES):
            notes = self._elsewhere(passage, passage.piece, passage.answering)
            if notes is not None and not _much_the_same(passage.answer.notes, notes):
                return notes
        return None

    def other_piece(self, passage: Passage) -> Ints | None:
        """Another piece's accompaniment, in the key that suits the lead best."""
        for _ in range(TRIES):
            piece = self._piece(passage.style)
            notes = self._elsewhere(passage, piece, tuple(range(1, len(piece.parts))))
            if notes is not None and piece is not passage.piece:
                notes[:, 2] += best_transposition(passage.lead.notes, notes)
                return notes
        return None

    def _piece(self, style: str) -> Piece:
        return self.corpus[style][self.rng.integers(len(self.corpus[style]))]

    def _cast(self, piece: Piece) -> list[int]:
        """The lead and who answers it: mostly the first part and the rest, but not always."""
        parts = len(piece.parts)
        if self.rng.random() < 0.75:
            return list(range(parts))
        return [int(i) for i in self.rng.permutation(parts)[: self.rng.integers(2, parts + 1)]]

    def _elsewhere(self, passage: Passage, piece: Piece, parts: tuple[int, ...]) -> Ints | None:
        """Some parts from a random bar on, in the passage's metre if the piece has it."""
        starts = piece.lines[:-1]
        room = starts + passage.length <= piece.lines[-1]
        alike = room & (np.diff(piece.lines) == passage.bar)
        if not alike.any() and (not room.any() or self.rng.random() < 0.9):
            return None
        if piece is passage.piece and self.rng.random() < 0.5:
            # The same place in another phrase is the harder rival.
            in_phase = alike & ((np.arange(len(starts)) - passage.first_bar) % 4 == 0)
            alike = in_phase if in_phase.any() else alike
        start = self.rng.choice(starts[alike if alike.any() else room])
        notes = _played(piece, parts, start, passage.length)
        return notes if _fills(Stream(notes, passage.lead.lines)) else None


def _played(piece: Piece, parts: tuple[int, ...], start: int, length: int) -> Ints:
    return np.concatenate([cut(piece.parts[part], start, length) for part in parts])


def _much_the_same(a: Ints, b: Ints) -> bool:
    return bool(recurs(a, b, Echo(0, 0)).mean() >= 0.6)


def _fills(stream: Stream) -> bool:
    """Whether a stream plays for at least half of its bars' length."""
    return bool(stream.playing(int(stream.lines[-1]) // BEAT + 1).mean() >= 0.5)
