"""The values of time signatures, tempos, chord symbols and lyrics."""

import re

from music.chords import QUALITIES
from music.formats.changes import is_metre
from music.formats.chord_symbols import Symbol, quality_of
from music.formats.markup import Element
from music.formats.musicxml.cursor import QUARTERS, number
from music.pitch import pitch_class, spelling_of

# The kinds of chord that a song has no quality for, by how their names start.
NEAREST_QUALITY = {
    "dominant": "dominant",
    "half-diminished": "half-diminished",
    "minor-major": "minor",
    "major-minor": "minor",
    "major": "major-seventh",
    "minor": "minor-seventh",
    "augmented": "augmented",
    "diminished": "diminished-seventh",
    "suspended": "suspended-fourth",
}


def metre(time: Element) -> tuple[int, int] | None:
    """A time signature as one fraction: 3+2/8 is 5/8, and 3/8 + 2/4 is 7/8."""
    try:
        counts = [sum(map(int, (beats.text or "").split("+"))) for beats in time.iterfind("beats")]
        units = [int(unit.text or "") for unit in time.iterfind("beat-type")]
        finest = max(units)
        count = sum(n * finest // unit for n, unit in zip(counts, units, strict=True))
    except (ValueError, ZeroDivisionError):
        return None
    return (count, finest) if is_metre(count, finest) else None


def tempo(direction: Element) -> float | None:
    """In quarter notes a minute. The tempo to play wins over the one that is printed."""
    for sound in direction.iter("sound"):
        if qpm := _first_number(sound.get("tempo")):
            return qpm
    for mark in direction.iter("metronome"):
        beat: float = QUARTERS.get(mark.findtext("beat-unit", "").strip(), 0)
        beat *= 2 - 0.5 ** len(mark.findall("beat-unit-dot"))
        return round(beat * _first_number(mark.findtext("per-minute")), 3)
    return None


def _first_number(text: str | None) -> float:
    """Of words such as "c. 96-104"."""
    found = re.search(r"\d{1,9}([.,]\d{1,9})?", text or "")
    return round(number(found[0]), 3) if found else 0


def chord(harmony: Element, semitones: int) -> Symbol | None:
    """The nearest chord that a song can hold, or None if there is none."""

    def sounding(role: str) -> int | None:
        step = harmony.findtext(f"{role}/{role}-step", "").strip()
        if not re.fullmatch("[A-G]", step):
            return None
        alter = round(number(harmony.findtext(f"{role}/{role}-alter")))
        return (pitch_class(spelling_of(step, alter)) + semitones) % 12

    root, bass = sounding("root"), sounding("bass")
    if root is None or not (quality := _quality(harmony)):
        return None
    return root, quality, None if bass == root else bass


def _quality(harmony: Element) -> str | None:
    if (element := harmony.find("kind")) is None:
        return "major"
    kind = (element.text or "").strip()
    flat_fifth = harmony.find("degree[degree-value='5'][degree-alter='-1']") is not None
    if kind == "minor-seventh" and flat_fifth:
        return "half-diminished"
    sharp_fifth = harmony.find("degree[degree-value='5'][degree-alter='1']") is not None
    if kind in ("major", "dominant") and sharp_fifth:
        return "augmented"
    if kind in QUALITIES:
        return kind
    if kind in ("none", "other", ""):
        return None if kind == "none" else quality_of(element.get("text", "?" if kind else ""))
    nearest = (quality for stem, quality in NEAREST_QUALITY.items() if kind.startswith(stem))
    return next(nearest, None) or quality_of(kind)


def syllable(lyric: Element) -> str:
    """Its words, with a hyphen if the last of them goes on."""
    texts, place = [], None
    for child in lyric:
        if child.tag == "text":
            texts.append((child.text or "").strip())
        elif child.tag == "syllabic":
            place = child.text
    words = " ".join(texts).strip()
    return words.rstrip("-") + "-" if words and place in ("begin", "middle") else words
