"""Turning what people wrote or made in a room into a source of fragments."""

from dataclasses import replace
from uuid import uuid4

from django.db import transaction

from composer import render_section, shelving
from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.library import revisions
from motet.library.cards import Card
from motet.library.reading import study
from motet.rates import Rate
from motet.rooms import access, editing
from motet.rooms.models import Room
from motet.rooms.sources import LIBRARY
from music import Analysis, analyse

KEEPS = Rate("new sources", 20)


def shelve_written(room: Room, person: Person, section: str, part: str | None) -> Card:
    """Put a written part on the shelf as it is now or, with no `part`, all that a section plays."""
    KEEPS.count(person.pk)
    arrangement = room.arrangement
    if section not in arrangement.sections:
        raise RefusedError("That section has been removed.")
    passage = render_section(arrangement, section, LIBRARY)
    chosen = [
        index
        for index, id in enumerate(passage.written)
        if part in (None, id) and len(passage.song.parts[index].notes)
    ]
    if not chosen:
        raise RefusedError("There are no notes to keep yet.")
    song, name = passage.song.only(*chosen), arrangement.sections[section].name
    title = f"{song.parts[0].name} ({name})" if part else f"{name} of {room.title}"[:120]
    song = replace(song, title=title, composer=str(person) if part else "", until=song.end)
    if part and song.pickup:
        song = replace(song, pickup=0).excerpt(2, passage.bars + 1)
    lead = 0 if passage.roles[chosen[0]] == "lead" else None
    chords = song.chords or (analyse(song).chords if len(song.pitched) else ())
    reading = study(song, Analysis(lead, passage.key, chords))
    with transaction.atomic():
        room, revision = access.locked(room.pk, person), revisions.store(reading)
        room.hold([revision.pk])
        last = max(room.arrangement.shelf.values(), default=0)
        editing.append(room, person, [shelving(str(revision.pk), last + 1)], uuid4().hex)
    return Card.of(revision)
