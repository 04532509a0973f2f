"""Cut a song into slices, in C major or A minor."""

import numpy as np

from lattice.rules.collection import Collection, Piece, count_up, metrical_weight, require_voices
from lattice.rules.voices import SILENT, SPREAD, Voiced, find_voices
from music import Key, Notes, Song
from music.analysis.key import find_key
from music.pitch import UNSPELLED, Mode
from music.time import Ints

LONGEST_CHORALE = 500  # moments


def slice_song(
    song: Song, key: str = "", tonality: Key | None = None, voices: int | None = None
) -> Collection:
    """A collection of one piece. `key` is the caller's name for it, such as a database id.

    `tonality` replaces the key found from the notes. Thick music is reduced to `voices` voices, or
    else to as many as usually sound. A slice in which a voice rests is left out.
    """
    voiced = find_voices(song, require_voices(voices))
    notes = voiced.notes
    tonality = tonality or _tonality(song, voiced)
    shift = (6 - tonality.tonic + (9 if tonality.mode == "minor" else 0)) % 12 - 6

    # Where a reduction drops the only new note, nothing has happened in the voices.
    changed = np.diff(voiced.sounding, axis=0, prepend=SILENT - 1).any(axis=1)
    ticks, sounding = voiced.ticks[changed], voiced.sounding[changed]
    whole = np.flatnonzero((sounding != SILENT).all(axis=1))
    following = np.append(ticks[1:], song.end)[whole]
    ticks, sounding = ticks[whole], sounding[whole]
    bar, beat = _metrical(song, ticks)
    names, picked = (key or song.title, song.title), voiced.reduced
    piece = Piece(*names, tonality.mode, shift, len(ticks), picked, picked, _tune(voiced))
    return Collection(
        (piece,),
        pitch=notes.pitch[sounding] + shift,
        onset=notes.onset[sounding],
        spelling=_respelled(notes, shift)[sounding],
        tick=ticks,
        duration=np.minimum(following, notes.end[sounding].max(axis=1)) - ticks,
        bar=bar,
        beat=beat,
        fermata=np.asarray(notes.fermata[sounding].any(axis=1), dtype=np.int64),
        history=count_up(np.diff(whole, prepend=-2) > 1),
    )


def _tune(voiced: Voiced) -> str:
    top = voiced.sounding[:, 0]
    moves = np.diff(voiced.notes.pitch[top[top != SILENT]])
    return " ".join(map(str, moves[moves != 0][:8]))


def _tonality(song: Song, voiced: Voiced) -> Key:
    """A chorale is in the key of its last bass note. Other music is analysed."""
    if not _is_chorale(voiced):
        return find_key(song)
    final = int(voiced.notes.pitch[voiced.sounding[-1, -1]])
    time = np.bincount((voiced.notes.pitch - final) % 12, voiced.notes.duration, 12)
    if time[1] > time[2]:  # a Phrygian ending, on the dominant of a minor key
        return Key.on((final + 5) % 12, "minor")
    mode: Mode = "minor" if time[3] > time[4] else "major"
    return Key.on(final % 12, mode)


def _is_chorale(voiced: Voiced) -> bool:
    """Four lines that seldom rest, and pause in the end on a triad in root position."""
    notes, sounding = voiced.notes, voiced.sounding
    if voiced.reduced or sounding.shape[1] < 4 or len(sounding) > LONGEST_CHORALE:
        return False
    whole = (sounding != SILENT).all(axis=1)
    last = notes.pitch[sounding[-1]]
    closes = whole[-1] and set((last - last[-1]) % 12) <= {0, 3, 4, 7}
    return bool(closes and whole.mean() > 0.8)


def _respelled(notes: Notes, shift: int) -> Ints:
    """Spellings moved with the pitches, the way round that leaves them nearest the white keys."""
    spelled = notes.spelling != UNSPELLED
    moved = notes.spelling + 7 * shift
    turns = round((float(moved[spelled].mean()) - 2) / 12) if spelled.any() else 0
    return np.where(spelled, moved - 12 * turns, UNSPELLED)


def _metrical(song: Song, ticks: Ints) -> tuple[Ints, Ints]:
    bars = np.array([(bar.start, bar.number, bar.metre.beat) for bar in song.bars], dtype=np.int64)
    bars = bars.reshape(-1, 3)
    early = ticks + SPREAD - 1  # a player may be a little ahead of the beat
    start, number, beat = bars[np.searchsorted(bars[:, 0], early, side="right") - 1].T
    return number, metrical_weight(early - start, beat, slack=2 * SPREAD - 1)
