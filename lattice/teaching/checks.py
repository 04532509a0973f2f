"""The rules that writing is checked against: the textbook's, and any that was learned."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from lattice import names
from lattice.explore.rarity import in_tail
from lattice.memory import remembered
from lattice.rules import Collection, Counts, Term, parse
from lattice.space import columns
from lattice.teaching import laws
from lattice.teaching.chords import Chords, Mask
from lattice.teaching.laws import Case, Cases
from lattice.teaching.phrases import Phrase
from music.time import Ints

ECHO = "echo"
RARE = 0.02  # a learned rule is broken by the rarest cases, that together make up this share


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


def check_of(style: Collection, id: str) -> Check:
    """`id` is one of `CHECKS`, or a learned rule's. Raises ValueError if it does not suit."""
    if id not in CHECKS:
        return _learned(style, id)
    if CHECKS[id].voices != style.voices:
        raise ValueError(f"“{CHECKS[id].name}” is not a rule for music in these voices")
    return CHECKS[id]


def echo(tune: Phrase) -> Check:
    """Only the very notes of a tune will do."""

    def cases(chords: Chords) -> Cases:
        wanted = np.resize(np.array(tune.pitch), chords.pitch.shape)
        yield Case((0,), chords.whole, (chords.pitch != wanted)[:, 0])

    law = "Listen again, and hum it. Does the tune go up, go down or stay?"
    return Check(ECHO, "Matching the tune", law, "this note does not match yet", "", cases)


@remembered
def tally(style: Collection, id: str) -> tuple[int, int]:
    """How many times a style breaks a rule, and how many times it could have."""
    cases = list(check_of(style, id).cases(Chords.of(style)))
    broken = sum(int((case.applies & case.breaks).sum()) for case in cases)
    return broken, sum(int(case.applies.sum()) for case in cases)


@remembered
def _learned(style: Collection, id: str) -> Check:
    pattern, about = parse(id), names.describe(style, id)
    counts = Counts.of(style, pattern)
    _, first, times = np.unique(counts.pairs, return_index=True, return_counts=True)
    context = counts.contexts.index[first]
    judged = RARE * counts.contexts.counts[context] >= 1
    usual = ~in_tail(context, times, RARE)
    rows = counts.rows[first]
    contexts = fingerprints(style, pattern.given)[rows[judged]]
    common = fingerprints(style, pattern.terms)[rows[usual]]
    voices = tuple(columns(pattern.voices, style.voices))

    def cases(chords: Chords) -> Cases:
        music = chords.music
        applies: Mask = chords.whole & (music.history >= pattern.n - 1)
        applies &= np.isin(fingerprints(music, pattern.given), contexts)
        yield Case(voices, applies, ~np.isin(fingerprints(music, pattern.terms), common))

    law = "Keep to what this music usually does."
    return Check(id, about.title, law, "", "cases", cases, pattern.n - 1, style.voices)


def fingerprints(music: Collection, terms: tuple[Term, ...]) -> Ints:
    """A number for each slice's values, which is the same in every collection."""
    mixed = np.zeros(len(music), dtype=np.int64)
    for term in terms:
        mixed = mixed * 0x1E3779B97F4A7C15 + term.codes(music)
    return mixed
