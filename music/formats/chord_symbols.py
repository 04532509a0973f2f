"""What the suffix of a written chord symbol means, such as the "m7" of Dm7."""

import re

# The first pattern that fits the start of a suffix wins. Ninths and above count as sevenths.
SUFFIXES = {
    r"(m|min|mi|-)7\(?[b♭-]5|ø": "half-diminished",
    r"(dim|o|°)7": "diminished-seventh",
    r"dim|o|°": "diminished",
    r"aug|7?\+|7\(?[#♯]5": "augmented",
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


def quality_of(suffix: str) -> str | None:
    """The nearest quality that a song's chords can have, or None if this is no suffix."""
    return next((name for pattern, name in SUFFIXES.items() if re.match(pattern, suffix)), None)
