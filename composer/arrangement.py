"""An arrangement: sections, which bars of which song give each its fragments, and what is written.

It is only a recipe. Songs and styles are named by ids that mean nothing here; `render` asks for
them. Everything is kept under an id and never in a list, so that an edit means the same whatever
others did meanwhile. Times are quarter notes from the start of a section's first full bar.
"""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, StringConstraints, model_validator

from composer.progressions import parse_bar
from lattice.fragments import Kind, Role
from music import Key
from music.pitch import Mode

MOST_SONGS = 40  # on the shelf
MOST_SECTIONS = 32
MOST_PARTS = 12  # written in a section
MOST_BARS = 128  # in a section or a slot
LONGEST_SONG = 600  # bars, with repeats
MOST_NOTES = 10_000  # written in all
SLOWEST, FASTEST = 30, 300  # quarter notes a minute

# Whose frame decides a section's key, metre and length, in order.
FOR_KEY: tuple[Kind, ...] = ("melody", "harmony", "bass", "contour", "texture")
FOR_METRE: tuple[Kind, ...] = ("rhythm", "texture", "drums", *FOR_KEY, "dynamics", "form")
FOR_LENGTH: tuple[Kind, ...] = ("form", *FOR_KEY[:-1], "rhythm", "texture", "drums", "dynamics")

ONE_LINE = r"^[^\x00-\x1f\x7f]*$"
Id = Annotated[str, StringConstraints(pattern=r"^[\w.:-]{1,40}$")]
Name = Annotated[str, StringConstraints(min_length=1, max_length=48, pattern=ONE_LINE)]
Line = Annotated[str, StringConstraints(min_length=1, max_length=120, pattern=ONE_LINE)]
BarNumber = Annotated[str, StringConstraints(pattern=r"^[1-9][0-9]{0,2}$")]  # JSON's keys are text
Bars = tuple[int, int]
Midi = Annotated[int, Field(ge=0, le=127)]
Note = tuple[  # onset, duration, pitch, velocity
    Annotated[float, Field(ge=0, le=4096)],
    Annotated[float, Field(ge=0.001, le=4096)],
    Midi,
    Annotated[int, Field(ge=1, le=127)],
]


def _unset() -> Any:
    """A setting that is left out until someone makes it."""
    return Field(None, exclude_if=lambda value: value is None)


class Value(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        json_schema_serialization_defaults_required=True,
    )


class Source(Value):
    """The first and last bar to take from a song, or all of it."""

    song: Id
    bars: Bars | None = _unset()


class Tonality(Value):
    tonic: Annotated[int, Field(ge=0, le=11)]
    mode: Mode

    @classmethod
    def of(cls, key: Key) -> Self:
        return cls(tonic=key.tonic, mode=key.mode)

    @property
    def key(self) -> Key:
        return Key.on(self.tonic, self.mode)


class Written(Value):
    """A part that is played exactly as someone wrote it."""

    name: Name
    role: Role
    program: Midi = 0
    position: float = 0
    notes: dict[Id, Note] = {}
    # The bars in which it stands in for the fragments' tune or bass. In the others it plays theirs.
    instead: Annotated[tuple[PositiveInt, ...], Field(max_length=MOST_BARS)] | None = _unset()


class Section(Value):
    """A stretch of the song. Its fragments decide its bars, metre, key and mode, unless set."""

    name: Name
    position: float
    repeats: Annotated[int, Field(ge=1, le=16)] = 1
    bars: Annotated[int, Field(ge=1, le=MOST_BARS)] | None = _unset()
    metre: tuple[Annotated[int, Field(ge=1, le=32)], Literal[1, 2, 4, 8, 16, 32, 64]] | None = (
        _unset()
    )
    key: Tonality | None = _unset()
    mode: Mode | None = _unset()  # on the song's key signature
    slots: dict[Kind, Source] = {}
    priority: Annotated[tuple[Kind, ...], Field(max_length=9)] = ()  # who wins a conflict
    parts: Annotated[dict[Id, Written], Field(max_length=MOST_PARTS)] = {}
    chords: dict[BarNumber, Line] = {}  # as typed; they take the place of the harmony slot
    lyrics: dict[BarNumber, Line] = {}

    @property
    def stated_bars(self) -> int:
        """Its length as far as can be told without opening its songs."""
        ranges = (self.slots[kind].bars for kind in FOR_LENGTH if kind in self.slots)
        first, last = next(ranges, None) or (1, 1)
        return self.bars or last - max(first, 1) + 1

    @model_validator(mode="after")
    def _chords_can_be_read(self) -> Self:
        for text in set(self.chords.values()):
            parse_bar(text, Key(0))
        return self


class Channel(Value):
    """How one track sounds, through the whole song."""

    program: Midi | None = _unset()
    volume: Annotated[int, Field(ge=5, le=150)] = 100  # per cent
    muted: bool = False


class Arrangement(Value):
    shelf: Annotated[dict[Id, float], Field(max_length=MOST_SONGS)] = {}  # each song's position
    sections: Annotated[dict[Id, Section], Field(max_length=MOST_SECTIONS)] = {
        "a": Section(name="Verse", position=0)
    }
    tempo: Annotated[int, Field(ge=SLOWEST, le=FASTEST)] | None = _unset()
    key: Tonality | None = _unset()
    one_mode: bool = False  # or else a minor section stays minor, as A minor in C major
    swing: Annotated[int, Field(ge=0, le=100)] = 0  # at 100, a pair of eighths is two to one
    style: Id | None = _unset()  # the rules that steer the notes which recomposition makes up
    mixer: Annotated[dict[Name, Channel], Field(max_length=200)] = {}  # see `channel_of`

    @property
    def order(self) -> list[str]:
        """The sections' ids, as they are played."""
        return sorted(self.sections, key=lambda id: (self.sections[id].position, id))

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        sections = self.sections.values()
        if not sections:
            raise ValueError("A song keeps at least one section.")
        if sum(len(part.notes) for each in sections for part in each.parts.values()) > MOST_NOTES:
            raise ValueError(f"A song has room for {MOST_NOTES:,} written notes.")
        bars = sum(section.repeats * section.stated_bars for section in sections)
        if bars > LONGEST_SONG:
            raise ValueError(f"That makes {bars} bars, and a song has room for {LONGEST_SONG}.")
        for section in sections:
            for kind, source in section.slots.items():
                if source.song not in self.shelf:
                    raise ValueError(
                        f"{section.name} uses that song's {kind}, so it has to be on the shelf."
                    )
        return self
