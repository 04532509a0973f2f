"""The values of ABC's fields."""

import html
import re
import unicodedata
from functools import lru_cache

from music.formats.abc.tokens import NOTE
from music.formats.chord_symbols import SIGNS
from music.pitch import Mode, letter, pitch_at, sharps, spelling_of

ACCIDENTALS = {"^^": 2, "^": 1, "=": 0, "_": -1, "__": -2}

# What follows a backslash to put an accent on a letter, and the combining character for it.
ACCENTS = dict(zip("`'^~\"c", "\u0300\u0301\u0302\u0303\u0308\u0327", strict=True))
LETTERS = {"ss": "ß", "aa": "å", "AA": "Å", "ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ"}
LETTERS |= {"o": "ø", "/o": "ø", "O": "Ø", "/O": "Ø"}

# How many more sharps each mode has than the major key on the same note.
MODES = {"maj": 0, "ion": 0, "lyd": 1, "mix": -1, "dor": -2, "phr": -4, "loc": -5}
MODES |= {"min": -3, "aeo": -3, "m": -3}

# The = of clef=bass is no natural sign, but that of "D mix=f" is.
PROPERTY = re.compile(r"(?<!\S)(?!maj|min|ion|lyd|mix|dor|phr|loc|aeo|exp)[a-z]+=\S+")
CLEF = re.compile(r"(?:^|\s|clef=)(treble|alto|tenor|bass|perc|(?<==)[CFG])\d?([+-]8)?")


def alteration(sign: str) -> float:
    """The semitones by which an accidental raises a note. "^/" is a quarter tone."""
    return ACCIDENTALS[sign] if sign in ACCIDENTALS else ACCIDENTALS[sign[0]] * length(sign[1:])


def key(text: str) -> tuple[int, Mode | None, dict[str, int]] | None:
    """A K: field's signature, mode and altered letters, or None if it only sets a clef."""
    fifths, mode = 0, None
    if re.match(r"[a-g][#b]?\s*(m|dor|phr|lyd|aeo|loc|ion|$)", text):  # typed in lower case
        text = text[0].upper() + text[1:]
    if found := re.match(r"(?!Bass|Alto|Clef)([A-G])([#b♯♭]?)\s*([A-Za-z]*)", text):
        word = found[3].lower()[:3]
        fifths = spelling_of(found[1], SIGNS[found[2]]) + MODES.get(word, 0)
        modes: dict[int, Mode] = {0: "major", -3: "minor"}
        mode = modes.get(MODES.get(word, 0))
    elif text.startswith(("HP", "Hp")):  # Highland pipes
        fifths = 2
    elif text and not text.lower().startswith("none"):
        return None
    scale = () if "exp" in text.split() else range(fifths - 1, fifths + 6)
    altered = {letter(spelling): sharps(spelling) for spelling in scale}
    for sign, name in re.findall(r"(\^\^|__|[\^=_])([A-Ga-g])", PROPERTY.sub("", text)):
        altered[name.upper()] = ACCIDENTALS[sign]
    return fifths, mode, altered


def metre(text: str) -> tuple[int, int] | None:
    """An M: field, or None for free time."""
    if found := re.match(r"\(?(\d+(?:\+\d+)*)\)?\s*/\s*([1-9]\d*)", text):
        return sum(map(int, found[1].split("+"))), int(found[2])
    return {"C": (4, 4), "C|": (2, 2)}.get(text)


def tempo(text: str, unit: float) -> float | None:
    """A Q: field in quarter notes a minute. An old-style bare number counts unit notes."""
    beats, _, rate = re.sub(r'"[^"]*"', "", text).rpartition("=")
    if not (number := re.search(r"\d+(\.\d+)?", rate)):
        return None
    beat = 4 * sum(map(length, re.findall(r"\d+/[1-9]\d*", beats)))
    return round(float(number[0]) * (beat or unit), 3)


@lru_cache(maxsize=256)
def length(text: str) -> float:
    """What follows a note, such as "3/2" or "//", as a multiple of the unit."""
    top, *bottoms = text.split("/")
    result = float(int(top or 1))
    for bottom in bottoms:
        result /= int(bottom or 2)
    return result


def words(text: str) -> str:
    """A title or a name, with its escapes and entities as the letters they stand for."""
    text = re.sub(r"\{?\\(ss|aa|AA|ae|AE|oe|OE|/?[oO])\}?", lambda found: LETTERS[found[1]], text)
    text = re.sub(r"\\u([\da-fA-F]{4})", lambda found: chr(int(found[1], 16)), text)
    text = re.sub(r"""\\([`'^~"c])([A-Za-z])""", lambda found: found[2] + ACCENTS[found[1]], text)
    return unicodedata.normalize("NFC", html.unescape(re.sub(r"\\([%&])", r"\1", text)))


def properties(text: str) -> dict[str, str]:
    """The name=value pairs of a V: or K: field."""
    pairs = re.findall(r'\b([a-z]+)\s*=\s*("[^"]*"|\S+)', text)
    return {name: value.strip('"') for name, value in pairs}


def transpositions(given: dict[str, str]) -> list[int]:
    """The semitones by which each of a field's properties moves the sound.

    Draft 2.2 names an interval by two notes, and an instrument by the note that its c sounds.
    """
    shifts = [int(given[name]) for name in ("transpose", "t") if given.get(name)]
    intervals = [given.get("sound", ""), given.get("shift", "")]
    if found := re.fullmatch(r"(?:[^/]+/)?([\^_=]*[A-Ga-g][,']*)", given.get("instrument", "")):
        intervals.append("c" + found[1])
    for interval in intervals:
        if len(pitches := _pitches(interval)) == 2:
            shifts.append(pitches[1] - pitches[0])
    return shifts


def _pitches(notes: str) -> list[int]:
    return [
        pitch_at(spelling_of(name.upper(), ACCIDENTALS.get(sign, 0)), octave(name, commas))
        for sign, name, commas, _, _ in re.findall(NOTE, notes)
    ]


def octave(name: str, commas: str) -> int:
    return 4 + name.islower() + commas.count("'") - commas.count(",")
