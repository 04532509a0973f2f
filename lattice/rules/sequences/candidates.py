"""The sequence rules that the teacher may choose from, and the prohibitions that it always adds."""

from collections.abc import Iterator
from functools import lru_cache

from lattice import Lattice, Space
from lattice.features import features
from lattice.rules.patterns import CUES, Pattern, Term
from lattice.rules.sequences.cells import size_of

MOST_CELLS = 3000


@lru_cache(maxsize=4)
def candidates(space: Space, n: int, transitions: bool, cues: bool) -> list[Pattern]:
    plain = [*_grams(space, n), *(_transitions(space, n) if transitions else ())]
    simple = [p for p in plain if not p.given or (len(p.given) == 1 and len(p.voices) < 3)]
    cued = [Pattern(p.target, (*p.given, Term("", (cue,)))) for p in simple * cues for cue in CUES]
    every = [*plain, *(_melodies(space) if transitions else ()), *cued]
    return [pattern for pattern in dict.fromkeys(every) if pattern.n <= n]


def prohibitions(space: Space) -> list[Pattern]:
    """How each two voices move against each other, given the interval that they leave.

    What music avoids is rare either way, so these save too few bits to be chosen on merit.
    """
    return [
        Pattern((Term(pair, ("relative",)),), (Term(pair, ("diff", "mod12"), back=1),))
        for pair in space.windows
        if len(pair) == 2
    ]


def _grams(space: Space, n: int) -> Iterator[Pattern]:
    """An abstraction of the chord, given the same abstraction of the chords before."""
    lattice = Lattice.of(space)
    readable = [f for f in features(space) if f.readable]
    # The pitches of three voices or more always make too many cells, and are slow to count.
    readable = [f for f in readable if len(f.voices) < 3 or f.maps not in ((), ("sort",))]
    for feature in lattice.distinct([f for f in readable if lattice[f].size <= MOST_CELLS]):
        yield from _with_own_past(Term(feature.voices, feature.maps), n)


def _transitions(space: Space, n: int) -> Iterator[Pattern]:
    """An abstraction of how voices move, given their earlier moves or the chord that they leave."""
    for window in space.windows:
        left = [Term(window, maps, 1) for maps in (("mod12",), ("diff", "mod12"))]
        left += [Term(space.voices, (form,), 1) for form in ("set-and-bottom", "figured-bass")]
        left = [t for t in left if t.feature.valid and size_of(t, space) <= MOST_CELLS]
        left.append(Term(space.voices, ("direction",), 1))
        for motion in ("semitones", "steps", "direction"):
            term = Term(window, (motion,))
            if size_of(term, space) <= MOST_CELLS:
                yield from _with_own_past(term, n - 1)
                yield from (Pattern((term,), (chord,)) for chord in left)


def _melodies(space: Space) -> Iterator[Pattern]:
    """One voice's next note, given more of where it stands."""
    whole = [Term(space.voices, (name,), 1) for name in ("pitch-class-set", "quality")]
    whole = [term for term in whole if term.feature.valid]
    for voice in space.voices:
        move, name = Term(voice, ("semitones",)), Term(voice, ("mod12",))
        pairs = [pair for pair in space.windows if len(pair) == 2 and voice in pair]
        alone = [Term(pair, (how,), 1) for pair in pairs for how in ("mod12", "diff", "steps")]
        yield from (Pattern((move,), (term,)) for term in (Term(voice, back=1), *alone))
        arrival = [Term(voice, (how,), 1) for how in ("semitones", "steps")]
        yield from (Pattern((move,), (name.earlier(1), term)) for term in (*arrival, *whole))
        yield from (Pattern((name,), (term,)) for term in whole[:1])


def _with_own_past(term: Term, longest: int) -> Iterator[Pattern]:
    for length in range(longest):
        yield Pattern((term,), tuple(term.earlier(back) for back in range(length, 0, -1)))
