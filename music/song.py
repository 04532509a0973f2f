"""The one song model that every format is read into and every engine works on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal, TypeVar

import numpy as np

from music.chords import Chord
from music.notes import Notes
from music.pitch import UNSPELLED, KeySignature
from music.time import Bar, Metre, Tempo, lay_bars, seconds

Change = TypeVar("Change", Metre, Tempo, KeySignature)
TextKind = Literal["section", "lyric", "direction"]
Pedal = tuple[tuple[int, int], ...]  # when it goes down and comes up, in order and not overlapping


@dataclass(frozen=True)
class Part:
    """What one player plays. A piano's two staves are one part."""

    name: str
    notes: Notes
    program: int = 0  # General MIDI, counted from 0
    drums: bool = False
    pedal: Pedal = ()  # the sustain pedal; the notes' durations are the fingers' alone

    @property
    def sustained(self) -> Notes:
        """The notes as they ring: until the pedal comes up, or their key is struck again."""
        notes = self.notes
        if not self.pedal or not len(notes):
            return notes
        down, up = np.array(self.pedal).T
        press = np.searchsorted(down, notes.end) - 1  # the last one before each release
        rings = np.where(press >= 0, up[press], 0)
        order = np.lexsort((notes.onset, notes.pitch))
        again = notes.pitch[order[1:]] == notes.pitch[order[:-1]]
        struck, next_struck = order[:-1][again], order[1:][again]
        rings[struck] = np.minimum(rings[struck], notes.onset[next_struck])
        return notes.replace(duration=np.maximum(rings, notes.end) - notes.onset)

    def cut(self, start: int, end: int) -> "Part":
        """What begins from `start` and before `end`, stopped there and moved to 0."""
        pedal = tuple(
            (max(down, start) - start, min(up, end) - start)
            for down, up in self.pedal
            if down < end and up > start
        )
        return replace(self, notes=self.notes.cut(start, end), pedal=pedal)


@dataclass(frozen=True)
class Text:
    """Words in a score.

    A section is a rehearsal mark, and a direction says how to play, such as "Swing". A lyric is
    sung from here to the next lyric or bar line: a bar's line of words, or one syllable, such as
    "hap-".
    """

    start: int
    kind: TextKind
    words: str


@dataclass(frozen=True)
class Song:
    """An immutable piece of music, with times in ticks.

    Tick 0 is a bar line. When `pickup` is above zero the first bar is bar 0, and only that many
    ticks at its end belong to the music. `keys` and `chords` are what the source states, and may
    be empty; `music.analyse` works them out from the notes.
    """

    parts: tuple[Part, ...] = ()
    metres: tuple[Metre, ...] = (Metre(0, 4, 4),)
    tempos: tuple[Tempo, ...] = (Tempo(0, 120),)
    keys: tuple[KeySignature, ...] = ()
    chords: tuple[Chord, ...] = ()
    pickup: int = 0
    title: str = ""
    composer: str = ""
    texts: tuple[Text, ...] = ()
    credits: str = ""  # who did what and where it came from, a line each
    until: int = 0  # it lasts at least to this tick, though its last bars be silent
    # What reading its file left out or guessed, a sentence each. It is not part of the music.
    remarks: tuple[str, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        for changes in (self.metres, self.tempos):
            starts = [change.start for change in changes]
            if starts[:1] != [0] or any(a >= b for a, b in pairwise(starts)):
                raise ValueError("metres and tempos must start at tick 0 and come in order")

    @cached_property
    def end(self) -> int:
        """When the last note or chord symbol stops, or `until` if that is later."""
        ends = [int(part.notes.end.max()) for part in self.parts if len(part.notes)]
        return max([*ends, *(chord.end for chord in self.chords), self.until])

    @cached_property
    def bars(self) -> tuple[Bar, ...]:
        return lay_bars(self.metres, self.end, first_number=0 if self.pickup else 1)

    @property
    def main_metre(self) -> Metre:
        """The metre that fills the most time."""
        metres = [replace(bar.metre, start=0) for bar in self.bars] or [self.metres[0]]
        return max(Counter(metres).items(), key=lambda seen: seen[0].bar * seen[1])[0]

    @cached_property
    def pitched(self) -> Notes:
        """The notes of every part but the drums."""
        return Notes.join(part.notes for part in self.parts if not part.drums)

    @property
    def seconds(self) -> float:
        return float(seconds(self.tempos, self.end))

    def only(self, *parts: int) -> "Song":
        """The song with just these parts, by index."""
        return replace(self, parts=tuple(self.parts[index] for index in parts))

    def transposed(self, semitones: int) -> "Song":
        """Drums stay as they are, and a note beyond MIDI's range comes back by octaves."""
        # Go the way round the line of fifths that gives the plainer key signature.
        home = self.keys[0].fifths if self.keys else 0
        fifths = (home + 7 * semitones + 6) % 12 - 6 - home if semitones % 12 else 0

        def moved(notes: Notes) -> Notes:
            pitch = notes.pitch + semitones
            return notes.replace(
                pitch=np.clip(pitch, pitch % 12, 127 - (127 - pitch) % 12),
                spelling=np.where(notes.spelling == UNSPELLED, UNSPELLED, notes.spelling + fifths),
            )

        def up(chord: Chord) -> Chord:
            bass = None if chord.bass is None else (chord.bass + semitones) % 12
            return replace(chord, root=(chord.root + semitones) % 12, bass=bass)

        def signed(key: KeySignature) -> KeySignature:
            count = key.fifths + fifths
            return replace(key, fifths=count if abs(count) <= 7 else (count + 6) % 12 - 6)

        return replace(
            self,
            parts=tuple(p if p.drums else replace(p, notes=moved(p.notes)) for p in self.parts),
            chords=tuple(map(up, self.chords)),
            keys=tuple(map(signed, self.keys)),
        )

    def span(self, first: int, last: int) -> tuple[int, int]:
        """The ticks from the start of bar `first` to the end of bar `last`.

        A pickup comes with bar 1, since it leads into it.
        """
        if not self.bars:
            raise ValueError("the song has no bars")
        lowest, highest = self.bars[0].number, self.bars[-1].number
        if first > last:
            raise ValueError(f"bar {first} comes after bar {last}")
        if first < lowest or last > highest:
            raise ValueError(f"there are no bars {first}–{last}: the song ends at bar {highest}")
        return (self.bars[first - lowest].start if first > 1 else 0), self.bars[last - lowest].end

    def excerpt(self, first: int, last: int) -> "Song":
        """Bars `first` to `last` as a song of their own."""
        start, end = self.span(first, last)
        return replace(
            self,
            parts=tuple(part.cut(start, end) for part in self.parts),
            metres=_cut_changes(self.metres, start, end),
            tempos=_cut_changes(self.tempos, start, end),
            keys=_cut_changes(self.keys, start, end),
            chords=cut_chords(self.chords, start, end),
            pickup=self.pickup if start == 0 else 0,
            until=max(min(self.until, end) - start, 0),
            texts=tuple(
                replace(text, start=text.start - start)
                for text in self.texts
                if start <= text.start < end
            ),
        )


def cut_chords(chords: Sequence[Chord], start: int, end: int) -> tuple[Chord, ...]:
    """The chords that sound between `start` and `end`, trimmed to fit and moved to 0."""
    return tuple(
        replace(chord, start=max(chord.start, start) - start, end=min(chord.end, end) - start)
        for chord in chords
        if chord.start < end and chord.end > start
    )


def _cut_changes(changes: Sequence[Change], start: int, end: int) -> tuple[Change, ...]:
    in_force = [change for change in changes if change.start <= start][-1:]
    later = [change for change in changes if start < change.start < end]
    return tuple(replace(change, start=max(change.start - start, 0)) for change in in_force + later)
