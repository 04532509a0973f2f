"""The rules that writing is checked against: the textbook's, and any that was learned."""

import numpy as np

from lattice import names
from lattice.explore.rarity import in_tail
from lattice.memory import remembered
from lattice.rules import Collection, Counts, Term, parse
from lattice.space import columns
from lattice.teaching.chords import Chords, Mask
from lattice.teaching.laws import Case, Cases
from lattice.teaching.phrases import Phrase
from lattice.teaching.textbook import CHECKS, Check
from music.time import Ints

ECHO = "echo"
RARE = 0.02  # a learned rule is broken by the rarest cases, that together make up this share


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
