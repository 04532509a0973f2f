"""Music that someone has typed in order to search for it.

>>> len(read_query("harmony", "I V vi IV").song.chords)
4
>>> len(read_query("drums", "k.s. kks.").song.parts[0].notes)
10
"""

import re
import unicodedata
from dataclasses import dataclass, replace

from composer.art.seeds import TEMPO, key_of, typed
from composer.progressions import parse_progression
from music import QUARTER, Analysis, Chord, Key, Notes, Part, Song, Tempo
from music.similarity import Aspect, fingerprint
from music.similarity.fingerprints import KICKS, SNARES

SIXTEENTH, BAR = QUARTER // 4, 4 * QUARTER
RESTS = ".-_"
DRUMS = {"k": [KICKS[1]], "s": [SNARES[1]], "b": [KICKS[1], SNARES[1]]}
TAPPED = 72  # the pitch that a rhythm is heard on
MINOR_TONIC = re.compile(r"(?<![A-Za-z])(i|1m)(?![A-Za-z])")


@dataclass(frozen=True)
class Query:
    song: Song  # it can be played, to hear what was understood
    analysis: Analysis
    timed: bool  # whether the lengths were meant

    def line(self, aspect: Aspect) -> bytes:
        return fingerprint(self.song, self.analysis).line(aspect)


def read_query(aspect: Aspect, text: str) -> Query:
    """Notes, chords, or a pattern with a sign for each sixteenth. Raises ValueError."""
    if aspect == "harmony":
        return _chords(text)
    pattern = re.sub(r"[\s|]", "", unicodedata.normalize("NFKC", text).lower())
    if aspect == "drums":
        if not pattern.strip(RESTS) or pattern.strip(RESTS + "".join(DRUMS)):
            raise ValueError("Write k for a kick, s for a snare, b for both and . for a rest.")
        return _pattern(pattern, DRUMS, drums=True)
    if aspect == "rhythm" and "x" in pattern:
        if pattern.strip(RESTS + "x"):
            raise ValueError("Write x for a note and . for a rest, as in x..x..x.")
        return _pattern(pattern, {"x": [TAPPED]}, drums=False)
    if not re.search(r"[a-g0-9]", pattern):
        raise ValueError("Type some notes, such as E D C D E E E.")
    song = typed(text)
    return Query(song, Analysis(0, key_of(song), ()), timed=len(set(song.pitched.duration)) > 1)


def _pattern(signs: str, pitches: dict[str, list[int]], drums: bool) -> Query:
    """It goes round twice, since the way that a pattern leads back into itself is part of it."""
    signs *= 2 if len(signs) <= 16 or drums else 1
    hits = [(at * SIXTEENTH, p) for at, sign in enumerate(signs) for p in pitches.get(sign, [])]
    onsets, keys = zip(*hits, strict=True)
    part = Part("Pattern", Notes(onsets, SIXTEENTH, keys), drums=drums)
    song = Song((part,), tempos=(Tempo(0, TEMPO),), until=len(signs) * SIXTEENTH)
    return Query(song, Analysis(None if drums else 0, Key(0), ()), timed=True)


def _chords(text: str) -> Query:
    key = Key(0, "minor" if MINOR_TONIC.search(text) else "major")
    chords = tuple(
        Chord(number * BAR + n * BAR // len(bar), number * BAR + (n + 1) * BAR // len(bar), *symbol)
        for number, bar in enumerate(parse_progression(text, key))
        for n, symbol in enumerate(bar)
    )
    rows = [
        (chord.start, chord.end - chord.start, pitch)
        for chord in chords
        for pitch in (36 + chord.root, *(55 + (tone - 55) % 12 for tone in chord.pitch_classes))
    ]
    song = Song((Part("Chords", Notes(*zip(*rows, strict=True))),), tempos=(Tempo(0, 160),))
    return Query(replace(song, chords=chords), Analysis(None, key_of(song), chords), timed=False)
