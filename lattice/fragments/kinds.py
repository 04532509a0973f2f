"""The kinds of fragment. Each holds one aspect of a song, and no more.

Times are ticks from the start of the frame. Pitches and roots count semitones from the tonic, taken
in MIDI's lowest octave.
"""

from dataclasses import dataclass

from lattice.fragments.frame import Frame
from lattice.fragments.segments import Segments
from lattice.fragments.table import Bools, Table
from music.time import Ints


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
    """The lowest chord tone that the accompaniment plays in each segment."""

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


@dataclass(frozen=True, eq=False)
class Marks(Table):
    """Checksums of each bar's chords and lead, by which a texture knows its own setting."""

    chords: Ints
    lead: Ints


@dataclass(frozen=True, eq=False)
class Hits(Table):
    part: Ints
    onset: Ints
    end: Ints
    key: Ints  # General MIDI's percussion keys
    velocity: Ints


@dataclass(frozen=True)
class Texture:
    """How the accompaniment plays a chord, whichever chord it is, and what the drums play.

    The lead is left out. Either the figures or the hits may be empty.
    """

    frame: Frame
    figures: Figures
    ladders: Ladders
    marks: Marks
    hits: Hits

    @property
    def entry(self) -> int:
        """When the accompaniment comes in, or the drums where they play alone."""
        return int((self.figures if len(self.figures) else self.hits).onset[0])


@dataclass(frozen=True)
class Drums:
    frame: Frame
    hits: Hits


@dataclass(frozen=True)
class Dynamics:
    frame: Frame


@dataclass(frozen=True)
class Section:
    label: str  # a letter, which sections of the same music share
    phrases: tuple[int, ...]  # the length of each, in bars

    @property
    def bars(self) -> int:
        return sum(self.phrases)


@dataclass(frozen=True)
class Form:
    """The plan of a song's full bars. It has no notes."""

    frame: Frame
    sections: tuple[Section, ...]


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
