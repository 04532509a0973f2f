"""What a listener works out from the notes: which part leads, the key and the chords."""

from dataclasses import dataclass

from music.analysis.chords import find_chords, prefer_written
from music.analysis.key import find_key
from music.analysis.lead import find_lead
from music.analysis.turns import Turn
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


def analyse(song: Song) -> Analysis:
    """Find a song's lead, key and chords, in time that grows with its length."""
    lead, key = find_lead(song), find_key(song)
    return Analysis(lead, key, hear_chords(song, lead, key))


def hear_chords(song: Song, lead: int | None, key: Key) -> tuple[Chord, ...]:
    """A song's chords, given its lead and key."""
    tune = Notes() if lead is None else song.parts[lead].notes
    backing = Notes.join(
        part.notes for index, part in enumerate(song.parts) if index != lead and not part.drums
    )
    heard = find_chords(tune, backing, song.bars, key)
    return prefer_written(song.chords, heard, song.bars)
