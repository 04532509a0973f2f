"""Finish notes as parts: names, instruments, ranges, loudness and spelling."""

from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

import numpy as np

from lattice.fragments.accompaniment import Played
from lattice.fragments.concessions import Concession, concede
from lattice.fragments.frame import Frame
from lattice.fragments.kinds import LEAD, Hits, Texture
from lattice.fragments.order import Kind
from lattice.fragments.scales import spellings
from lattice.fragments.segments import Segments
from lattice.fragments.strokes import usual_parts
from lattice.fragments.table import locate
from lattice.fragments.voicing import DEEP
from music import Notes, Part
from music.pitch import UNSPELLED
from music.ranges import fold_strays, playable
from music.time import Ints

Role = Literal["lead", "bass", "texture", "drums"]

PIANO, ACOUSTIC_BASS, FINGERED_BASS = 0, 32, 33
MELODY_VELOCITY, NEW_NOTE_VELOCITY, BASS_VELOCITY, TEXTURE_VELOCITY = 96, 82, 76, 64
ACCENT = 3  # more on a beat, and as much again on a bar line
PLAIN = -2  # as the source of a part that no song gave


@dataclass(frozen=True)
class Player:
    role: Role
    part: Part
    source: int  # its instrument's index in the song that it came from, or `LEAD`, or `PLAIN`

    def playing(self, notes: Notes) -> "Player":
        return replace(self, part=replace(self.part, notes=notes))


def lead_player(notes: Notes, program: int = PIANO) -> Player:
    return Player("lead", Part("Melody", notes, program), LEAD)


def texture_players(played: Played, texture: Texture) -> list[Player]:
    """One for each of the texture's instruments. Its name and role depend on the texture alone."""
    figures, frame = texture.figures, texture.frame
    indices, (bass, _) = np.unique(figures.part).tolist(), usual_parts(figures)
    players, taken = [], {"Melody"}
    for index in indices:
        own, instrument = played[played.part == index], frame.instruments[index]
        is_bass = instrument.is_bass or (index == bass and _is_bass_line(texture, index))
        velocity = BASS_VELOCITY if is_bass else TEXTURE_VELOCITY - 2 * min(len(indices) - 1, 6)
        name = " ".join(instrument.name.split()) or ("Bass" if is_bass else "Accompaniment")
        if index == frame.lead:
            name = "Accompaniment" if len(indices) == 1 else "Inner voices"
        name = _unique(f"Pitched {name.lower()}" if name.startswith("Drums") else name, taken)
        part = Part(
            name, Notes(own.onset, own.end - own.onset, own.pitch, velocity), instrument.program
        )
        players.append(Player("bass" if is_bass else "texture", part, index))
    return players


def _is_bass_line(texture: Texture, index: int) -> bool:
    own = texture.figures[texture.figures.part == index]
    register = texture.ladders.register[locate(texture.ladders.start, own.onset)]
    height = register + 12 * own.octave + 4 * own.rung
    return len(np.unique(own.onset)) > 0.9 * len(own) and bool(height.mean() < DEEP)


def drum_players(hits: Hits, kits: Ints, source: Frame) -> list[Player]:
    players, taken = [], set[str]()
    for index in kits.tolist():
        kit = hits[hits.part == index]
        notes = Notes(kit.onset, kit.end - kit.onset, kit.key, kit.velocity)
        part = Part(_unique("Drums", taken), notes, source.instruments[index].program, drums=True)
        players.append(Player("drums", part, index))
    return players


def chord_player(notes: Notes) -> Player:
    return Player("texture", Part("Chords", notes.replace(velocity=TEXTURE_VELOCITY), PIANO), PLAIN)


def bass_player(notes: Notes, in_a_band: bool) -> Player:
    program = FINGERED_BASS if in_a_band else ACOUSTIC_BASS
    return Player("bass", Part("Bass", notes.replace(velocity=BASS_VELOCITY), program), PLAIN)


def _unique(name: str, taken: set[str]) -> str:
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    taken.add(free := next(each for each in names if each not in taken))
    return free


def in_range(player: Player, frame: Frame) -> tuple[Player, list[Concession]]:
    """A backing's stray notes move by octaves. That would break a tune, so it passes to a piano."""
    part, (low, high) = player.part, playable(player.part.program)
    strays = (part.notes.pitch < low) | (part.notes.pitch > high)
    if part.drums or not strays.any():
        return player, []
    if player.role != "lead":
        kind: Kind = "bass" if player.source == PLAIN else "texture"
        moved = concede(
            frame, part.notes.onset[strays], kind, "note", "moved into the instrument's range"
        )
        return player.playing(fold_strays(part.notes, part.program)), moved
    text = "The tune goes beyond its instrument, so a piano plays it"
    if part.program == PIANO:
        text = "The tune goes beyond the piano, so some notes move by octaves"
    bar = frame.bars[frame.bar_at(part.notes.onset[strays][0])].number
    part = replace(part, notes=fold_strays(part.notes, PIANO), program=PIANO)
    return replace(player, part=part), [Concession(bar, text, "melody")]


def finish(player: Player, chords: Segments, frame: Frame) -> Player:
    """Spell the notes that have no spelling, and lean a little on the beats."""
    if player.part.drums:
        return player
    notes = player.part.notes
    spelled = chords.tabulate(spellings, frame.key)[chords.at(notes.onset), notes.pitch % 12]
    return player.playing(
        notes.replace(
            velocity=notes.velocity + ACCENT * frame.accent(notes.onset),
            spelling=np.where(notes.spelling == UNSPELLED, spelled, notes.spelling),
        )
    )
