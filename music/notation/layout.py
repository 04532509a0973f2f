"""Lay a song out as a score: parts, staves, bars, voices and symbols."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from music.notation import quantise, rhythm, staves, voices
from music.notation.bars import printed_bars, printed_keys
from music.notation.lengths import plain_ends
from music.notation.rhythm import Symbol
from music.notation.spelling import mark_accidentals, spell
from music.notation.voices import Event, Head, Voice
from music.notes import Notes
from music.pitch import Key
from music.song import Part, Song
from music.time import QUARTER, Bar

# How far past the song's end a quantised note can land.
OVERRUN = QUARTER


@dataclass
class Line:
    """One voice in one bar."""

    number: int  # counted from 0 on each staff
    symbols: list[Symbol]
    stem: str = ""  # "up" or "down" where voices share the staff


@dataclass
class Staff:
    clefs: list[staves.Clef]  # by bar
    lines: list[list[Line]]  # by bar; an empty bar has none


@dataclass
class Score:
    song: Song
    bars: list[Bar]
    keys: list[Key]  # by bar
    start: int  # where printing begins: after 0 if there is an upbeat
    staves: list[list[Staff]]  # by part


def lay_out(song: Song, exact: bool) -> Score:
    """With `exact`, every note that notation can show keeps its length, however cluttered the page.

    Without it, played lengths are rounded off and a staff has two voices at most.
    """
    last_words = max((text.start + 1 for text in song.texts), default=1)
    bars = printed_bars(song, max(OVERRUN, last_words - song.end))
    keys = printed_keys(song, bars)
    grid = quantise.Grid(bars)
    parts = [_voices_by_staff(part, bars, keys, grid, exact) for part in song.parts]
    every_voice = [voice for part in parts for staff in part for voice in staff]
    ends = [voice[-1].end for voice in every_voice] + [chord.start + 1 for chord in song.chords]
    bars = [bar for bar in bars if bar.start < max([*ends, last_words, song.until])]
    starts = [voice[0].start for voice in every_voice] + [chord.start for chord in song.chords]
    score = Score(song, bars, keys[: len(bars)], _start(song, bars, min(starts, default=0)), [])
    for part, voices_by_staff in zip(song.parts, parts, strict=True):
        grand = [[staves.TREBLE, staves.BASS], [staves.BASS, staves.TREBLE]]
        choices = grand if len(voices_by_staff) == 2 else [staves.clef_choices(part)]
        pairs = zip(voices_by_staff, choices, strict=True)
        score.staves.append([_staff(score, part, *pair) for pair in pairs])
    return score


def _start(song: Song, bars: list[Bar], first_sound: int) -> int:
    if not song.pickup or len(bars) < 2:
        return 0
    start = max(min(bars[0].end - song.pickup, first_sound), 0)
    in_tuplet = first_sound % rhythm.ODD_TICKS or start % rhythm.ODD_TICKS
    return start - start % (QUARTER if in_tuplet else QUARTER // 16)


def _voices_by_staff(
    part: Part, bars: list[Bar], keys: list[Key], grid: quantise.Grid, exact: bool
) -> list[list[Voice]]:
    notes = part.notes
    if exact:
        written = quantise.is_writable(notes, grid)
    else:
        written = not part.drums and quantise.looks_written(notes, grid)
    onset, end = (quantise.as_written if written else quantise.as_played)(notes, grid)
    placed = list(zip(onset.tolist(), end.tolist(), _heads(notes, bars, keys), strict=True))
    if part.drums and not written:
        return [voices.drum_voices(placed, grid)]
    if part.drums:
        hands, feet = ([n for n in placed if (n[2].pitch in voices.FEET) == f] for f in (0, 1))
        return [voices.exact_voices(hands) + voices.exact_voices(feet)]
    by_staff = [np.full(len(notes), True)]
    if staves.needs_two_staves(part):
        lower = staves.left_hand(onset, end, notes.pitch, bars)
        by_staff = [~lower, lower]
    if not written:
        played = (onset, np.maximum(notes.end, onset + 1), part.sustained.end, notes.pitch)
        for hand in by_staff:
            end[hand] = plain_ends(grid, *(column[hand] for column in played))
        placed = [(a, b, head) for (a, _, head), b in zip(placed, end.tolist(), strict=True)]
    groups = [[placed[row] for row in np.flatnonzero(hand)] for hand in by_staff]
    if exact and written:
        return [voices.exact_voices(group) for group in groups]
    plain = [voices.plain_voices(group, 2) for group in groups]
    return list(map(voices.completed, plain, groups)) if exact else plain


def _heads(notes: Notes, bars: list[Bar], keys: list[Key]) -> list[Head]:
    spelling = spell(notes, bars, keys)
    columns = (notes.onset, notes.end, notes.pitch, spelling, notes.velocity, notes.fermata)
    return list(map(Head, *(column.tolist() for column in columns)))


def _staff(score: Score, part: Part, its_voices: list[Voice], choices: list[staves.Clef]) -> Staff:
    starts = [bar.start for bar in score.bars]
    found: list[dict[int, list[Event]]] = [defaultdict(list) for _ in starts]
    for number, voice in enumerate(its_voices):
        for event in voice:
            first, last = (bisect_right(starts, time) - 1 for time in (event.start, event.end - 1))
            for index in range(first, last + 1):
                found[index][number].append(event)
    lines, pitches = [], []
    for bar, key, events in zip(score.bars, score.keys, found, strict=True):
        start = max(bar.start, score.start)
        here = [Line(n, rhythm.symbols(voice, bar, start)) for n, voice in events.items()]
        _share_staff(here, bar, part.drums)
        if not here and start > bar.start:  # a whole bar's rest would hide the upbeat's length
            here = [Line(0, rhythm.symbols([], bar, start))]
        if not part.drums:
            mark_accidentals([symbol for line in here for symbol in line.symbols], key)
        lines.append(here)
        pitches.append([pitch for line in here for pitch in _pitches(line)])
    return Staff(staves.clefs(choices, pitches), lines)


def _pitches(line: Line) -> list[int]:
    return [head.pitch for symbol in line.symbols for head in symbol.heads]


def _share_staff(lines: list[Line], bar: Bar, drums: bool) -> None:
    """Point the voices' stems apart. A further voice shows only the rests that place its notes."""
    if drums:
        for line in lines:
            line.stem = "down" if _pitches(line)[0] in voices.FEET else "up"
    elif len(lines) > 1:
        for rank, line in enumerate(sorted(lines, key=lambda line: -fmean(_pitches(line)))):
            line.stem = "up" if rank < len(lines) / 2 else "down"
    for line in lines[1:]:
        placed = {s.start for other in lines if other is not line for s in other.symbols}
        needed = False  # whether the next note starts where no other voice shows the time
        for symbol in reversed(line.symbols):
            if symbol.heads:
                off_beat = (symbol.start - bar.start) % bar.metre.beat > 0
                needed = symbol.start not in placed or (off_beat and line.stem == "down")
            symbol.hidden = not symbol.heads and not needed
            needed &= bool(symbol.heads) or symbol.start not in placed
