"""Parting a song into a melody and its accompaniments, and putting a pair together again."""

from collections.abc import Sequence
from dataclasses import replace

from composer.arrangement import Bars
from music import Notes, Part, Song
from music.analysis.lead import find_tune
from music.analysis.lead import pitched_parts as pitched_parts
from music.analysis.turns import Turn, tune_rows
from music.notation.lyrics import with_parts, wordless


def melody_of(song: Song, part: int, turns: Sequence[Turn] = ()) -> Song:
    """One part alone. Of a piece for one instrument that accompanies itself, only the tune.

    With an analysis's `turns`, it is the tune of whichever part has it, on this part's instrument.
    """
    return _parted(song, part, turns)[0]


def backing_of(song: Song, part: int, turns: Sequence[Turn] = ()) -> Song:
    """Everything that `melody_of` leaves."""
    return _parted(song, part, turns)[1]


def tune_of(song: Song) -> Notes:
    """A song's tune, as one line. Raises ValueError if it has no pitched notes."""
    lead, turns = find_tune(song)
    if lead is None:
        raise ValueError("This song has no melody: it has no pitched notes.")
    rows = tune_rows({at: song.parts[at].notes for at in pitched_parts(song)}, lead, turns)
    return Notes.join(song.parts[at].notes[line] for at, line in rows.items())


def together(melody: Song, accompaniment: Song, bars: Bars) -> Song:
    """Both, in the melody's metre and tempo, silent outside its `bars`. The melody comes first."""
    start, end = melody.span(*bars)

    def within(part: Part) -> Part:
        cut = part.cut(start, end)
        pedal = tuple((down + start, up + start) for down, up in cut.pedal)
        return replace(cut, notes=cut.notes.replace(onset=cut.notes.onset + start), pedal=pedal)

    backing = [part for part in map(within, accompaniment.parts) if len(part.notes)]
    parts = (*map(within, melody.parts), *backing)
    early = any(part.notes.onset[0] < melody.bars[0].end - melody.pickup for part in backing)
    pickup = melody.bars[0].end if melody.pickup and early else melody.pickup
    texts = tuple(text for text in melody.texts if start <= text.start < end)
    return replace(melody, parts=parts, chords=(), pickup=pickup, texts=texts)


def _parted(song: Song, index: int, turns: Sequence[Turn]) -> tuple[Song, Song]:
    lead, others = song.parts[index], dict(enumerate(song.parts))
    del others[index]
    if pitched_parts(song) == [index] or turns:
        rows = tune_rows({at: song.parts[at].notes for at in pitched_parts(song)}, index, turns)
        rest = {at: replace(song.parts[at], notes=song.parts[at].notes[~rows[at]]) for at in rows}
        others = {at: part for at, part in rest.items() if len(part.notes)} | {
            at: part for at, part in others.items() if at not in rest
        }
        lead = replace(lead, notes=Notes.join(song.parts[at].notes[rows[at]] for at in rows))
    melody = replace(with_parts(song, index), parts=(lead,), chords=())
    return melody, replace(wordless(song), parts=tuple(others.values()), chords=())
