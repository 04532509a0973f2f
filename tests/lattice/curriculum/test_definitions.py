"""Each definition counts its textbook example, and not a passage that only resembles it."""

import pytest

from lattice.curriculum import TOPICS, examine
from tests.lattice.curriculum.passages import harmony, melody

FILLER = "E2E2 " * 3

# number: (example, near miss). Where a topic forbids something, the example does it.
PASSAGES = {
    1: ("I, V", "I, +V"),
    2: ("I, - - - G5", "I, I"),
    3: ("II", "minor: III"),
    4: ("I, F#3 - - -", "I, G3 - - -"),
    5: ("C3 G3 E4 B4", "C3 G3 E4 Bb4"),
    6: ("I, - - - D5", "I, - - - E5"),
    7: ("C3 G3 E4 D5", "I, +- - - D5"),
    8: ("I, V", "V, I"),
    9: ("V, I, - C4 - -", "I, V"),
    10: ("I, I6", "I6, I"),
    11: ("V, I^, V", "I, I6^, I"),
    12: ("I, D3 A3 F4 A4", "I, IV"),
    13: ("I, G3 B3 G4 G5", "I, G2 B3 G4 G5"),
    14: ("I, - - - F5, - - - E5", "I, - - - F5, - - - G5"),
    15: ("D3 F3 D4 B4, I^", "D3 F3 D4 B4, I, V"),
    16: (
        "minor: A2 A3 C4 E4, - - - F#4, - - - G#4, - - - A4",
        "minor: A2 A3 C4 A4, - - - G#4, - - - F#4, - - - E4",
    ),
    17: ("V7, G2 D4 F4 B4", "G2 G3 D4 C5"),
    18: ("I, V7^", "V7, I^"),
    19: ("I64", "I6"),
    20: ("I6", "iii"),
    21: ("IV", "II"),
    22: ("CGDA EBcB", "CGFA DBcB"),
    23: ("I, +- - - D5, - - - E5", "I, +- - - E5, - - - G5"),
    24: ("I, +- - - D5, I", "I, +- - - D5, - - - E5"),
    25: ("I, +- - - D5, - - - B4, +- - - C5", "I, +- - - D5, - - - B4, +- - - A4"),
    26: ("V, C3 G3 E4 F5, +- - - E5", "V, C3 G3 E4 F5, +- - - G5"),
    27: ("I, +- - - D5, V", "I, +- - - D5, G2 B3 D4 G5"),
    28: ("I, G2 G3 D4 -, +- - - B4", "I, G2 G3 D4 C5, +- - - B4"),
    29: ("V, +- - - C5, I^", "V, +- - - C5, I, V"),
    30: ("I, - A3 F4 -, - G3 E4 -", "ii, - B3 G4 -, - A3 F4 -"),
    31: ("I, +- - - D5", "I, - - - D5"),
    32: ("II, G2 B3 G4 D5", "II, G2 B3 F4 D5"),
    33: ("I, V^, V", "V, I, V^, I"),
    34: ("V, I", "V, vi"),
    35: ("V, I^, IV", "V6, I^, IV"),
    36: ("I, V^", "II, V^"),
    37: ("C3 G3 E4 C6", "C3 G3 E4 G5"),
    38: ("C3 G3 E4 G5", "C2 G3 E4 E5"),
    39: ("C3 G3 C4 E5, D3 F3 B3 D5, I6", "C3 G3 C4 E5, D3 F3 B3 D5, E3 G3 C4 G5"),
    40: ("C3 E4 G3 C5", "C3 E4 E4 C5"),
    41: ("C3 C4 E4 C5, F3 F4 A4 C5", "C3 C4 E4 C5, C3 E4 G4 C5"),
    42: ("V, I", "V, C3 G3 E4 G4"),
    43: ("G2 B3 D4 B4", "C3 E3 G3 E4"),
    44: ("ii, I6, F3 A3 D4 D5", "ii, I6, IV"),
    45: ("I, V6, I", "I, V, I"),
    46: ("ii, V", "vi, V"),
    47: ("I, IV, I64, V, I^", "I, V, IV, I^"),
    48: ("I, - A3 F4 -, - G3 E4 -", "I, - A3 E4 -, - G3 E4 -"),
    49: ("I, D3 G3 D4 B4, I6", "I, D3 G3 D4 B4, I"),
    50: ("I, I64", "ii, I64"),
    51: ("I64, V, I^", "I64, V, I, IV, V, I^"),
    52: ("IV, V6, I, V", "IV, V6, I^, V"),
    53: ("I, D3 A3 F4 C5", "V, D3 A3 F4 C5"),
    54: ("I, vi, IV", "I, vi, V"),
    55: ("V, vi^", "V, vi, V"),
    56: ("iii, IV", "III, vi"),
    57: ("I, V^, ii", "I, V^, I"),
    58: (
        f"{FILLER} D2D2 {FILLER} D2CG " + "E2E2 " * 8,
        f"{FILLER} C2C2 {FILLER} C2D2 " + "E2E2 " * 8,
    ),
    59: (
        f"CDEF {FILLER} CDEF {FILLER}" + "E2E2 " * 8,
        f"CDEF {FILLER} DEFG {FILLER}" + "E2E2 " * 8,
    ),
    60: (
        "CDEF G2C2 DEFG A2D2 " + "E2E2 C4 C4 C4 " * 3,
        "CDEF G2C2 GFED A2D2 " + "E2E2 C4 C4 C4 " * 3,
    ),
    61: ("II, V", "ii, V"),
    62: ("F#3 A3 Eb4 C5, V", "B2 F3 D4 D5, I"),
    63: ("IV, II, V", "IV, D3 F#3 D4 A4, V"),
    64: ("I, I6, vi, II, V^", "I, IV, vi, II, V^"),
    65: ("minor: vi, ii, IV, V, I^", "minor: III, vi, IV, V, I^"),
    66: (f"{FILLER * 2} GFED C4 " * 2, f"{FILLER * 2} GFED C4 {FILLER * 2} AFED C4"),
    67: (f"CDEF {FILLER}" + "G4 " * 8 + f"CDEF {FILLER}", f"CDEF {FILLER} " * 2 + "G4 " * 8),
    68: ("minor: vi, III, A2 A3 E4 C#5", "minor: A2 A3 E4 C#5, III, vi"),
    69: ("minor: D3 Bb3 F4 D5, III", "minor: D3 B3 F4 D5, III"),
    70: ("Ab2 C4 C4 F#4, G2 B3 D4 G4", "Ab2 C4 C4 Gb4, G2 B3 D4 G4"),
    71: ("Ab2 C4 D4 F#4, G2 B3 D4 G4", "Ab2 C4 C4 F#4, G2 B3 D4 G4"),
    72: ("Ab2 C4 Eb4 F#4, G2 C4 Eb4 G4", "Ab2 C4 D#4 F#4, G2 C4 E4 G4"),
    73: ("Ab2 C4 D#4 F#4, G2 C4 E4 G4", "Ab2 C4 Eb4 F#4, G2 C4 Eb4 G4"),
    74: (f"CDEF {FILLER}" + "G4 " * 12 + f"CDEF {FILLER} " * 2, f"CDEF {FILLER} " * 4 + "G4 " * 8),
    75: tuple(
        "C4 " * 4 + "GABd BAG2 " + "G4 " * 10 + f"{again} C4 C4"
        for again in ("CDEG EDC2", "GABd BAG2")
    ),
}


def observed(topic, text):
    passage = harmony(text) if topic.source == "chorales" else melody(text)
    return examine(topic.number, passage).measure.observed


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.name)
def test_a_definition_tells_its_example_from_a_near_miss(topic):
    example, near_miss = PASSAGES[topic.number]
    assert observed(topic, example) > 0
    assert observed(topic, near_miss) == 0
