"""A namer for each kind of term."""

from lattice.names.cast import Cast
from lattice.names.terms.base import Family, Namer, Numbers
from lattice.names.terms.chains import Chain
from lattice.names.terms.chords import Chords, Inversions, TopNotes
from lattice.names.terms.cues import Cue
from lattice.names.terms.figures import FiguredBass, FiguredSoprano
from lattice.names.terms.motion import Motion, RelativeMotion
from lattice.names.terms.order import Order
from lattice.names.terms.pitches import Notes, Pitches
from lattice.names.terms.shapes import SetClasses, Types
from lattice.names.terms.spacing import Intervals, IntervalsOfIntervals, SimpleIntervals
from lattice.rules import Term

__all__ = ["Cue", "Family", "Motion", "Namer", "Numbers", "namer"]

NAMERS: dict[str, type[Namer]] = {
    "": Pitches,
    "sort": Pitches,
    "mod12": Notes,
    "diff": Intervals,
    "sort.diff": Intervals,
    "diff.mod12": SimpleIntervals,
    "diff.diff": IntervalsOfIntervals,
    "order": Order,
    "mod12.sort": Chords,
    "pitch-class-set": Chords,
    "set-and-bottom": Inversions,
    "set-and-top": TopNotes,
    "quality": Types,
    "quality-doubled": Types,
    "set-class": SetClasses,
    "figured-bass": FiguredBass,
    "figured-bass-doubled": FiguredBass,
    "figured-soprano": FiguredSoprano,
    "figured-soprano-doubled": FiguredSoprano,
    "semitones": Motion,
    "steps": Motion,
    "direction": Motion,
    "relative": RelativeMotion,
}


def namer(term: Term, cast: Cast) -> Namer:
    return (Cue if term.cue else NAMERS.get(".".join(term.maps), Chain))(term, cast)
