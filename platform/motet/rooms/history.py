"""A room's log read back: its entries, its earlier moments, and those that have names."""

from django.db import transaction

from composer import Arrangement, Change
from composer.edits import Document, replay
from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.rooms.messages import Entry, LogMessage, announce_change
from motet.rooms.mixes import Mix, mix
from motet.rooms.models import Op, Room
from music import storage

RECENT = 30
MOST_VERSIONS = 50


def entry(op: Op) -> Entry:
    return Entry(
        seq=op.seq,
        id=op.op_id,
        author=op.author_id,
        name=str(op.author or "Someone"),
        words=op.words + (", with Motet's composer" if op.machine else ""),
        moved=op.moved,
        created=op.created,
    )


def log_since(room: Room, seq: int) -> LogMessage:
    """What someone lacks who has the arrangement at `seq`, or at -1 has none."""
    if seq == room.seq:
        return LogMessage(seq=seq, arrangement=None, entries=[])
    recent = room.log.filter(seq__gt=room.seq - RECENT, seq__lte=room.seq)
    entries = [entry(op) for op in recent.select_related("author").defer("changes", "inverse")]
    return LogMessage(seq=room.seq, arrangement=room.arrangement, entries=entries)


def document_at(room: Room, seq: int) -> Document:
    """It goes backwards from now, since recent moments are the ones most asked for."""
    if seq > room.seq:
        raise RefusedError(f"This room has only had {room.seq} steps.")
    later = room.log.filter(seq__gt=seq, seq__lte=room.seq).reverse()
    inverses = later.values_list("inverse", flat=True).iterator()
    return replay(room.document, (Change(**each) for inverse in inverses for each in inverse))


def mix_at(room: Room, seq: int) -> Mix:
    if kept := room.versions.filter(seq=seq).values_list("mix", flat=True).first():
        return Mix.model_validate(kept)
    return mix(Arrangement.model_validate(document_at(room, seq)))[1]


def name_version(room: Room, person: Person, seq: int, name: str) -> None:
    song, view = mix(Arrangement.model_validate(document_at(room, seq)))
    notes = {"song": storage.pack(song), "mix": view.model_dump(mode="json")}
    with transaction.atomic():
        new = {"name": name, "author": person, **notes}
        room.versions.update_or_create(seq=seq, defaults={"name": name}, create_defaults=new)
        if room.versions.count() > MOST_VERSIONS:
            raise RefusedError(f"A room keeps {MOST_VERSIONS} named versions. Remove one first.")
        announce_change(room)
