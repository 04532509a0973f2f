"""What a chord written as a Roman numeral or a number means in a key.

>>> read_numeral("V7/V", Key(0))
(2, 'dominant', None)
"""

import re

from music import Key
from music.chords import QUALITIES
from music.formats.chord_symbols import Symbol, quality_of

DEGREES = ("i", "ii", "iii", "iv", "v", "vi", "vii")
# Before a digit, B is a note: B7 is not the flat seventh.
NUMERAL = re.compile(r"([♭#♯]|[bB](?!\d)|)((?i:vii|vi|v|iv|iii|ii|i)|[1-7](?![0-68-9]))(.{0,12})")
# Figured bass: whether the chord has a seventh, and which of its notes is lowest.
FIGURES = {"6": ("", 1), "64": ("", 2), "65": ("7", 1), "43": ("7", 2), "42": ("7", 3)}
TRIADS = {(4, 7): "", (3, 7): "m", (3, 6): "dim"}


def read_numeral(text: str, key: Key) -> Symbol | None:
    """A numeral such as "vi", "bVII", "I64", "V7/ii" or "4", or None for any other words."""
    chord, slash, after = re.sub(r"6/4|6/5|4/3|4/2", lambda m: m[0][::2], text).partition("/")
    if not slash:
        return _chord(chord, key)
    if not (target := _chord(after, key)):
        return None
    if after[-1].isdigit():  # 1/3 names a bass note, where V/V names a key
        found = _chord(chord, key)
        return (found[0], found[1], target[0]) if found else None
    return _chord(chord, Key.on(target[0], "minor" if target[1] == "minor" else "major"))


def _chord(text: str, key: Key) -> Symbol | None:
    if not (found := NUMERAL.fullmatch(text)):
        return None
    sign, numeral, suffix = found.groups()
    degree = int(numeral) - 1 if numeral.isdigit() else DEGREES.index(numeral.lower())
    # The last letter decides, since a tablet makes a capital of the first.
    small = numeral[-1].islower()
    if numeral.isdigit() and not sign and not suffix:
        return key.scale[degree], quality_of(_triad(key, degree)) or "major", None

    inversion = None
    if figures := re.fullmatch(r"([°oø+]?)(6|64|65|43|42)", suffix):
        seventh, inversion = FIGURES[figures[2]]
        suffix = figures[1] + seventh
    if small and not re.match(r"m(?!aj)|-|dim|[o°ø+]|aug|sus", suffix):
        suffix = "m" + suffix
    if not (quality := quality_of(suffix)):
        return None
    root = _root(key, degree, sign, small)
    steps = QUALITIES[quality].intervals
    return root, quality, (root + steps[inversion % len(steps)]) % 12 if inversion else None


def _root(key: Key, degree: int, sign: str, small: bool) -> int:
    major = Key.on(key.tonic, "major").scale
    if sign in ("#", "♯"):
        return (key.scale[degree] + 1) % 12
    if sign:  # so in a minor key, bVII and VII are one chord
        return (major[degree] - 1) % 12
    # In a minor key, vi and vii° stand on the raised notes.
    return major[degree] if small and degree >= 5 else key.scale[degree]


def _triad(key: Key, degree: int) -> str:
    root, third, fifth = (key.scale[(degree + step) % 7] for step in (0, 2, 4))
    return TRIADS[(third - root) % 12, (fifth - root) % 12]
