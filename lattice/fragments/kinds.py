"""The kinds of fragment. Each holds one aspect of a song, and no more.

Times are ticks from the start of the frame. Pitches and roots count semitones from the tonic, taken
in MIDI's lowest octave.
"""

from dataclasses import dataclass

from lattice.fragments.frame import Frame
from lattice.fragments.segments import Segments
from lattice.fragments.table import Bools, Table
from music.analysis.form import Section
from music.time import Ints

LEAD = -1


@dataclass(frozen=True, eq=False)
class MelodyNotes(Table):
    pitch: Ints
    spelling: Ints
    beat: Ints  # an index into the frame's beats
    on_beat: Bools


@dataclass(frozen=True)
class Melody:
    """The lead's pitches in order, each with the beat in which it starts. It has no durations."""

    frame: Frame
    notes: MelodyNotes


@dataclass(frozen=True, eq=False)
class Moves(Table):
    direction: Ints  # from the note before: 1 up, -1 down, 0 the same; the first note has 0
    beat: Ints
    on_beat: Bools


@dataclass(frozen=True)
class Contour:
    """Whether each note of the lead goes up, stays or goes down. It does not say how far."""

    frame: Frame
    notes: Moves


@dataclass(frozen=True, eq=False)
class Slots(Table):
    onset: Ints
    end: Ints


@dataclass(frozen=True)
class Rhythm:
    """When the lead's notes start and stop. It has no pitches."""

    frame: Frame
    slots: Slots


@dataclass(frozen=True)
class Harmony:
    """The root and quality of each chord."""

    frame: Frame
    segments: Segments


@dataclass(frozen=True, eq=False)
class BassNotes(Table):
    onset: Ints
    end: Ints
    pitch: Ints


@dataclass(frozen=True)
class Bass:
    """The chord tone on which the accompaniment stands in each segment."""

    frame: Frame
    notes: BassNotes


@dataclass(frozen=True, eq=False)
class Figures(Table):
    """Notes as places on a ladder: the chord's tones, rising from the bass of their segment."""

    part: Ints  # an index into the frame's instruments
    onset: Ints
    end: Ints
    octave: Ints
    rung: Ints
    step: Ints  # scale steps above the rung
    remainder: Ints  # semitones above that


@dataclass(frozen=True, eq=False)
class Ladders(Table):
    """How the ladder stood in each segment. Neither its root nor its quality is here."""

    start: Ints
    rungs: Ints  # to the octave: 3 or 4
    inversion: Ints  # the chord tone in the bass, from 0 for the root
    register: Ints  # the height of the bass, to the nearest half octave


@dataclass(frozen=True)
class Texture:
    """How the accompaniment's instruments play a chord, whichever it is. The lead is left out."""

    frame: Frame
    figures: Figures
    ladders: Ladders


@dataclass(frozen=True, eq=False)
class Hits(Table):
    part: Ints
    onset: Ints
    end: Ints
    key: Ints  # General MIDI's percussion keys
    velocity: Ints


@dataclass(frozen=True)
class Drums:
    """Every hit, with its weight, since a beat's accents are part of it."""

    frame: Frame
    hits: Hits
    fills: tuple[int, ...]  # indices into the frame's bars


@dataclass(frozen=True, eq=False)
class Touches(Table):
    part: Ints  # an index into the frame's instruments, or `LEAD`
    onset: Ints
    rank: Ints  # among the notes that the part starts then, from the lowest
    deviation: Ints  # in velocity, from the level of its bar


@dataclass(frozen=True)
class Dynamics:
    """How loud each bar is, and how far each pitched note departs from that."""

    frame: Frame
    levels: tuple[int, ...]  # MIDI velocities
    touches: Touches


@dataclass(frozen=True)
class Form:
    """The plan of a song's full bars. It has no notes."""

    frame: Frame

    @property
    def sections(self) -> tuple[Section, ...]:
        return self.frame.sections


@dataclass(frozen=True)
class Fragments:
    """A song taken apart. A fragment is None where the song has no such thing."""

    frame: Frame
    melody: Melody | None = None
    contour: Contour | None = None
    rhythm: Rhythm | None = None
    harmony: Harmony | None = None
    bass: Bass | None = None
    texture: Texture | None = None
    drums: Drums | None = None
    dynamics: Dynamics | None = None
    form: Form | None = None
