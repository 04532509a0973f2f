"""A collection: the slices of some pieces, and where each came from.

A slice is the chord that sounds when any voice starts a note. Each counts once, whatever its
length. Pitches are moved to C major or A minor; times are ticks of the source song.
"""

import hashlib
import io
import json
import zipfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from lattice.partition import number
from lattice.space import VOICES, Space, columns
from music.pitch import Mode
from music.time import Ints
from music.versions import NewerFormatError, check_format

VERSION = 1
FEWEST_SLICES = 200
FEW_SLICES = 2_000
FEW_PIECES = 10
MOST_SLICES = 500_000
REPEAT = {"S": 32, "SB": 16, "SAB": 8, "SATB": 8}  # a run this long seldom comes twice by chance

PER_VOICE = ("pitch", "onset", "spelling")
PER_SLICE = ("tick", "duration", "bar", "beat", "fermata", "history")
OFF_BEAT, ON_BEAT, DOWNBEAT = range(3)


class TooLittleError(ValueError):
    """There is not enough music to say anything true about it."""


@dataclass(frozen=True)
class Piece:
    key: str  # the caller's own name for the song, handed back with each passage
    title: str
    mode: Mode
    shift: int  # semitones added to every pitch
    slices: int
    reduced: bool = False  # whether thicker music was cut down to these voices
    picked: bool = False  # whether they were picked from its chords, and are not written lines
    tune: str = ""  # the top voice's first eight moves, which settings of one tune share


@dataclass(frozen=True, eq=False, repr=False)
class Collection:
    """Read-only columns with one row per slice, piece after piece."""

    pieces: tuple[Piece, ...]
    pitch: Ints  # [slice, voice]
    onset: Ints  # [slice, voice]: when the note began, which is before `tick` if it is held
    spelling: Ints  # [slice, voice]: on the line of fifths, moved with the pitch; or UNSPELLED
    tick: Ints
    duration: Ints
    bar: Ints
    beat: Ints  # OFF_BEAT, ON_BEAT or DOWNBEAT
    fermata: Ints  # 1 where a sounding note has one
    history: Ints  # how many slices lead up to this one with no rest between
    name: str = ""
    left_out: tuple[str, ...] = ()  # the keys of pieces that had too few voices

    def __post_init__(self) -> None:
        for column in PER_VOICE + PER_SLICE:
            getattr(self, column).flags.writeable = False

    def __len__(self) -> int:
        return len(self.pitch)

    def __repr__(self) -> str:
        return f"<{len(self)} slices of {self.voices} from {len(self.pieces)} pieces>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Collection) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self.digest)

    def __reduce__(self) -> tuple[object, tuple[bytes]]:
        return Collection.from_bytes, (self.to_bytes(),)

    @property
    def _identity(self) -> tuple[object, ...]:
        return self.digest, self.name, self.pieces, self.left_out

    @cached_property
    def digest(self) -> str:
        """The same for collections of the same music, whatever they and their pieces are called."""
        digest = hashlib.sha256(b"picked" * self.picked)
        for column in (*PER_VOICE, *PER_SLICE, "minor"):
            digest.update(getattr(self, column).astype("<i8").tobytes())
        return digest.hexdigest()[:16]

    @property
    def voices(self) -> str:
        return VOICES[self.pitch.shape[1]]

    @cached_property
    def space(self) -> Space:
        return Space.around(self.pitch)

    @cached_property
    def piece(self) -> Ints:
        """Each slice's index in `pieces`."""
        return np.repeat(np.arange(len(self.pieces)), [piece.slices for piece in self.pieces])

    @cached_property
    def minor(self) -> Ints:
        """1 for each slice of a piece in a minor key."""
        return np.array([piece.mode == "minor" for piece in self.pieces], dtype=int)[self.piece]

    @property
    def picked(self) -> bool:
        """Whether most of it has voices that were picked from chords, so that they never cross."""
        return 2 * sum(piece.slices for piece in self.pieces if piece.picked) >= len(self)

    @property
    def degree(self) -> Ints:
        """[slice, voice]: semitones above the tonic, from 0 to 11."""
        return (self.pitch + 3 * self.minor[:, None]) % 12

    @cached_property
    def fresh(self) -> Ints:
        """The slices that are not repeats. A loop played fifty times is evidence only once."""
        run, length = number(self.pitch.T), REPEAT[self.voices]
        for back in 2 ** np.arange(length.bit_length() - 1):  # each pass doubles the run
            run = number(np.stack([run, np.where(self.history >= back, np.roll(run, back), -1)]))
        rows = np.arange(len(self))
        new = np.isin(rows, np.unique(run, return_index=True)[1])
        # The slices just after a rest have too short a run, so the first full one speaks for them.
        ends = np.flatnonzero(np.roll(self.history == 0, -1))
        full = rows + np.maximum(length - 1 - self.history, 0)
        return np.flatnonzero(new[np.minimum(full, ends[ends.searchsorted(rows)])])

    @property
    def caution(self) -> str:
        """What to say beside the rules of a small collection; otherwise nothing."""
        if len(self.fresh) >= FEW_SLICES and len(self.pieces) >= FEW_PIECES:
            return ""
        pieces = "one piece" if len(self.pieces) == 1 else f"{len(self.pieces)} pieces"
        return (
            f"These rules come from only {self._amount(len(self.fresh))} in {pieces}, not "
            "counting repeats, so they may not hold for its style. Add pieces for firmer ones."
        )

    def require_enough(self) -> None:
        if len(self.fresh) < FEWEST_SLICES:
            repeats = " without its repeats" if len(self) >= FEWEST_SLICES else ""
            raise TooLittleError(
                f"there is too little music to learn from: {self._amount(len(self.fresh))}"
                f"{repeats}, where at least {FEWEST_SLICES} are needed. Add more pieces."
            )

    def _amount(self, slices: int) -> str:
        return f"{slices:,} {'note' if self.voices == 'S' else 'chord'}{'s' * (slices != 1)}"

    def only(self, pieces: ArrayLike) -> "Collection":
        """The collection with just these pieces, by index, in their present order."""
        chosen = np.unique(np.asarray(pieces, dtype=int))
        rows = np.isin(self.piece, chosen)
        kept = {column: getattr(self, column)[rows] for column in PER_VOICE + PER_SLICE}
        return replace(self, pieces=tuple(self.pieces[index] for index in chosen), **kept)

    def thinned(self, voices: str) -> "Collection":
        """The collection without some inner voices: SATB becomes SAB, then SB, then S."""
        if voices == self.voices:
            return self
        kept = columns(voices, self.voices)
        pieces = tuple(replace(piece, reduced=True) for piece in self.pieces)
        thin = replace(self, pieces=pieces, **{c: getattr(self, c)[:, kept] for c in PER_VOICE})
        # A slice that only a dropped voice started is no longer one.
        starts = np.flatnonzero(
            (thin.onset != np.roll(thin.onset, 1, 0)).any(1) | (self.history == 0)
        )
        rows = {column: getattr(thin, column)[starts] for column in PER_VOICE + PER_SLICE}
        rows["history"] = count_up(self.history[starts] == 0)
        rows["duration"] = np.add.reduceat(self.duration, starts) if len(starts) else starts
        counts = np.bincount(self.piece[starts], minlength=len(pieces)).tolist()
        pieces = tuple(replace(p, slices=n) for p, n in zip(pieces, counts, strict=True))
        return replace(thin, pieces=pieces, **rows)

    def to_bytes(self) -> bytes:
        pieces = [asdict(piece) for piece in self.pieces]
        head = {"version": VERSION, "name": self.name, "pieces": pieces, "left_out": self.left_out}
        arrays = {column: getattr(self, column) for column in PER_VOICE + PER_SLICE}
        arrays["onset"] = self.tick[:, None] - self.onset  # mostly zeros, which pack well
        arrays = {column: _narrow(array) for column, array in arrays.items()}
        np.savez_compressed(file := io.BytesIO(), head=json.dumps(head).encode(), **arrays)
        return file.getvalue()

    @staticmethod
    def from_bytes(data: bytes) -> "Collection":
        try:
            stored = np.load(io.BytesIO(data))
            head = json.loads(stored["head"].item())
            check_format("collection", head["version"], VERSION)
            arrays = {c: stored[c].astype(np.int64) for c in PER_VOICE + PER_SLICE}
        except NewerFormatError:
            raise
        except (ValueError, LookupError, EOFError, zipfile.BadZipFile):
            raise ValueError("this is not a stored collection") from None
        arrays["onset"] = arrays["tick"][:, None] - arrays["onset"]
        pieces = tuple(Piece(**piece) for piece in head["pieces"])
        return Collection(pieces, name=head["name"], left_out=tuple(head["left_out"]), **arrays)


def collect(
    parts: Iterable[Collection],
    name: str = "",
    voices: int | None = None,
    reslice: Callable[[str, int], Collection] | None = None,
) -> Collection:
    """One collection from many, such as `slice_song` gives.

    It has `voices` voices, or else the most that three quarters of the pieces have. Thicker pieces
    lose inner voices, and thinner ones are named in `left_out`. A piece that its own reduction left
    too thin gets a second chance if `reslice(key, voices)` can slice it again.
    """
    given = list(parts)
    voices = require_voices(voices) or _usual_voices(given)
    kept, left_out = [], [key for part in given for key in part.left_out]
    for part in given:
        if reslice and len(part.voices) < voices and [p.picked for p in part.pieces] == [True]:
            thicker = reslice(part.pieces[0].key, voices)
            part = thicker if 4 * len(thicker) >= len(part) else part  # a few chords are no piece
        if len(part) and len(part.voices) >= voices:
            kept.append(part.thinned(VOICES[voices]))
        else:
            left_out += [piece.key for piece in part.pieces]
    if not kept:
        raise TooLittleError(
            "none of these pieces has pitched notes in enough voices to learn from"
        )
    if (total := sum(map(len, kept))) > MOST_SLICES:
        raise ValueError(f"{total:,} chords is more than the {MOST_SLICES:,} allowed: choose fewer")
    arrays = {c: np.concatenate([getattr(part, c) for part in kept]) for c in PER_VOICE + PER_SLICE}
    pieces = tuple(piece for part in kept for piece in part.pieces)
    return Collection(pieces, name=name, left_out=tuple(left_out), **arrays)


def require_voices(voices: int | None) -> int | None:
    if voices is not None and voices not in VOICES:
        raise ValueError(f"a collection has 1 to 4 voices, not {voices}")
    return voices


def count_up(restarts: ArrayLike) -> Ints:
    """0 at each restart, then 1, 2, and so on."""
    index = np.arange(np.size(restarts))
    return index - np.maximum.accumulate(np.where(restarts, index, 0))


def metrical_weight(into_bar: Ints, beat: Ints | int, slack: int = 1) -> Ints:
    """DOWNBEAT, ON_BEAT or OFF_BEAT, for times that may be less than `slack` late."""
    return np.select([into_bar < slack, into_bar % beat < slack], [DOWNBEAT, ON_BEAT], OFF_BEAT)


def _usual_voices(parts: Sequence[Collection]) -> int:
    each = [len(part.voices) for part in parts for piece in part.pieces if piece.slices]
    return sorted(each)[len(each) // 4] if each else 1


def _narrow(array: Ints) -> Ints:
    return array.astype(np.min_scalar_type(-int(np.abs(array).max(initial=0)) - 1))
