"""Where the drum kit is written on a staff, read as if under a treble clef.

Places count diatonic steps from C0, so the bottom line (E4) is 30 and the top line (F5) is 38.
"""

from typing import NamedTuple


class Drum(NamedTuple):
    name: str
    place: int
    head: str = "normal"  # MusicXML's name for the notehead


def place(letter: str, octave: int) -> int:
    return 7 * octave + "CDEFGAB".index(letter)


# By General MIDI key. Where drums share a place and a head, a reader picks the first.
KIT = {
    36: Drum("Bass drum", place("F", 4)),
    35: Drum("Low bass drum", place("E", 4)),
    38: Drum("Snare", place("C", 5)),
    40: Drum("Electric snare", place("C", 5)),
    37: Drum("Side stick", place("C", 5), "x"),
    39: Drum("Hand clap", place("B", 4), "x"),
    42: Drum("Closed hi-hat", place("G", 5), "x"),
    46: Drum("Open hi-hat", place("G", 5), "circle-x"),
    44: Drum("Pedal hi-hat", place("D", 4), "x"),
    41: Drum("Low floor tom", place("G", 4)),
    43: Drum("High floor tom", place("A", 4)),
    45: Drum("Low tom", place("B", 4)),
    47: Drum("Low-mid tom", place("D", 5)),
    48: Drum("High-mid tom", place("E", 5)),
    50: Drum("High tom", place("F", 5)),
    49: Drum("Crash cymbal", place("A", 5), "x"),
    57: Drum("Second crash cymbal", place("B", 5), "x"),
    52: Drum("Chinese cymbal", place("B", 5), "circle-x"),
    55: Drum("Splash cymbal", place("C", 6), "x"),
    51: Drum("Ride cymbal", place("F", 5), "x"),
    59: Drum("Second ride cymbal", place("F", 5), "x"),
    53: Drum("Ride bell", place("F", 5), "diamond"),
    54: Drum("Tambourine", place("D", 5), "diamond"),
    56: Drum("Cowbell", place("E", 5), "diamond"),
    60: Drum("High bongo", place("F", 5)),
    61: Drum("Low bongo", place("E", 5)),
    62: Drum("Muted conga", place("D", 5), "x"),
    63: Drum("High conga", place("D", 5)),
    64: Drum("Low conga", place("B", 4)),
    69: Drum("Cabasa", place("E", 5), "x"),
    70: Drum("Maracas", place("E", 5), "x"),
    75: Drum("Claves", place("A", 4), "x"),
}
SNARE = 38


def drum(key: int) -> Drum:
    return KIT.get(key) or Drum(f"Percussion {key}", place("A", 4) + key % 5, "diamond")


def key_at(where: int, head: str = "normal") -> int:
    """The General MIDI key most likely meant by a note that names no instrument."""
    here = [key for key, known in KIT.items() if known.place == where]
    return next((key for key in here if KIT[key].head == head), here[0] if here else SNARE)
