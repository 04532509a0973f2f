"""A count of parallel fifths and octaves that shares no code with what it checks."""

from itertools import combinations, pairwise


def parallels(song):
    """Parallels, and chances of one: where two parts a fifth or an octave apart both move."""
    found = chances = 0
    for upper, lower in combinations((part.notes for part in song.parts), 2):
        times = sorted({*upper.onset.tolist(), *lower.onset.tolist()})
        pairs = [(_sounding(upper, time), _sounding(lower, time)) for time in times]
        for (a, b), (c, d) in pairwise(pair for pair in pairs if None not in pair):
            if abs(a - b) % 12 in (0, 7) and a != c and b != d:
                chances += 1
                found += abs(c - d) % 12 == abs(a - b) % 12
    return found, chances


def _sounding(notes, time):
    held = notes.pitch[(notes.onset <= time) & (time < notes.end)]
    return int(held[-1]) if len(held) else None
