"""Bars, keys and tempos as they can be printed."""

from bisect import bisect_right
from dataclasses import replace

import numpy as np

from music.analysis.key import find_key
from music.pitch import UNSPELLED, Key
from music.song import Song
from music.time import QUARTER, Bar, Metre, Tempo, lay_bars, usual_qpm

SIXTY_FOURTH = QUARTER // 16
SPELL = 8  # bars over which a swaying tempo is judged


def printed_bars(song: Song, spare: int = 0) -> list[Bar]:
    """The song's bars and `spare` ticks more, each with the time signature of its true length."""
    bars: list[Bar] = []
    for bar in lay_bars(song.metres, max(song.end + spare, 1), first_number=0):
        start = bars[-1].end if bars else 0
        end = round(bar.end / SIXTY_FOURTH) * SIXTY_FOURTH
        if end > start:
            number = len(bars) + (not song.pickup)
            bars.append(Bar(number, start, end, _metre(bar.metre, start, end - start)))
    return bars


def _metre(stated: Metre, start: int, length: int) -> Metre:
    if stated.bar == length and stated.denominator.bit_count() == 1:
        return replace(stated, start=start)
    denominator = next(unit for unit in (4, 8, 16, 32, 64) if length * unit % (4 * QUARTER) == 0)
    return Metre(start, length * denominator // (4 * QUARTER), denominator)


def printed_tempos(song: Song) -> tuple[Tempo, ...]:
    """The tempos that get a metronome mark: those that settle, and not the sway of the playing."""
    tempos, notable = song.tempos, 0.08
    if len(tempos) > max(len(song.bars) / 2, 2):
        lines = [bar.start for bar in song.bars[: 1 - SPELL : SPELL]] or [0]
        spells = zip(lines, [*lines[1:], song.end], strict=True)
        notable, tempos = 0.2, tuple(_averaged(song, a, b) for a, b in spells)
    printed = [tempos[0]]
    for tempo in tempos:
        settled = tempo.start - printed[-1].start >= song.metres[0].bar
        if settled and abs(tempo.qpm / printed[-1].qpm - 1) > notable:
            printed.append(tempo)
    return tuple(printed)


def _averaged(song: Song, start: int, end: int) -> Tempo:
    first, stop = (bisect_right(song.tempos, time, key=lambda t: t.start) for time in (start, end))
    within = [
        replace(tempo, start=max(tempo.start, start)) for tempo in song.tempos[first - 1 : stop]
    ]
    return Tempo(start, max(round(usual_qpm(within, end)), 1))


def printed_keys(song: Song, bars: list[Bar]) -> list[Key]:
    """The key of each bar. A change within a bar is printed at the next bar line."""
    if _states_no_key(song):
        return [find_key(replace(song, keys=()))] * len(bars)
    starts = [signature.start for signature in song.keys]
    signatures = (song.keys[max(bisect_right(starts, bar.start) - 1, 0)] for bar in bars)
    return [Key(signature.fifths, signature.mode or "major") for signature in signatures]


def _states_no_key(song: Song) -> bool:
    """Sequencers write a signature of C when none was chosen, whatever the notes are."""
    if not song.keys:
        return True
    notes = song.pitched
    if any(key.fifths or key.mode for key in song.keys) or (notes.spelling != UNSPELLED).any():
        return False
    return bool(len(notes) and np.isin(notes.pitch % 12, Key(0).scale).mean() < 0.85)
