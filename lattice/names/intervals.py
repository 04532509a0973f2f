"""Names of intervals. The learner counts semitones, so each size has just its usual name."""

from lattice.names.words import a, counted

SIMPLE = ("P1", "m2", "M2", "m3", "M3", "P4", "TT", "P5", "m6", "M6", "m7", "M7")
QUALITIES = {"P": "perfect", "m": "minor", "M": "major"}
SIZES = ("second", "third", "fourth", "fifth", "sixth", "seventh", "octave", "ninth", "tenth")
CONSONANT = (0, 3, 4, 7, 8, 9)


def short(semitones: int) -> str:
    """Such as "M10" or "P5+2oct". Where the lower voice is on top, "−M10"."""
    if semitones < 0:
        return f"−{short(-semitones)}"
    octaves, simple = divmod(semitones, 12)
    if octaves and (simple == 6 or semitones > 21):  # few people count past a thirteenth
        return f"{SIMPLE[simple]}+{octaves}oct".removeprefix("P1+")
    if simple == 6:
        return "TT"
    return f"{SIMPLE[simple][0]}{int(SIMPLE[simple][1]) + 7 * octaves}"


def spoken(semitones: int) -> str:
    """Such as "a major tenth"."""
    if semitones < 0:
        return f"{spoken(-semitones)} (crossed)"
    if semitones in (0, 6, 12, 19):
        return {0: "a unison", 6: "a tritone", 12: "an octave", 19: "a twelfth"}[semitones]
    if semitones <= 16:
        name = short(semitones)
        return a(f"{QUALITIES[name[0]]} {SIZES[int(name[1:]) - 2]}")
    octaves, simple = divmod(semitones, 12)
    span = "an octave" if octaves == 1 else counted(octaves, "octave")
    return f"{span} plus {spoken(simple)}" if simple else span


def short_simple(semitones: int) -> str:
    """With octaves ignored. A unison is shown as an octave."""
    return short(semitones % 12 or 12)


def spoken_simple(semitones: int) -> str:
    return spoken(semitones % 12) if semitones % 12 else "an octave or unison"
