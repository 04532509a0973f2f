"""Learn a style's rules from scores, and write music from them.

    collection = collect(slice_song(song) for song in songs)
    trace = learn_trace(collection, Settings(rules=10))
    song = Student.of(collection, trace).write()

docs/rule-learning.md describes the method.
"""

from lattice.rules.bending import bend_shares
from lattice.rules.chorales import CHORALES, chorale, chorale_keys, chorales, split, tunes
from lattice.rules.collection import Collection, Piece, TooLittleError, collect
from lattice.rules.counting import Counts
from lattice.rules.learning import learn, learn_trace
from lattice.rules.patterns import Pattern, Term, parse
from lattice.rules.reconciling import Relaxed
from lattice.rules.rulebook import DIFFICULTIES, Rulebook, study
from lattice.rules.slicing import slice_song
from lattice.rules.student import Student
from lattice.rules.trace import Corpus, Rule, Settings, Trace
from lattice.rules.voices import REDUCTION, voice_names

__all__ = [
    "CHORALES",
    "DIFFICULTIES",
    "REDUCTION",
    "Collection",
    "Corpus",
    "Counts",
    "Pattern",
    "Piece",
    "Relaxed",
    "Rule",
    "Rulebook",
    "Settings",
    "Student",
    "Term",
    "TooLittleError",
    "Trace",
    "bend_shares",
    "chorale",
    "chorale_keys",
    "chorales",
    "collect",
    "learn",
    "learn_trace",
    "parse",
    "slice_song",
    "split",
    "study",
    "tunes",
    "voice_names",
]
