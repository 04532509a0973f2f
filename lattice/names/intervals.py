"""Names of intervals. The learner counts semitones, so each size has just its usual name."""

from lattice.names.words import a, counted

SIMPLE = ("unison", "m2", "M2", "m3", "M3", "P4", "tritone", "P5", "m6", "M6", "m7", "M7")
SHORT = (*SIMPLE, "octave", "m9", "M9", "m10", "M10")  # wider ones are told as octaves and a rest
QUALITIES = {"P": "perfect", "m": "minor", "M": "major"}
SIZES = ("second", "third", "fourth", "fifth", "sixth", "seventh", "octave", "ninth", "tenth")
CONSONANT = (0, 3, 4, 7, 8, 9)


def short(semitones: int) -> str:
    """Such as "M10" or "octave + P5". Where the lower voice is on top, "M10 crossed"."""
    if semitones < 0:
        return f"{short(-semitones)} crossed"
    if semitones < len(SHORT):
        return SHORT[semitones]
    octaves, simple = divmod(semitones, 12)
    span = "octave" if octaves == 1 else f"{octaves} octaves"
    return f"{span} + {SHORT[simple]}" if simple else span


def spoken(semitones: int) -> str:
    """Such as "a major tenth"."""
    if semitones < 0:
        return f"{spoken(-semitones)} (crossed)"
    if semitones < len(SHORT):
        name = SHORT[semitones]
        return a(name if name.isalpha() else f"{QUALITIES[name[0]]} {SIZES[int(name[1:]) - 2]}")
    octaves, simple = divmod(semitones, 12)
    span = "an octave" if octaves == 1 else counted(octaves, "octave")
    return f"{span} plus {spoken(simple)}" if simple else span


def short_simple(semitones: int) -> str:
    """With octaves ignored. A unison is shown as an octave."""
    return short(semitones % 12 or 12)


def spoken_simple(semitones: int) -> str:
    return spoken(semitones % 12) if semitones % 12 else "an octave or unison"
