"""The textbook's rules, each with its test and its words."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from lattice.teaching import laws
from lattice.teaching.chords import Chords
from lattice.teaching.laws import Cases
from music.time import Ints


@dataclass(frozen=True)
class Check:
    id: str
    name: str
    law: str  # what to do
    fault: str  # what went wrong, given `who` and their `notes`, and the notes that it `was`
    occasions: str  # what the corpus's own faults are counted out of
    cases: Callable[[Chords], Cases]
    looks_back: int = 0  # chords
    voices: str = "SATB"  # the music that it is for

    def broken(self, chords: Chords) -> Ints:
        """How many times each row breaks it."""
        faults = [case.applies & case.breaks for case in self.cases(chords)]
        return np.asarray(np.sum(faults, axis=0))


_TEXTBOOK = (
    Check(
        "range",
        "Voice ranges",
        "Keep each voice in its range: soprano C4–A5, alto G3–D5, tenor C3–A4, bass D2–D4.",
        "{notes} is out of range for {who}",
        "notes",
        laws.voice_range,
    ),
    Check(
        "crossing",
        "Crossed voices",
        "Keep the voices in order: soprano above alto, above tenor, above bass.",
        "{who} cross, on {notes}",
        "pairs of neighbouring voices",
        laws.crossing,
    ),
    Check(
        "fifths",
        "Parallel fifths",
        "Two voices a fifth apart should not move together to another fifth.",
        "{who} move in parallel fifths, from {was} to {notes}",
        "times that two voices leave a fifth together",
        partial(laws.parallels, interval=7),
        looks_back=1,
    ),
    Check(
        "octaves",
        "Parallel octaves",
        "Two voices an octave apart, or in unison, should not move together to another octave.",
        "{who} move in parallel octaves, from {was} to {notes}",
        "times that two voices leave an octave together",
        partial(laws.parallels, interval=0),
        looks_back=1,
    ),
    Check(
        "seventh",
        "Unresolved sevenths",
        "The seventh of a chord should fall by a step.",
        "{who} has the seventh, {was}, and goes to {notes} instead of falling a step",
        "sevenths",
        laws.seventh,
        looks_back=1,
    ),
    Check(
        "chord",
        "Notes that make no chord",
        "On the beat, write a triad or a seventh chord. Any other note must resolve by step.",
        "{notes} do not make a chord",
        "chords on the beat",
        laws.harmony,
    ),
    Check(
        "spacing",
        "Wide spacing",
        "Keep the alto within an octave of the soprano, and the tenor within one of the alto.",
        "{who} are more than an octave apart, on {notes}",
        "pairs of upper voices",
        laws.spacing,
    ),
    Check(
        "third",
        "Missing thirds",
        "Give every chord its third, or it sounds hollow.",
        "{notes} make a chord with no third",
        "chords on the beat",
        laws.third,
    ),
    Check(
        "doubling",
        "Doubled leading notes",
        "Give the leading note to one voice only.",
        "{who} both have the leading note, on {notes}",
        "chances to double it",
        laws.doubled_leading_note,
    ),
    Check(
        "leading-note",
        "Unresolved leading notes",
        "When V goes to I, a leading note in the soprano or bass should rise to the tonic.",
        "{who} has the leading note, {was}, and goes to {notes} instead of rising to the tonic",
        "such leading notes",
        laws.leading_note,
        looks_back=1,
    ),
    Check(
        "leaps",
        "Awkward leaps",
        "Avoid leaps of a tritone, a seventh, or more than an octave.",
        "{who} makes an awkward leap, from {was} to {notes}",
        "moves",
        laws.leaps,
        looks_back=1,
    ),
    Check(
        "cadence",
        "Unsettled endings",
        "End a phrase on a major or minor triad, with its root in the bass.",
        "the phrase ends on {notes}, which is not a triad with its root in the bass",
        "phrases",
        laws.cadence,
    ),
    Check(
        "steps",
        "Jumps",
        "Move only to a next-door note, or stay where you are.",
        "{who} jumps here",
        "moves",
        laws.tune_leaps,
        looks_back=1,
        voices="S",
    ),
    Check(
        "home",
        "Not ending at home",
        "End on the home note.",
        "{who} stops before it gets home",
        "endings",
        laws.tune_home,
        voices="S",
    ),
    Check(
        "scale",
        "Notes outside the scale",
        "Use the seven notes of the scale.",
        "this note is not in the scale",
        "notes",
        partial(laws.tune_within, notes=(0, 2, 4, 5, 7, 9, 11)),
        voices="S",
    ),
    Check(
        "five-notes",
        "Notes outside the five",
        "Use only the five notes C, D, E, G and A.",
        "this note is not one of the five",
        "notes",
        partial(laws.tune_within, notes=(0, 2, 4, 7, 9)),
        voices="S",
    ),
)
CHECKS = {check.id: check for check in _TEXTBOOK}

ERRORS = ("range", "crossing", "fifths", "octaves", "seventh", "chord")  # until a teacher chooses
ADVICE = ("spacing", "third", "doubling", "leading-note", "leaps", "cadence")
