"""MusPy's JSON (Dong et al., "MusPy: A Toolkit for Symbolic Music Generation", ISMIR 2020).

MusPy takes over a second to import, so the document is built here and the tests check it against
MusPy. Chord symbols and the pedal, which MusPy has no field for, travel as annotations.
"""

import json
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from music.chords import Chord
from music.formats import limits, pedal
from music.formats.changes import COMMON_TIME, DEFAULT_TEMPO, is_metre, is_tempo, signature, tidy
from music.formats.errors import ReadError
from music.formats.resolution import file_tick
from music.formats.upbeat import with_pickup
from music.notes import Notes
from music.pitch import UNSPELLED, Key, letter, pitch_class, sharps, spelling_of
from music.song import Part, Song, Text
from music.time import QUARTER, Metre, Tempo, ticks

Json = dict[str, Any]

NAMES = {
    spelling: letter(spelling) + "#" * sharps(spelling) + "b" * -sharps(spelling)
    for spelling in range(spelling_of("F", -2), spelling_of("B", 2) + 1)
}
SPELLINGS = {name: spelling for spelling, name in NAMES.items()}
CHORD_GROUP, PEDAL_GROUP = "chord symbol", "sustain pedal"


def write(song: Song) -> bytes:
    tick = file_tick(song)
    document = {
        "metadata": {
            "schema_version": "0.1",
            "title": song.title,
            "creators": [song.composer] if song.composer else [],
        },
        "resolution": QUARTER // tick,
        "tempos": [{"time": tempo.start // tick, "qpm": tempo.qpm} for tempo in song.tempos],
        "key_signatures": [
            {"time": key.start // tick, "fifths": key.fifths}
            | ({"root": Key(key.fifths, key.mode).tonic, "mode": key.mode} if key.mode else {})
            for key in song.keys
        ],
        "time_signatures": [
            {"time": m.start // tick, "numerator": m.numerator, "denominator": m.denominator}
            for m in song.metres
        ],
        "lyrics": [
            {"time": text.start // tick, "lyric": text.words}
            for text in song.texts
            if text.kind == "lyric"
        ],
        "annotations": [
            {
                "time": chord.start // tick,
                "group": CHORD_GROUP,
                "annotation": {
                    "duration": (chord.end - chord.start) // tick,
                    "root": chord.root,
                    "quality": chord.quality,
                    "bass": chord.bass,
                },
            }
            for chord in song.chords
        ],
        "tracks": [_track(part, tick) for part in song.parts],
    }
    return json.dumps(document).encode()


def _track(part: Part, tick: int) -> Json:
    notes = part.notes
    columns = (notes.onset // tick, notes.duration // tick, notes.pitch, notes.velocity)
    rows = [
        {"time": time, "duration": duration, "pitch": pitch, "velocity": velocity}
        | ({"pitch_str": NAMES[spelling]} if spelling in NAMES else {})
        for time, duration, pitch, velocity, spelling in np.array(
            [*columns, notes.spelling]
        ).T.tolist()
    ]
    moves = [
        {"time": time // tick, "group": PEDAL_GROUP, "annotation": move}
        for press in part.pedal
        for time, move in zip(press, ("down", "up"), strict=True)
    ]
    track = {"name": part.name, "program": part.program, "is_drum": part.drums, "notes": rows}
    return track | ({"annotations": moves} if moves else {})


def read(text: str) -> Song:
    limits.check(text.count("{") + text.count("["), limits.MAX_SYMBOLS, "symbols")
    limits.check(text.count(","), 8 * limits.MAX_NOTES, "values")
    try:
        return _song(json.loads(text, object_hook=_stated))
    except json.JSONDecodeError as error:
        raise ReadError(
            f"This JSON file is damaged or cut short at line {error.lineno}. "
            "Export or download it again."
        ) from error
    except (KeyError, TypeError, ValueError) as error:
        raise ReadError(
            "This MusPy JSON file has a time, pitch or other value that is missing, "
            "out of range or not a number. Save it from MusPy again."
        ) from error


def _stated(fields: Json) -> Json:
    """MusPy may write null for what it does not know."""
    return {k: v for k, v in fields.items() if v is not None} if None in fields.values() else fields


def _song(document: Json) -> Song:
    if "resolution" not in document:
        raise ReadError("This is a JSON file, but not MusPy's. Export the music as MIDI instead.")
    unit = document["resolution"]
    if not 0 < unit < np.inf:
        raise ValueError("time has no unit")

    def timed(field: str) -> list[tuple[int, Json]]:
        return _timed(document, field, unit)

    tracks = document.get("tracks") or []
    limits.check(len(tracks), limits.MAX_PARTS, "parts")
    parts = (_part(track, unit) for track in tracks)
    metadata = document.get("metadata") or {}
    holders = (holder for holder in (document, *tracks) if holder.get("lyrics"))
    lyrics = _timed(next(holders, {}), "lyrics", unit)
    metres = (
        (at, int(m["numerator"]), int(m["denominator"])) for at, m in timed("time_signatures")
    )
    song = Song(
        parts=tuple(part for part in parts if len(part.notes)),
        metres=tidy((Metre(*metre) for metre in metres if is_metre(*metre[1:])), COMMON_TIME),
        tempos=tidy(
            (Tempo(at, t["qpm"]) for at, t in timed("tempos") if is_tempo(t["qpm"])), DEFAULT_TEMPO
        ),
        keys=tidy(signature(at, *key) for at, k in timed("key_signatures") if (key := _key(k))),
        title=str(metadata.get("title") or ""),
        composer=", ".join(metadata.get("creators") or []),
        texts=tuple(Text(at, "lyric", str(item["lyric"])) for at, item in lyrics),
    )
    notes = (
        (at, a["annotation"]) for at, a in timed("annotations") if a.get("group") == CHORD_GROUP
    )
    return with_pickup(replace(song, chords=_in_turn(_chord(*note, unit) for note in notes)))


def _timed(holder: Json, field: str, unit: float) -> list[tuple[int, Json]]:
    items = holder.get(field) or []
    limits.check(max([0, *(item["time"] for item in items)]) / unit, limits.MAX_QUARTERS, "beats")
    return [(max(round(item["time"] * QUARTER / unit), 0), item) for item in items]


def _in_turn(chords: Iterable[Chord]) -> tuple[Chord, ...]:
    """In order, each ending by the time that the next begins."""
    ordered = [chord for _, chord in sorted({chord.start: chord for chord in chords}.items())]
    cut = (replace(chord, end=min(chord.end, after.start)) for chord, after in pairwise(ordered))
    return (*cut, *ordered[-1:])


def _chord(start: int, given: Json, unit: float) -> Chord:
    end = start + max(round(given["duration"] * QUARTER / unit), 1)
    bass = int(given["bass"]) % 12 if "bass" in given else None
    return Chord(start, end, int(given["root"]) % 12, given["quality"], bass)


def _key(given: Json) -> tuple[int, Any] | None:
    mode = given.get("mode") if given.get("mode") in ("major", "minor") else None
    if given.get("fifths") is not None:
        return int(given["fifths"]), mode
    if given.get("root") is None:
        return None
    return Key.on(int(given["root"]), mode or "major").fifths, mode


def _part(track: Json, unit: float) -> Part:
    notes, chords = list(track.get("notes") or []), track.get("chords") or []
    limits.check(len(notes) + sum(len(c["pitches"]) for c in chords), limits.MAX_NOTES, "notes")
    shared = ("time", "duration", "velocity")
    for chord in chords:
        fields = {name: chord[name] for name in shared if name in chord}
        notes += [fields | {"pitch": key} for key in chord["pitches"]]
    rows = [
        (note["time"], note["duration"], note["pitch"], note.get("velocity", 64), _spelling(note))
        for note in notes
    ]
    table = np.array(rows, dtype=float).reshape(-1, 5)
    if not np.isfinite(table).all() or (table[:, :4] < 0).any():
        raise ValueError("a note has no place")
    time, duration, pitch, velocity, spelling = table.T
    limits.check(np.max(time + duration, initial=0) / unit, limits.MAX_QUARTERS, "beats")
    onset = ticks(time / unit)
    length = np.maximum(ticks((time + duration) / unit) - onset, 1)
    marks = sorted(_timed(track, "annotations", unit), key=lambda mark: mark[0])
    moves = [(at, m["annotation"] == "down") for at, m in marks if m.get("group") == PEDAL_GROUP]
    return Part(
        str(track.get("name") or ""),
        Notes(onset, length, pitch, velocity, spelling),
        int(track.get("program") or 0) % 128,
        bool(track.get("is_drum")),
        pedal.presses(moves, int((onset + length).max(initial=0))),
    )


def _spelling(note: Json) -> int:
    """The spelling of a name such as "Bb" or "Bb3", unless the note has been transposed since."""
    spelling = SPELLINGS.get((note.get("pitch_str") or "").rstrip("0123456789"))
    fits = spelling is not None and pitch_class(spelling) == note["pitch"] % 12
    return spelling if fits and spelling is not None else UNSPELLED
