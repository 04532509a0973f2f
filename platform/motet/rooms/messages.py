"""What travels over a room's socket. `docs/api.md` tells the story."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field, FiniteFloat, StringConstraints

from composer import Arrangement, Change
from composer.arrangement import MOST_NOTES
from motet import sockets
from motet.rooms.mixes import Mix
from motet.rooms.models import Room
from motet.schema import Schema

OpId = Annotated[str, StringConstraints(pattern=r"^[\w-]{1,40}$")]
Changes = Annotated[list[Change], Field(max_length=2 * MOST_NOTES)]
Seq = Annotated[int, Field(ge=0, lt=2**31)]
Spot = Annotated[str, StringConstraints(pattern=r"^[\w./:-]{0,100}$")]  # a path, parted by slashes


class EditRequest(Schema):
    type: Literal["edit"] = "edit"
    id: OpId
    changes: Changes
    machine: bool = False  # the notes were offered by the composer, and are credited to it
    carry: bool = False  # written notes and chords follow any change of key


class UndoRequest(Schema):
    type: Literal["undo", "redo"]
    id: OpId


class RestoreRequest(Schema):
    type: Literal["restore"] = "restore"
    id: OpId
    seq: Seq


class SyncRequest(Schema):
    """Asks for whatever is newer than the log entry and mix that the sender has, or -1."""

    type: Literal["sync"] = "sync"
    seq: int
    mix: int


class TouchRequest(Schema):
    type: Literal["touch"] = "touch"
    at: Spot


class Cue(Schema):
    """The host starts or stops everyone's playback. `position` is heard in `delay` seconds."""

    type: Literal["cue"] = "cue"
    id: OpId
    playing: bool
    position: FiniteFloat = 0
    loop: bool | tuple[FiniteFloat, FiniteFloat] = False
    delay: Annotated[float, Field(ge=-86_400, le=5)] = 0


Edit = Annotated[EditRequest | UndoRequest | RestoreRequest, Field(discriminator="type")]
Request = Annotated[
    EditRequest | UndoRequest | RestoreRequest | SyncRequest | TouchRequest | Cue,
    Field(discriminator="type"),
]


class Entry(Schema):
    seq: int
    id: str
    author: int | None
    name: str
    words: str  # empty if it changed nothing
    moved: float | None  # how far it moved the flow score
    created: datetime


class EditMessage(Schema):
    """These changes turn the arrangement at the entry before into the one at this."""

    type: Literal["edit"] = "edit"
    entry: Entry
    changes: list[Change]


class LogMessage(Schema):
    """The log's length and newest entries, and the arrangement unless the asker has it."""

    type: Literal["log"] = "log"
    seq: int
    arrangement: Arrangement | None
    entries: list[Entry]


class MixMessage(Schema):
    type: Literal["mix"] = "mix"
    seq: int
    mix: Mix | None
    problem: str | None = None  # why there is no mix
    moved: float | None = None  # since the mix before


class Receipt(Schema):
    """The request with this id is stored as entry `seq`, or was refused for a reason."""

    type: Literal["receipt"] = "receipt"
    id: str | None
    seq: int | None = None
    refused: str | None = None
    retry: bool = False  # it came too fast: send it again later


class Presence(Schema):
    type: Literal["presence"] = "presence"
    connection: str
    person: int
    here: bool
    at: str  # what they are touching


class RoomChanged(Schema):
    """Something outside the log is new, such as a role or a comment: fetch the room again."""

    type: Literal["changed"] = "changed"


def group_name(room_id: object) -> str:
    return f"room.{room_id}"


def announce(room_id: object, text: str) -> None:
    """Send to everyone in the room, once the current transaction has committed."""
    sockets.announce(group_name(room_id), text)


def announce_change(room: Room, *, rights: bool = False) -> None:
    """With `rights`, each socket first checks that its person still belongs."""
    sockets.announce(group_name(room.pk), RoomChanged().model_dump_json(), recheck=rights)
