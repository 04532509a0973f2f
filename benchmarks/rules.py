"""What rule learning finds in the chorales, each figure beside the value that is expected.

python -m benchmarks.rules

The expected values come from an independent NumPy prototype, which read a slightly different copy
of five chorales and so held out other tunes. A figure outside its tolerance is marked.
"""

from itertools import combinations

import numpy as np

from benchmarks.rules_baseline import chord_gram, voice_by_voice
from lattice import Feature, Lattice
from lattice.features import features
from lattice.partition import entropy, number
from lattice.rules import (
    Collection,
    Settings,
    Student,
    chorales,
    collect,
    learn_trace,
    slice_song,
    split,
)
from lattice.rules.chords.teacher import ChordLesson
from lattice.rules.sequences.cells import ORDER
from music import QUARTER, Key
from tests.lattice.rules import facts

HELD_OUT = [20.21, 18.12, 15.92, 14.27, 12.83, 12.44, 11.92, 11.64, 11.55, 11.47, 11.39, 11.38]


def report(name: str, found: object, expected: object = "", holds: bool = True) -> None:
    found = f"{found:.4f}" if isinstance(found, float) else found
    print(f"{name:52} {found!s:>28}  {expected!s:28} {'' if holds else 'differs'}".rstrip())


def same(name: str, found: object, expected: object) -> None:
    report(name, found, expected, found == expected)


def near(name: str, found: float, expected: float, within: float) -> None:
    report(name, found, f"{expected} ± {within}", abs(found - expected) <= within)


def at_most(name: str, found: float, most: float) -> None:
    report(name, found, f"at most {most}", found <= most)


def corpus(bach: Collection) -> None:
    same("Pieces", len(bach.pieces), 350)
    same("In a minor key", sum(piece.mode == "minor" for piece in bach.pieces), 168)
    same("Slices", len(bach), 28440)
    same("Training and held-out slices", tuple(map(len, split(bach))), (22645, 5795))
    same("Chords in the space", bach.space.size, 1211232)
    for voice, ends in facts.ranges(bach).items():
        same(f"Range of {voice}", ends, facts.RANGES[voice])
    for fact, found in facts.facts(bach, QUARTER).items():
        near(fact[0].upper() + fact[1:], found, facts.FACTS[fact], facts.tolerance(fact))


def order(training: Collection) -> None:
    lattice = Lattice(training.space)
    same("Features", sum(map(len, lattice.names.values())), 421)
    same("Partitions", len(lattice.names), 334)
    same("Hasse edges", len(lattice.edges()), 695)
    same("Readable", len(lattice.distinct([f for f in features(lattice.space) if f.readable])), 152)
    forms = "figured-bass", "figured-soprano", "pitch-class-set"
    bass, soprano, notes = (lattice[Feature("SATB", (form,))] for form in forms)
    low, outer, span = (
        lattice[Feature(voices, (name,))]
        for voices, name in (("B", "mod12"), ("SB", "mod12"), ("SB", "diff"))
    )
    for name, partition, expected in (
        ("Figured bass ∨ bass note", bass.join(low), "SATB.set-and-bottom"),
        ("Figured bass ∧ pitch-class set", bass.meet(notes), "SATB.quality"),
        ("Figured bass ∧ figured soprano", bass.meet(soprano), "SATB.quality"),
        ("SB mod12 ∧ SB diff", outer.meet(span), "SB.diff.mod12"),
    ):
        same(name, getattr(lattice.find(partition), "id", None), expected)
    near("Figured bass to figured soprano", bass.distance(soprano, training.pitch), 2.386, 0.02)


def chords(training: Collection, held_out: Collection) -> None:
    trace = learn_trace(training)
    for at, (rule, expected) in enumerate(zip(trace.rules, facts.FIRST_RULES, strict=False), 1):
        same(f"Rule {at}", rule.id, expected)
    unruly = float(np.log2(training.space.size)) - entropy(np.bincount(number(training.pitch.T)))
    for at, kl in enumerate([unruly, *(rule.kl or 0 for rule in trace.rules)]):
        near(f"KL after {at} rules", kl, facts.KL[at], 0.02)
    for at, bits in [*enumerate(HELD_OUT), (20, 11.35)]:
        found = Student.of(training, trace, at).bits(held_out)
        near(f"Held-out bits after {at} rules", found, bits, 0.02)
    report("Held-out bits, smoothed chord unigram", chord_gram(training, held_out, 1), 11.98)

    control = learn_trace(facts.shuffled(training), Settings(tolerance=0.02))
    same("Learned from shuffled voices", " ".join(sorted(r.id for r in control.rules)), "A B S T")
    stairs = learn_trace(training, Settings(teacher="staircase", tolerance=0.05, rules=3))
    same("The staircase's rule 3", stairs.rules[2].id, "S.mod12")
    settings = Settings(lifting="least-squares", rules=10)
    squares = ChordLesson(training, settings, learn_trace(training, settings).rules).student
    bits = -np.log2(squares.mass[tuple(training.space.places(held_out.pitch).T)])
    floor = np.log2(training.space.size / 0.001) - 0.001
    report("Least squares, 10 rules: chords given no chance", float((bits > floor).mean()), 0.22)
    report("Least squares, 10 rules: held-out bits", float(bits.mean()), 14.48)


def sequences(training: Collection, held_out: Collection) -> None:
    report("Kneser–Ney chord trigram", chord_gram(training, held_out, 3), 9.17)
    report("Kneser–Ney voice by voice", voice_by_voice(training, held_out), 6.99)
    for name, settings, most in (
        ("Abstracted n-grams", Settings(n=4, rules=40, transitions=False, cues=False), 6.6),
        ("With transitions, n = 2", Settings(n=2, rules=40, cues=False), None),
        ("With transitions, n = 3", Settings(n=3, rules=20, cues=False), None),
        ("With transitions, n = 3", Settings(n=3, rules=40, cues=False), 5.85),
        ("With transitions, n = 4", Settings(n=4, rules=25, cues=False), 5.85),
        ("With beat, fermata and mode", Settings(n=4, rules=40), 5.3),
        ("With transitions, n = 4", Settings(n=4, rules=40, cues=False), 5.85),
    ):
        trace = learn_trace(training, settings)
        student, name = Student.of(training, trace), f"{name} ({len(trace.rules)} rules)"
        at_most(name, student.bits(held_out), most) if most else report(
            name, student.bits(held_out)
        )
    unwarned = Student.of(training, trace, len(trace.rules) - 6)
    report("Parallel fifths, held-out Bach", float(facts.parallels(held_out, 7)), 0.0057)
    report("  the student there, before the prohibitions", fifths(unwarned, held_out), 0.035)
    at_most("  the student there", fifths(student, held_out), 0.01)
    passages = collect(slice_song(student.write(seed=s), tonality=Key(0)) for s in range(200))
    at_most("  in 200 of its own passages", float(facts.parallels(passages, 7)), 0.01)


def fifths(student: Student, music: Collection) -> float:
    """Wherever two voices leave a fifth: the chance that the later-picked one moves in parallel."""
    rows, chances = np.flatnonzero(music.history), []
    before, rise = music.pitch[rows - 1], music.pitch[rows] - music.pitch[rows - 1]
    for pair in combinations(range(4), 2):
        first, second = sorted(pair, key=lambda axis: ORDER.index(music.voices[axis]))
        leaving = (before[:, pair[0]] - before[:, pair[1]]) % 12 == 7
        at = np.flatnonzero(leaving & (rise[:, first] != 0))
        notes = student.chances(music, music.voices[second])[rows[at]]
        stays, follows = (
            notes[np.arange(len(at)), before[at, second] + by] for by in (0, rise[at, first])
        )
        chances.append([follows.sum(), (1 - stays).sum()])
    parallel, moving = np.sum(chances, axis=0)
    return float(parallel / moving)


if __name__ == "__main__":
    report("", "found", "expected")
    corpus(chorales())
    order(split(chorales())[0])
    chords(*split(chorales()))
    sequences(*split(chorales()))
