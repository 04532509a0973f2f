"""What a written chord symbol means, such as Dm7/C."""

import re

from music.pitch import pitch_class, spelling_of

Symbol = tuple[int, str, int | None]  # a chord's root, quality and bass

SIGNS = {"": 0, "#": 1, "♯": 1, "b": -1, "♭": -1}

# The first pattern that fits the start of a suffix wins. Ninths and above count as sevenths.
SUFFIXES = {
    r"(m|min|mi|-)7\(?[b♭-]5|ø": "half-diminished",
    r"(dim|o|°)7": "diminished-seventh",
    r"dim|o(?![a-z ])|°": "diminished",
    r"aug(?![a-z])|7?\+|7\(?[#♯]5": "augmented",
    r"\d*sus2": "suspended-second",
    r"\d*sus": "suspended-fourth",
    r"(maj|Maj|ma|M)(7|9|11|13)|[Δ∆]": "major-seventh",
    r"(m|min|mi|-)(7|9|11|13)": "minor-seventh",
    r"(m|min|mi|-)6": "minor-sixth",
    r"(maj|Maj|M)?$|\(?add|2": "major",
    r"(m|min|mi|-)($|\(|add|[mM]aj|M7)": "minor",
    r"(maj|M)?6": "major-sixth",
    r"7|9|11|13": "dominant",
}


def read_symbol(text: str, semitones: int = 0) -> Symbol | None:
    """A symbol such as "Bbm7/F" moved by `semitones`, or None for any other words."""
    found = re.fullmatch(r"([A-G])([#b♯♭]?)(.{0,20}?)(?:/([A-Ga-g])([#b♯♭]?))?", text.strip())
    if not found:
        return None

    def sounding(name: str, sign: str) -> int:
        return (pitch_class(spelling_of(name.upper(), SIGNS[sign])) + semitones) % 12

    root = sounding(found[1], found[2])
    bass = sounding(found[4], found[5]) if found[4] else None
    suffix = re.sub(r"\([A-G].*", "", found[3]).strip()  # without an alternative chord
    return (root, quality, bass) if (quality := quality_of(suffix)) else None


def quality_of(suffix: str) -> str | None:
    """The nearest quality that a song's chords can have, or None if this is no suffix."""
    return next((name for pattern, name in SUFFIXES.items() if re.match(pattern, suffix)), None)
