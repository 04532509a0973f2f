"""Finish notes as parts: names, instruments, loudness and spelling."""

from typing import Literal

import numpy as np

from lattice.fragments.accompaniment import Played
from lattice.fragments.fill import EMPTY
from lattice.fragments.frame import Frame
from lattice.fragments.kinds import Texture
from lattice.fragments.lead import Line
from lattice.fragments.scales import spellings
from lattice.fragments.segments import Segments
from lattice.fragments.strokes import usual_parts
from lattice.fragments.voicing import DEEP
from music import Notes, Part
from music.pitch import UNSPELLED

Role = Literal["lead", "bass", "texture", "drums"]

PIANO, ACOUSTIC_BASS = 0, 32
MELODY_VELOCITY, NEW_NOTE_VELOCITY, BASS_VELOCITY, TEXTURE_VELOCITY = 96, 82, 76, 64
ACCENT = 3  # more on a beat, and as much again on a bar line


def lead_part(line: Line, notes: Notes, source: Frame) -> Part:
    program = PIANO if source.lead is None else source.instruments[source.lead].program
    velocity = np.where(line.pitch == EMPTY, NEW_NOTE_VELOCITY, MELODY_VELOCITY)
    return Part("Melody", notes.replace(velocity=velocity, spelling=line.spelling), program)


def texture_parts(played: Played, texture: Texture) -> list[tuple[Role, Part]]:
    """One part for each of the texture's instruments that plays."""
    indices = np.unique(played.part).tolist()
    bass, _ = usual_parts(texture.figures)
    parts: list[tuple[Role, Part]] = []
    for index in indices:
        own, instrument = played[played.part == index], texture.frame.instruments[index]
        one_line = len(np.unique(own.onset)) > 0.9 * len(own)
        is_bass = instrument.is_bass or (index == bass and one_line and own.pitch.mean() < DEEP)
        velocity = BASS_VELOCITY if is_bass else TEXTURE_VELOCITY - 2 * min(len(indices) - 1, 6)
        name = instrument.name or "Accompaniment"
        if index == texture.frame.lead:
            name = "Accompaniment" if len(indices) == 1 else "Inner voices"
        notes = Notes(own.onset, own.end - own.onset, own.pitch, velocity)
        parts.append(("bass" if is_bass else "texture", Part(name, notes, instrument.program)))
    return parts


def chord_part(notes: Notes) -> Part:
    return Part("Chords", notes.replace(velocity=TEXTURE_VELOCITY), PIANO)


def bass_part(notes: Notes) -> Part:
    return Part("Bass", notes.replace(velocity=BASS_VELOCITY), ACOUSTIC_BASS)


def finish(part: Part, chords: Segments, frame: Frame) -> Part:
    """Spell the notes that have no spelling, and lean a little on the beats."""
    if part.drums:
        return part
    notes = part.notes
    spelled = chords.tabulate(spellings, frame.key)[chords.at(notes.onset), notes.pitch % 12]
    notes = notes.replace(
        velocity=notes.velocity + ACCENT * frame.accent(notes.onset),
        spelling=np.where(notes.spelling == UNSPELLED, spelled, notes.spelling),
    )
    return Part(part.name, notes, part.program)
