"""The key of a song.

Each key is scored by a linear model of pitch-class profiles counted from its tonic. That is the
method of Krumhansl, "Cognitive Foundations of Musical Pitch" (1990), with learned weights, and
with profiles of the bass, the opening and the ending beside that of the whole.
"""

from collections import Counter

import numpy as np

from music.analysis.weights import weights
from music.notes import Notes
from music.pitch import Key, KeySignature, Mode
from music.song import Song
from music.time import QUARTER, Floats

MODES: tuple[Mode, ...] = ("major", "minor")
KEYS = tuple(Key.on(tonic, mode) for mode in MODES for tonic in range(12))

# What a stated signature adds to a key's log-odds. Programs write "no sharps or flats" and
# "major" when nobody chose, so those count for less.
SIGNATURE_HINT, EMPTY_SIGNATURE_HINT = 6.0, 3.0
MODE_HINTS = {"major": 1.5, "minor": 6.0}


def find_key(song: Song) -> Key:
    """The key in which most of a song lies, spelled as its signature is where they agree."""
    stated = main_signature(song)
    score = key_features(song.pitched) @ weights("key") if len(song.pitched) else np.zeros(24)
    if stated is None:
        return KEYS[int(score.argmax())]
    keys = list(KEYS)
    for mode in MODES:
        key = Key(stated.fifths, mode)
        index = KEYS.index(Key.on(key.tonic, mode))
        keys[index] = key
        score[index] += SIGNATURE_HINT if stated.fifths else EMPTY_SIGNATURE_HINT
        score[index] += MODE_HINTS[mode] if mode == stated.mode else 0
    return keys[int(score.argmax())]


def main_signature(song: Song) -> KeySignature | None:
    """The signature that holds for longest."""
    held: Counter[KeySignature] = Counter()
    ends = [*(signature.start for signature in song.keys[1:]), song.end]
    for signature, end in zip(song.keys, ends, strict=False):
        held[KeySignature(0, signature.fifths, signature.mode)] += end - signature.start
    return held.most_common(1)[0][0] if held else None


def key_features(notes: Notes) -> Floats:
    """[key, feature]: the notes' profiles as each of `KEYS` hears them."""
    length = np.minimum(notes.duration, 2 * QUARTER)
    depth = length * 0.5 ** ((notes.pitch - notes.pitch.min()) / 6)
    opening = 0.5 ** ((notes.onset - notes.onset[0]) / (4 * QUARTER))
    ending = 0.5 ** ((notes.end.max() - notes.end) / QUARTER)
    emphases = (length, depth, length * opening, depth * opening, length * ending, depth * ending)
    profiles = np.array([np.bincount(notes.pitch % 12, weight, 12) for weight in emphases])
    profiles = profiles / profiles.sum(axis=1, keepdims=True)
    profiles = np.vstack([3 * np.sqrt(profiles[0]), 3 * profiles[:2], profiles[2:]])
    from_tonic = np.array([np.roll(profiles, -tonic, axis=1).ravel() for tonic in range(12)])
    return np.asarray(np.kron(np.eye(len(MODES)), from_tonic), dtype=np.float64)
