"""Notes as they are written, and the joining of those that are tied."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from music.pitch import UNSPELLED

# Programs round the lengths of tuplets, so moments this many quarter notes apart are the same.
SLACK = 1 / 40
LONGEST_LEAP = 2 - SLACK  # less than a first ending, which a tie may also pass over
MOST_UNISONS = 16  # how many held notes of one pitch are searched for a tie's own voice


@dataclass(slots=True)
class WrittenNote:
    """Times are in quarter notes."""

    onset: float
    end: float
    pitch: int
    spelling: int = UNSPELLED
    velocity: int = 80
    fermata: bool = False
    voice: str = ""
    starts_tie: bool = False
    ends_tie: bool = False


def join_ties(written: list[WrittenNote], later_endings: Iterable[float]) -> list[WrittenNote]:
    """Ties are joined pitch by pitch, since only some notes of a chord may be tied.

    A tie may cross into another voice if its end is marked. An unmarked end is often forgotten.
    Of several held notes that a tie could continue, the first held is the first served.
    A tie that is marked at both ends may leap over other notes, as from an arpeggio to its chord.
    None leads into a second ending, since the first is never played just before it.
    """
    afresh = {round(start / SLACK) for start in later_endings}
    tied = {note.pitch for note in written if note.starts_tie}
    joined = [note for note in written if note.pitch not in tied]
    waiting: dict[tuple[int, int], deque[WrittenNote]] = defaultdict(deque)  # by pitch and end
    loose: dict[int, WrittenNote] = {}  # each pitch's last note, if it starts a tie
    candidates = (note for note in written if note.pitch in tied)
    for note in sorted(candidates, key=lambda note: (round(note.onset, 6), not note.ends_tie)):
        moment = round(note.onset / SLACK)
        found = [
            (queue, held)
            for near in (moment, moment - 1, moment + 1)
            if (queue := waiting.get((note.pitch, near)))
            for held in islice(queue, MOST_UNISONS)
            if held.onset < note.onset and (note.ends_tie or held.voice == note.voice)
        ]
        whole, last = note, loose.pop(note.pitch, None)
        if moment in afresh:
            joined.append(note)
        elif found:
            queue, whole = min(found, key=lambda pair: pair[1].voice != note.voice)
            queue.remove(whole)
        elif last and note.ends_tie and 0 < note.onset - last.end < LONGEST_LEAP:
            whole = last
        else:
            joined.append(note)
        whole.end, whole.voice = note.end, note.voice
        whole.fermata |= note.fermata
        if note.starts_tie:
            loose[note.pitch] = whole
            waiting[note.pitch, round(note.end / SLACK)].append(whole)
    return joined
