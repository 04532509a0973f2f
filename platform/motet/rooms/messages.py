"""What travels over a room's socket. `docs/api.md` tells the story."""

from typing import Annotated, Literal

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from pydantic import Field, StringConstraints

from composer import Arrangement, Edit
from motet.rooms.mixes import Mix
from motet.schema import Schema

OpId = Annotated[str, StringConstraints(pattern=r"^[\w-]{1,40}$")]


class EditRequest(Schema):
    type: Literal["edit"] = "edit"
    id: OpId
    edit: Edit


class UndoRequest(Schema):
    type: Literal["undo"] = "undo"
    id: OpId


class SyncRequest(Schema):
    """Asks for whatever is newer than the last log entry and mix that the sender has."""

    type: Literal["sync"] = "sync"
    seq: int
    mix: int


Change = Annotated[EditRequest | UndoRequest, Field(discriminator="type")]
Request = Annotated[EditRequest | UndoRequest | SyncRequest, Field(discriminator="type")]


class Entry(Schema):
    seq: int
    id: str
    author: int | None
    name: str
    words: str


class LogMessage(Schema):
    """The arrangement as of `seq`, with the entries that led there most recently."""

    type: Literal["log"] = "log"
    seq: int
    arrangement: Arrangement
    entries: list[Entry]


class MixMessage(Schema):
    type: Literal["mix"] = "mix"
    seq: int
    mix: Mix | None  # None if rendering failed


class Receipt(Schema):
    """The change with this id is stored, unless there is a reason why it was refused."""

    type: Literal["receipt"] = "receipt"
    id: str | None
    refused: str | None = None


class Presence(Schema):
    type: Literal["presence"] = "presence"
    connection: str
    person: int
    here: bool


class RoomChanged(Schema):
    """The title, link or members are new: fetch the room again."""

    type: Literal["changed"] = "changed"


Message = Annotated[
    LogMessage | MixMessage | Receipt | Presence | RoomChanged, Field(discriminator="type")
]


def group_name(room_id: object) -> str:
    return f"room.{room_id}"


def announce(room_id: object, text: str, handler: str = "forward") -> None:
    """Send to everyone in the room, once the current transaction has committed."""
    layer = get_channel_layer()
    assert layer is not None
    send = async_to_sync(layer.group_send)
    # What is committed stands even if nobody can be told. Clients catch up when they next sync.
    transaction.on_commit(
        lambda: send(group_name(room_id), {"type": handler, "text": text}), robust=True
    )
