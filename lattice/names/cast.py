"""What a collection's voices and notes are called."""

from dataclasses import dataclass

import numpy as np

from lattice.memory import remembered
from lattice.names.words import listing
from lattice.rules import Collection, voice_names
from lattice.rules.voices import CHOIR
from music import pitch
from music.pitch import Key, Mode
from music.time import Ints

GROUPS = {
    "SAB": {"SB": "outer"},
    "SATB": {"SB": "outer", "AT": "inner", "SAT": "upper", "ATB": "lower"},
}
MODES: tuple[Mode, Mode] = ("major", "minor")
NOTICEABLE = 0.2  # the share of a collection that must be reduced for a warning to be due


@dataclass(frozen=True)
class Cast:
    voices: str
    names: tuple[str, ...]
    modes: tuple[Mode, ...]
    spellings: tuple[int, ...]  # of each pitch class
    reduced: bool  # whether enough of the lines were drawn from thicker music to matter

    @staticmethod
    @remembered
    def of(*collections: Collection) -> "Cast":
        """Collections share a soprano, alto, tenor and bass only if each has them."""
        voices = collections[0].voices
        modes = sorted({piece.mode for collection in collections for piece in collection.pieces})
        written = np.concatenate([collection.spelling for collection in collections])
        spellings = _spellings(written, Key(0, modes[0]))
        names = voice_names(max(collections, key=lambda collection: collection.picked))
        return Cast(voices, names, tuple(modes), spellings, any(map(_is_reduced, collections)))

    @property
    def unit(self) -> str:
        """What one slice is."""
        return "chord" if len(self.voices) > 1 else "note"

    @property
    def voice(self) -> str:
        return "voice" if self.names == CHOIR else "line"

    @property
    def keys(self) -> str:
        """The keys that the pieces were moved to."""
        return listing((str(Key(0, mode)) for mode in self.modes), "or")

    def name(self, voice: str) -> str:
        return self.names[self.voices.index(voice)]

    def short(self, voice: str) -> str:
        return self.name(voice).removesuffix(" line")

    def who(self, window: str) -> str:
        """Some voices as the subject of a sentence, such as "the outer voices"."""
        if len(window) == 1:
            return f"the {self.name(window)}"
        if window == self.voices:
            return f"the {'two ' * (len(window) == 2)}{self.voice}s"
        if group := GROUPS.get(self.voices, {}).get(window):
            return f"the {group} {self.voice}s"
        return f"the {listing(map(self.short, window))}{' lines' * (self.voice == 'line')}"

    def note(self, number: int) -> str:
        return pitch.name(self.spellings[number % 12])

    def pitch(self, number: int) -> str:
        return f"{self.note(number)}{number // 12 - 1}"


def _is_reduced(collection: Collection) -> bool:
    picked = sum(piece.slices for piece in collection.pieces if piece.picked)
    return picked > NOTICEABLE * len(collection)


def _spellings(written: Ints, key: Key) -> tuple[int, ...]:
    """A black key is a sharp or a flat as the scores mostly have it."""
    counts = np.bincount(written[(written >= -6) & (written <= 10)] + 6, minlength=17)
    usual = [key.spell(number) for number in range(12)]
    for flat in range(-6, -1):
        if (lead := counts[flat + 18] - counts[flat + 6]) != 0:
            usual[pitch.pitch_class(flat)] = flat + 12 if lead > 0 else flat
    return tuple(usual)
