"""A phrase: a few chords as plain data, which is what a pupil reads, hears and writes."""

from collections.abc import Sequence
from typing import Annotated, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, model_validator

from lattice.rules import Collection, Piece
from lattice.rules.collection import OFF_BEAT, count_up, metrical_weight
from lattice.space import VOICES
from music import QUARTER, Key, KeySignature, Metre, Notes, Part, Song, Tempo
from music.pitch import UNSPELLED, Mode, name, sharps
from music.time import Ints, ticks

BLANK = 0  # in place of a pitch that has not been written
MOST_CHORDS, MOST_BARS = 64, 96
VOICE_NAMES = {
    1: ("tune",),
    2: ("top line", "bass"),
    3: ("top line", "middle line", "bass"),
    4: ("soprano", "alto", "tenor", "bass"),
}

Pitch = Annotated[int, Field(ge=BLANK, le=127)]
Voicing = Annotated[tuple[Pitch, ...], Field(min_length=1, max_length=4)]  # from the top down
Pitches = Annotated[tuple[Voicing, ...], Field(min_length=1, max_length=MOST_CHORDS)]
Place = tuple[int, int]  # a chord and a voice, counted from 0


class Value(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        json_schema_serialization_defaults_required=True,
    )


class Phrase(Value):
    """It is in C major or A minor, as a collection is. Times are in quarter notes."""

    pitch: Pitches
    lengths: tuple[Annotated[float, Field(ge=0.01, le=16)], ...]
    mode: Mode = "major"
    metre: tuple[Annotated[int, Field(ge=1, le=24)], Annotated[int, Field(ge=2, le=8)]] = (4, 4)
    start: Annotated[float, Field(ge=0, lt=48)] = 0  # how far into its first bar
    qpm: Annotated[int, Field(ge=20, le=240)] = 76
    closes: bool = True  # whether its last chord ends a phrase of the music
    pauses: tuple[int, ...] = ()  # the chords that are under a fermata

    @model_validator(mode="after")
    def _is_rectangular(self) -> Self:
        if len({len(chord) for chord in self.pitch}) > 1 or len(self.lengths) != len(self.pitch):
            raise ValueError("every chord of a phrase needs a length, and the same voices")
        if self.metre[1] not in (2, 4, 8):
            raise ValueError("a phrase is counted in half, quarter or eighth notes")
        if sum(self.lengths) * QUARTER > MOST_BARS * Metre(0, *self.metre).bar:
            raise ValueError(f"a phrase has at most {MOST_BARS} bars")
        if self.start * QUARTER >= Metre(0, *self.metre).bar:
            raise ValueError("a phrase must start within its first bar")
        return self

    @property
    def key(self) -> Key:
        return Key(0, self.mode)

    @property
    def voices(self) -> str:
        return VOICES[len(self.pitch[0])]

    @property
    def times(self) -> Ints:
        """The tick at which each chord starts, and then the end."""
        return np.cumsum(ticks([self.start, *self.lengths]))

    def sung(self, pitch: Sequence[Sequence[int]] | Ints) -> "Phrase":
        """The same rhythm with other notes."""
        return self.model_copy(update={"pitch": tuple(map(tuple, np.asarray(pitch).tolist()))})

    def note_name(self, pitch: int) -> str:
        spelling = self.key.spell(pitch)
        return f"{name(spelling)}{(pitch - sharps(spelling)) // 12 - 1}"

    def collection(self) -> Collection:
        """The phrase as rules count it. A chord with a blank restarts the context."""
        pitch, times, metre = np.array(self.pitch), self.times, Metre(0, *self.metre)
        tick, gaps = times[:-1], (pitch == BLANK).any(axis=1)
        return Collection(
            (Piece("phrase", "Phrase", self.mode, 0, len(pitch)),),
            pitch=pitch,
            onset=tick[:, None] + 0 * pitch,
            spelling=np.full_like(pitch, UNSPELLED),
            tick=tick,
            duration=np.diff(times),
            bar=tick // metre.bar + 1,
            beat=metrical_weight(tick % metre.bar, metre.beat, slack=QUARTER // 32),
            fermata=np.isin(np.arange(len(pitch)), self.pauses).astype(np.int64),
            history=count_up(gaps | np.append(True, gaps[:-1])),
        )

    def onsets(self) -> Ints:
        """[chord, voice]: when each note began. Off the beat, one that stays put is held, as long
        as another voice moves."""
        music = self.collection()
        same = np.diff(music.pitch, axis=0, prepend=-1) == 0
        held = same & ((music.beat == OFF_BEAT) & ~same.all(axis=1))[:, None]
        return np.maximum.accumulate(np.where(held, 0, music.onset), axis=0)

    def song(self) -> Song:
        times, metre, parts = self.times, Metre(0, *self.metre), list[Part]()
        lines = zip(VOICE_NAMES[len(self.voices)], np.array(self.pitch).T, strict=True)
        for (voice, line), onsets in zip(lines, self.onsets().T, strict=True):
            starts = np.flatnonzero(onsets == times[:-1])
            notes = Notes(
                onset=times[starts],
                duration=np.diff(times[starts], append=times[-1]),
                pitch=line[starts],
                velocity=68 if parts else 88,
                spelling=[self.key.spell(int(pitch)) for pitch in line[starts]],
            )
            parts.append(Part(voice.capitalize(), notes[notes.pitch != BLANK]))
        return Song(
            tuple(parts),
            metres=(metre,),
            tempos=(Tempo(0, self.qpm),),
            keys=(KeySignature(0, 0, self.mode),),
            pickup=-int(times[0]) % metre.bar,
        )
