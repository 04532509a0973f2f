"""Parting a song into a melody and its accompaniments, and putting a pair together again."""

from dataclasses import replace

from composer.arrangement import Bars
from music import Notes, Part, Song
from music.analysis.lead import find_lead, top_line
from music.analysis.lead import pitched_parts as pitched_parts


def melody_of(song: Song, part: int) -> Song:
    """One part alone. Of a piece for one instrument that accompanies itself, only the tune."""
    return _parted(song, part)[0]


def backing_of(song: Song, part: int) -> Song:
    """Everything that `melody_of` leaves."""
    return _parted(song, part)[1]


def tune_of(song: Song) -> Notes:
    """The top line of a song's lead. Raises ValueError if it has no pitched notes."""
    if (lead := find_lead(song)) is None:
        raise ValueError("This song has no melody: it has no pitched notes.")
    notes = song.parts[lead].notes
    return notes[top_line(notes, accompanies_itself=pitched_parts(song) == [lead])]


def together(melody: Song, accompaniment: Song, bars: Bars) -> Song:
    """Both, in the melody's metre and tempo, silent outside its `bars`. The melody comes first."""
    start, end = melody.span(*bars)

    def within(part: Part) -> Part:
        notes = part.notes.cut(start, end)
        return replace(part, notes=notes.replace(onset=notes.onset + start))

    backing = [part for part in map(within, accompaniment.parts) if len(part.notes)]
    parts = (*map(within, melody.parts), *backing)
    early = any(part.notes.onset[0] < melody.bars[0].end - melody.pickup for part in backing)
    pickup = melody.bars[0].end if melody.pickup and early else melody.pickup
    return replace(melody, parts=parts, chords=(), pickup=pickup)


def _parted(song: Song, index: int) -> tuple[Song, Song]:
    lead, others = song.parts[index], song.parts[:index] + song.parts[index + 1 :]
    if pitched_parts(song) == [index]:
        line = top_line(lead.notes, accompanies_itself=True)
        if not line.all():
            others = (replace(lead, notes=lead.notes[~line]), *others)
            lead = replace(lead, notes=lead.notes[line])
    return replace(song, parts=(lead,), chords=()), replace(song, parts=others, chords=())
