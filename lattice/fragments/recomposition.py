"""Make one song from the fragments of several."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from lattice.fragments.backing import Backing
from lattice.fragments.concessions import Concession
from lattice.fragments.drums import play_drums
from lattice.fragments.fill import fill
from lattice.fragments.frame import Frame
from lattice.fragments.harmony import implied_harmony, place_bass, place_harmony
from lattice.fragments.kinds import (
    Bass,
    Contour,
    Drums,
    Dynamics,
    Form,
    Harmony,
    Melody,
    Rhythm,
    Slots,
    Texture,
)
from lattice.fragments.lead import Line, empty_line, hold_last_note, place_slots, set_melody, tap
from lattice.fragments.order import Kind, ranked
from lattice.fragments.parts import Role, finish, lead_part
from lattice.fragments.segments import Segments
from lattice.fragments.style import Style
from lattice.fragments.timing import in_metre_of, lay_over, match_bars, pickup_of
from music import QUARTER, Key, KeySignature, Notes, Part, Song


@dataclass(frozen=True)
class Recomposition:
    """`roles` has one entry for each of the song's parts. A lead is the first."""

    song: Song
    roles: tuple[Role, ...]
    key: Key
    concessions: tuple[Concession, ...]
    bars: int  # full bars, though the last be silent; a pickup is not counted

    @property
    def has_lead(self) -> bool:
        return "lead" in self.roles


def recompose(
    *,
    melody: Melody | None = None,
    contour: Contour | None = None,
    rhythm: Rhythm | None = None,
    harmony: Harmony | None = None,
    bass: Bass | None = None,
    texture: Texture | None = None,
    drums: Drums | None = None,
    dynamics: Dynamics | None = None,
    form: Form | None = None,
    priority: Sequence[Kind] = (),
    key: Key | None = None,
    metre: tuple[int, int] | None = None,
    bars: int | None = None,
    ending: bool = True,
    style: Style | None = None,
    plain: bool = True,
    first: Literal["melody", "rhythm"] = "melody",
) -> Recomposition:
    """A song with the given fragments, any of which may be missing.

    The first of melody, harmony, bass, rhythm and texture gives the key and the length. Where the
    melody and the rhythm conflict, the one named by `first` is kept whole. A harmony that has no
    texture to play it is sounded as held chords over a bass, unless `plain` is false.
    """
    first = min("melody", "rhythm", key=ranked([*priority, first]).index)
    base = melody or harmony or bass or rhythm or texture or drums
    if base is None:
        return Recomposition(Song(), (), Key(0), (), 0)
    frame, slots = _lay_out(base.frame, melody, rhythm, texture, first == "melody")
    frame = replace(frame, key=key or frame.key, closes=frame.closes and ending)
    chords = place_harmony(harmony, frame) if harmony else None
    bass_line = place_bass(bass, frame) if bass else Notes()

    line, concessions = empty_line(slots) if slots else None, list[Concession]()
    if melody:
        line, concessions = set_melody(melody, slots, frame, chords, first == "melody")
    if chords is None:
        chords = implied_harmony(line.melody_notes() if line else Notes(), bass_line, frame)
    stop = _ending(line, chords, frame) if line else None
    if line and stop is not None and rhythm and first == "melody" and not rhythm.frame.closes:
        line, left_out = hold_last_note(line, frame)
        concessions += left_out

    lead, parts = Notes(), list[tuple[Role, Part]]()
    tapped = not (melody or harmony or bass or (texture and len(texture.figures)))
    if line and (source := melody or rhythm):
        pitch = (
            tap(line, frame) if tapped else fill(line.onset, line.end, line.pitch, chords, frame)
        )
        lead = Notes(line.onset, line.end - line.onset, pitch)
        parts.append(("lead", lead_part(line, lead, source.frame)))

    backing = Backing(chords, bass_line, lead, frame)
    if texture:
        played, given_up = backing.in_texture(texture, stop, plain and harmony is not None)
    else:
        played, given_up = backing.plain(plain and harmony is not None)
    if drums:
        kits, left_out = play_drums(drums, lay_over(drums.frame, frame), stop)
        played += [("drums", kit) for kit in kits]
        given_up += left_out
    parts = [
        (role, finish(part, chords, frame)) for role, part in parts + played if len(part.notes)
    ]
    song = Song(
        parts=tuple(part for _, part in parts),
        metres=frame.metres,
        tempos=frame.tempos,
        keys=(KeySignature(0, frame.key.fifths, frame.key.mode),),
        chords=() if tapped else chords.chords(),
        pickup=pickup_of(frame, min((int(p.notes.onset[0]) for _, p in parts), default=frame.end)),
    )
    roles = tuple(role for role, _ in parts)
    count = len(frame.bars) - frame.first_full_bar
    return Recomposition(song, roles, frame.key, tuple(sorted(concessions + given_up)), count)


def _lay_out(
    base: Frame,
    melody: Melody | None,
    rhythm: Rhythm | None,
    texture: Texture | None,
    keep_all: bool,
) -> tuple[Frame, Slots | None]:
    """The result's frame, in the metre of the rhythm or else the texture, and the rhythm in it."""
    if rhythm:
        matched = match_bars(rhythm.frame, base, rhythm.slots.onset[0], 0.5 if keep_all else 1)
        need = np.zeros_like(matched)
        if melody and keep_all:
            bars = base.bar_at(base.beats[melody.notes.beat])
            need = np.bincount(bars, minlength=len(matched)) * (QUARTER // 2)
        frame = in_metre_of(base, rhythm.frame, matched, need)
        return frame, place_slots(rhythm, frame, matched)
    if texture:
        matched = match_bars(texture.frame, base)
        return in_metre_of(base, texture.frame, matched, np.diff(base.edges)), None
    return base, None


def _ending(line: Line, chords: Segments, frame: Frame) -> int | None:
    """When a song comes to rest: its last melody note, on a tonic chord in the last two bars."""
    notes = line.melody_notes()
    if not frame.closes or not len(notes) or chords.root[-1] != frame.key.tonic:
        return None
    onset, arrival = int(notes.onset[-1]), int(chords.start[chords.changes][-1])
    # A syncopated note may come half a beat ahead of its chord.
    in_time = onset >= max(arrival, frame.bars[-2:][0].start) - frame.metre.beat // 2
    return max(onset, arrival) if in_time else None
