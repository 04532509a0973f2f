"""Drawing a song's bar lines afresh. Nothing about how it sounds changes."""

from collections.abc import Sequence
from dataclasses import replace

from music import QUARTER, Metre, Part, Song
from music.song import Change

STEP = QUARTER // 12  # a first note that was played a little off its place is taken to be on it


def rebar(song: Song, metre: Metre | None = None, upbeat: int | None = None) -> Song:
    """In one `metre` throughout, with `upbeat` ticks from the first note to the first bar line.

    With only a metre, the first full bar still starts on the same note.
    """
    metres = (metre,) if metre else full_metres(song)
    bar = metres[0].bar
    first = min((int(p.notes.onset[0]) for p in song.parts if len(p.notes)), default=0)
    if upbeat is None:
        pickup = song.pickup % bar
        start = song.bars[0].end - song.pickup if song.pickup and song.bars else 0
    elif 0 <= upbeat < bar:
        pickup, start = upbeat, round(first / STEP) * STEP
    else:
        raise ValueError(f"an upbeat must be shorter than a bar of {metres[0]}")
    by = max(-pickup % bar - start, -first)  # a note that is played early still sounds
    return replace(
        song,
        parts=tuple(_moved_part(part, by) for part in song.parts),
        metres=_moved(metres, by),
        tempos=_moved(song.tempos, by),
        keys=_moved(song.keys, by),
        chords=tuple(
            replace(chord, start=max(chord.start + by, 0), end=chord.end + by)
            for chord in song.chords
            if chord.end + by > 0
        ),
        texts=tuple(replace(text, start=max(text.start + by, 0)) for text in song.texts),
        pickup=pickup,
        until=song.until and max(song.until + by, 0),
    )


def full_metres(song: Song) -> tuple[Metre, ...]:
    """Without the short time signature that some files give their upbeat."""
    first, *later = song.metres
    if song.pickup and song.bars and later and later[0].start == song.bars[0].end:
        first, *later = later
    return replace(first, start=0), *later


def _moved_part(part: Part, by: int) -> Part:
    notes = part.notes.replace(onset=part.notes.onset + by)
    pedal = tuple((max(down + by, 0), up + by) for down, up in part.pedal if up + by > 0)
    return replace(part, notes=notes, pedal=pedal)


def _moved(changes: Sequence[Change], by: int) -> tuple[Change, ...]:
    """What held from the start still does, unless a later change is moved onto the start."""
    at = {change.start and max(change.start + by, 0): change for change in changes}
    return tuple(replace(change, start=start) for start, change in at.items())
