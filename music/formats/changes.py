"""Turn the metre, tempo and key marks found in a file into the tidy lists that a song holds."""

from collections.abc import Iterable
from dataclasses import replace

from music.pitch import KeySignature, Mode
from music.song import Change
from music.time import QUARTER, Metre, Tempo

COMMON_TIME = Metre(0, 4, 4)
DEFAULT_TEMPO = Tempo(0, 120)
MODES: dict[str, Mode] = {"major": "major", "ionian": "major", "minor": "minor", "aeolian": "minor"}


def tidy(changes: Iterable[Change], default: Change | None = None) -> tuple[Change, ...]:
    """Changes in order, one to a moment (the last given), without those that change nothing."""
    latest = {0: default} if default else {}
    latest.update((change.start, change) for change in changes)
    kept: list[Change] = []
    for start in sorted(latest):
        if not kept or not _repeats(kept[-1], latest[start]):
            kept.append(latest[start])
    return tuple(kept)


def _repeats(earlier: Change, later: Change) -> bool:
    if isinstance(earlier, Metre) and (later.start - earlier.start) % earlier.bar:
        return False  # even the same metre starts a new bar
    return replace(earlier, start=later.start) == later


def signature(start: int, fifths: int, mode: Mode | None) -> KeySignature:
    """A key signature, respelled if it has more than seven sharps or flats."""
    return KeySignature(start, fifths if abs(fifths) <= 7 else (fifths + 6) % 12 - 6, mode)


def is_metre(numerator: int, denominator: int) -> bool:
    """Whether a file's numbers make a usable time signature. Files do hold 0/4 and 4/0."""
    return 0 < numerator < 256 and 0 < denominator <= 128 and 4 * QUARTER % denominator == 0


def is_tempo(qpm: float) -> bool:
    return 1 <= qpm <= 2000
