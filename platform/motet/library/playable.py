"""A song as the browser draws and plays it. Times are in quarter notes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from composer.isolation import Isolated
from composer.pairing import backing_of, melody_of, pitched_parts
from lattice.fragments import Recomposition
from motet.schema import Schema
from music import QUARTER, Analysis, Chord, Key, Part, Song

Role = Literal["lead", "bass", "texture", "drums"]
BASS_PROGRAMS = range(32, 40)


class PartView(Schema):
    name: str
    role: Role
    program: int
    drums: bool
    notes: list[tuple[float, float, int, int]]  # onset, duration, pitch, velocity


class BarView(Schema):
    number: int
    start: float
    end: float
    beat: float


class ChordView(Schema):
    start: float
    end: float
    symbol: str


class Playable(Schema):
    key: str
    metre: str
    parts: list[PartView]
    bars: list[BarView]
    chords: list[ChordView]
    tempos: list[tuple[float, float]]  # start, quarter notes a minute
    start: float  # where the music begins: after the silence that pads a pickup

    @classmethod
    def of_song(cls, song: Song, analysis: Analysis) -> "Playable":
        """Parts keep their places. A solo piano's tune is taken out, and becomes the last."""
        parts, lead = list(song.parts), analysis.lead
        if lead is not None and pitched_parts(song) == [lead]:
            backing = backing_of(song, lead)
            if len(backing.pitched):
                parts[lead] = backing.parts[0]
                parts, lead = [*parts, *melody_of(song, lead).parts], len(parts)
        roles = [_role(part, index == lead) for index, part in enumerate(parts)]
        song = replace(song, parts=tuple(replace(part, notes=part.sustained) for part in parts))
        return _playable(song, roles, analysis.key, analysis.chords)

    @classmethod
    def of_mix(cls, mix: Recomposition) -> "Playable":
        return _playable(mix.song, mix.roles, mix.key, mix.song.chords)

    @classmethod
    def of_isolated(cls, alone: Isolated) -> "Playable":
        return _playable(alone.song, alone.roles, alone.analysis.key, alone.song.chords)

    @classmethod
    def of_pair(cls, song: Song, key: Key, bars: tuple[int, int] | None = None) -> "Playable":
        """A melody, which is the first part, with its accompaniment. `bars` keep their times."""
        view = cls.of_song(song, Analysis(0, key, ()))
        if bars and bars[0] > 1:
            view.bars = [bar for bar in view.bars if bar.number >= bars[0]]
            view.start = view.bars[0].start if view.bars else 0
        return view


def _role(part: Part, leads: bool) -> Role:
    if leads:
        return "lead"
    return "drums" if part.drums else "bass" if part.program in BASS_PROGRAMS else "texture"


def _playable(song: Song, roles: Sequence[Role], key: Key, chords: Sequence[Chord]) -> Playable:
    return Playable(
        key=str(key),
        metre=str(song.main_metre),
        parts=[_part(part, role) for part, role in zip(song.parts, roles, strict=True)],
        bars=[
            BarView(
                number=bar.number,
                start=bar.start / QUARTER,
                end=bar.end / QUARTER,
                beat=bar.metre.beat / QUARTER,
            )
            for bar in song.bars
        ],
        chords=[
            ChordView(
                start=chord.start / QUARTER, end=chord.end / QUARTER, symbol=chord.symbol(key)
            )
            for chord in chords
        ],
        tempos=[(tempo.start / QUARTER, tempo.qpm) for tempo in song.tempos],
        start=(song.bars[0].end - song.pickup) / QUARTER if song.pickup and song.bars else 0,
    )


def _part(part: Part, role: Role) -> PartView:
    notes = part.notes
    onsets, durations = np.round(np.array([notes.onset, notes.duration]) / QUARTER, 4).tolist()
    rows = zip(onsets, durations, notes.pitch.tolist(), notes.velocity.tolist(), strict=True)
    return PartView(
        name=part.name, role=role, program=part.program, drums=part.drums, notes=list(rows)
    )
