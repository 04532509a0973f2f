"""An arrangement: which bars of which song give each fragment.

It is only a recipe. Songs are named by ids that mean nothing here; `render` asks for them.
"""

from typing import Annotated, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

Kind = Literal["melody", "rhythm", "harmony", "bass", "texture"]
KINDS: tuple[Kind, ...] = get_args(Kind)

# Which of the two is kept whole where a melody and a rhythm cannot both be.
Priority = Literal["melody", "rhythm"]

Qpm = Annotated[int, Field(ge=30, le=300)]
Bars = tuple[int, int]


class Value(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", json_schema_serialization_defaults_required=True
    )


class Source(Value):
    """The first and last bar to take from a song, or None for all of it."""

    song: str
    bars: Bars | None = None


class Section(Value):
    id: str = "a"
    slots: dict[Kind, Source] = {}
    first: Priority = "melody"


class Arrangement(Value):
    """The songs at hand, and what is made of them. With no tempo, the fragments set their own."""

    shelf: tuple[str, ...] = ()
    sections: tuple[Section] = (Section(),)
    tempo: Qpm | None = None
