"""Motet's own stored form of a song and its analysis: lossless, versioned, compressed JSON."""

import json
import zlib
from dataclasses import is_dataclass
from typing import Any

from music.analysis import Analysis
from music.analysis.turns import Turn
from music.chords import Chord
from music.notes import COLUMNS, Notes
from music.pitch import Key, KeySignature
from music.song import Part, Song, Text
from music.time import Metre, Tempo
from music.versions import check_format

VERSION = 1


def pack(song: Song, analysis: Analysis | None = None) -> bytes:
    document = {"version": VERSION, "song": song, "analysis": analysis}
    return zlib.compress(json.dumps(document, default=_plain, separators=(",", ":")).encode(), 1)


def unpack(data: bytes) -> tuple[Song, Analysis | None]:
    document = json.loads(zlib.decompress(data))
    check_format("song", document["version"], VERSION)
    return _song(document["song"]), document["analysis"] and _analysis(document["analysis"])


def _plain(value: Any) -> Any:
    if isinstance(value, Notes):
        return {column: getattr(value, column).astype(int).tolist() for column in COLUMNS}
    if is_dataclass(value) and not isinstance(value, type):
        return {name: getattr(value, name) for name in value.__dataclass_fields__}
    return value.tolist()  # NumPy's arrays and numbers


def _song(fields: dict[str, Any]) -> Song:
    return Song(
        parts=tuple(map(_part, fields["parts"])),
        metres=tuple(Metre(**metre) for metre in fields["metres"]),
        tempos=tuple(Tempo(**tempo) for tempo in fields["tempos"]),
        keys=tuple(KeySignature(**key) for key in fields["keys"]),
        chords=tuple(Chord(**chord) for chord in fields["chords"]),
        pickup=fields["pickup"],
        title=fields["title"],
        composer=fields["composer"],
        texts=tuple(Text(**text) for text in fields["texts"]),
        credits=fields["credits"],
        until=fields["until"],
        remarks=tuple(fields.get("remarks", ())),
    )


def _part(fields: dict[str, Any]) -> Part:
    pedal = tuple((down, up) for down, up in fields.get("pedal", ()))
    made: dict[str, Any] = {"notes": Notes(**fields["notes"]), "pedal": pedal}
    return Part(**fields | made)


def _analysis(fields: dict[str, Any]) -> Analysis:
    chords = tuple(Chord(**chord) for chord in fields["chords"])
    turns = tuple(Turn(**turn) for turn in fields.get("turns", ()))
    return Analysis(fields["lead"], Key(**fields["key"]), chords, turns)
