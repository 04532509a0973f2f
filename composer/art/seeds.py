"""What the composer starts from: notes that were typed or played, or the tune of a song.

>>> spell(typed("c4 e:1/2 g:1.5"))
'C4 E4:1/2 G4:3/2'
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from composer.art.scale import at_degree, degree
from composer.art.spelling import parse_pitch, pitch_name
from composer.pairing import melody_of
from music import QUARTER, Analysis, Key, KeySignature, Metre, Notes, Part, Song, Tempo, analyse
from music.analysis.key import KEYS, find_key
from music.analysis.lead import top_line
from music.ranges import fold_over, fold_under
from music.time import Ints

MOST_NOTES, MOST_BARS = 2_000, 600
TEMPO, COMMON_TIME = 104, Metre(0, 4, 4)
SHORTEST, LONGEST = Fraction(1, 16), 16  # quarter notes
PLAYED_LENGTHS = np.array([0.25, 0.5, 1, 1.5, 2, 3, 4])
RARITY = np.array([0.05, 0.005, 0, 0.02, 0.01, 0.02, 0.02])  # of each, as a squared error
TOGETHER = 0.05  # seconds within which two keys make a chord
# A dash parts two notes, except where it begins the lowest octave, as in C-1.
BETWEEN_NOTES = re.compile(r"""[\s,;|"'“”‘’()\[\]–—]+|[-.](?![0-9])""")


def typed(text: str, metre: Metre | None = None, tempo: float = TEMPO) -> Song:
    """Notes such as `C#4 Eb4:1/2 r G`. A length is in quarter notes, and `r` is a rest."""
    seen = (c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
    words = list(filter(None, BETWEEN_NOTES.split("".join(seen).replace("⁄", "/"))))
    if len(words) > MOST_NOTES:
        raise ValueError(f"a seed has at most {MOST_NOTES:,} notes")
    rows: list[tuple[int, int, int]] = []
    onset = 0
    for word in words:
        name, _, length = word.partition(":")
        duration = _ticks(length or "1", word)
        if name.lower() != "r":
            rows.append((onset, duration, parse_pitch(name, *(row[2] for row in rows[-1:]))))
        onset += duration
    if not rows:
        raise ValueError("a seed needs at least one note, as in C4 E4 G4")
    if onset > MOST_BARS * (metre or COMMON_TIME).bar:
        raise ValueError(f"a seed lasts at most {MOST_BARS} bars")
    return _song(Notes(*zip(*rows, strict=True)), metre, tempo)


def played(keys: Sequence[tuple[float, float, int]]) -> Song:
    """From each key's onset and duration in seconds, and its pitch. Nobody kept time for it, so
    the tempo is the one at which the gaps between notes are plainest."""
    line: list[tuple[float, float, int]] = []
    for key in sorted(keys):
        if line and key[0] - line[-1][0] < TOGETHER:
            line[-1] = max(line[-1], key, key=lambda each: each[2])
        else:
            line.append(key)
    if not line:
        raise ValueError("play at least one note")
    onsets, held, pitches = zip(*line, strict=True)
    gaps = np.clip([*np.diff(onsets), held[-1]], TOGETHER, 4)
    tempos = np.arange(60, 161, 2)
    beats = gaps[:, None] * tempos[:, None, None] / 60  # [tempo, note, 1]
    errors = np.log(beats / PLAYED_LENGTHS) ** 2 + RARITY
    best = int(
        (errors.min(axis=2)[:, :-1].sum(axis=1) + 0.1 * np.log(tempos / TEMPO) ** 2).argmin()
    )
    lengths = PLAYED_LENGTHS[errors[best].argmin(axis=1)]
    lengths[-1] = max(lengths[-1], 1)  # people let go of the last key early
    durations = (lengths * QUARTER).astype(int)
    return _song(Notes(durations.cumsum() - durations, durations, pitches), None, int(tempos[best]))


def tune_of(song: Song, analysis: Analysis | None = None) -> Song:
    """A song's lead as one line, with its key, metre and tempo."""
    analysis = analysis or analyse(song)
    if analysis.lead is None:
        raise ValueError("it has no tune to learn from")
    melody = melody_of(song, analysis.lead, analysis.turns)
    line = single_line(melody.parts[0].notes)[:MOST_NOTES]
    key = KeySignature(0, analysis.key.fifths, analysis.key.mode)
    return replace(melody, parts=(replace(melody.parts[0], notes=line),), keys=(key,))


def single_line(notes: Notes) -> Notes:
    """The top notes, none overlapping the next. Loose timing is made exact."""
    if not len(notes):
        return notes
    onset = _snapped(notes.onset)
    notes = notes.replace(
        onset=onset, duration=np.maximum(_snapped(notes.end) - onset, QUARTER // 4)
    )
    line = notes[top_line(notes, accompanies_itself=False)]
    room = np.diff(line.onset, append=line.end[-1])
    return line.replace(duration=np.minimum(line.duration, room))


def key_of(seed: Song) -> Key:
    """The key that a seed states. Or else, the likeliest of those that hold most of it."""
    if seed.keys and seed.keys[0].mode:
        return Key(seed.keys[0].fifths, seed.keys[0].mode)
    notes, likeliest = seed.pitched, find_key(seed)

    def fit(key: Key) -> tuple[float, ...]:
        leading_note = [(key.tonic - 1) % 12] * (key.mode == "minor")
        inside = np.isin(notes.pitch % 12, [*key.scale, *leading_note]).mean()
        at_home = np.isin(notes.pitch % 12, key.scale[0:5:2]).mean()
        # A sharp or flat that nobody has played would come as a surprise.
        unheard = len(set(key.scale) - set(Key(0).scale) - set((notes.pitch % 12).tolist()))
        begins = {key.tonic: 2, key.scale[4]: 1}.get(int(notes.pitch[0]) % 12, 0)
        usual = (key == likeliest) + 2 * (key.mode == "major")
        return round(inside, 1), 8 * at_home + begins + usual - unheard / 2

    return max(KEYS, key=fit)


def in_key(seed: Song, key: Key) -> Song:
    """The seed as it is if it lies in the key, or else moved there step for step."""
    notes, own = seed.pitched, key_of(seed)
    if own == key or np.isin(notes.pitch % 12, key.scale).all():
        return seed
    octaves = (key.tonic - own.tonic + 6) // 12
    pitch = np.array([at_degree(degree(each, own) - 7 * octaves, key) for each in notes.pitch])
    moved = notes.replace(pitch=fold_under(fold_over(pitch, 0), 127))
    return replace(seed, parts=(replace(seed.parts[0], notes=moved),))


def spell(seed: Song) -> str:
    """A seed as it would be typed."""
    key, notes, words, end = key_of(seed), seed.pitched, [], 0
    for onset, duration, pitch in zip(notes.onset, notes.duration, notes.pitch, strict=True):
        words += [_word("r", int(onset) - end)] * int(onset > end)
        words.append(_word(pitch_name(int(pitch), key), int(duration)))
        end = int(onset + duration)
    return " ".join(words)


def _word(name: str, ticks: int) -> str:
    return name if ticks == QUARTER else f"{name}:{Fraction(ticks, QUARTER)}"


def _ticks(length: str, word: str) -> int:
    number = re.fullmatch(r"[0-9]{0,2}\.?[0-9]{1,4}|[0-9]{1,2}/[1-9][0-9]?", length)
    if number and SHORTEST <= Fraction(length) <= LONGEST:
        return round(Fraction(length) * QUARTER)
    raise ValueError(f"“{word[:20]}” needs a length from {SHORTEST} to {LONGEST}, as in C4:1/2")


def _snapped(ticks: Ints) -> Ints:
    """To the nearest sixteenth note, unless a time is exactly on a triplet or a thirty-second."""
    exact, unit = (ticks % (QUARTER // 8) == 0) | (ticks % (QUARTER // 6) == 0), QUARTER // 4
    return np.where(exact, ticks, (ticks + unit // 2) // unit * unit)


def _song(notes: Notes, metre: Metre | None, tempo: float) -> Song:
    return Song((Part("Seed", notes),), (metre or COMMON_TIME,), (Tempo(0, tempo),))
