"""What a listener works out from the notes: which part leads, the key and the chords."""

from collections.abc import Sequence
from dataclasses import dataclass

from music.analysis.chords import find_chords, prefer_written
from music.analysis.key import find_key
from music.analysis.lead import find_tune, pitched_parts
from music.analysis.pedal import ringing
from music.analysis.turns import Turn, holders
from music.chords import Chord
from music.notes import Notes
from music.pitch import Key
from music.song import Song


@dataclass(frozen=True)
class Analysis:
    """`lead` is a part's index, or None where no part has pitched notes."""

    lead: int | None
    key: Key
    chords: tuple[Chord, ...]
    turns: tuple[Turn, ...] = ()  # where another part has the tune

    def turns_for(self, part: int) -> tuple[Turn, ...]:
        """The turns that go with a part chosen as the melody. Only the lead has any."""
        return self.turns if part == self.lead else ()


def analyse(song: Song) -> Analysis:
    """Find a song's lead, key and chords, in time that grows with its length."""
    (lead, turns), key = find_tune(song), find_key(song)
    return Analysis(lead, key, hear_chords(song, lead, key, turns), turns)


def hear_chords(
    song: Song, lead: int | None, key: Key, turns: Sequence[Turn] = ()
) -> tuple[Chord, ...]:
    """A song's chords, given its lead and key."""
    tune, backing = [], []
    for index in pitched_parts(song):
        notes = ringing(song.parts[index], song.bars, leads=index == lead)
        leading = holders(notes.onset, -1 if lead is None else lead, turns) == index
        tune.append(notes[leading])
        backing.append(notes[~leading])
    heard = find_chords(Notes.join(tune), Notes.join(backing), song.bars, key)
    return prefer_written(song.chords, heard, song.bars)
