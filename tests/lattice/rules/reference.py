"""Features and the teacher's scan done the plain way: a chord at a time, with dictionaries."""

from collections import Counter, defaultdict
from itertools import combinations, pairwise, product
from math import log2


def bag(notes, origin=0):
    return tuple(sorted((note - origin) % 12 for note in notes))


def names(notes, origin=0):
    return tuple(sorted(set(bag(notes, origin))))


def tightest(shapes):
    return min(shapes, key=lambda shape: shape[::-1])


MAPS = {
    "mod12": lambda x: tuple(note % 12 for note in x),
    "diff": lambda x: tuple(a - b for a, b in pairwise(x)),
    "sort": lambda x: tuple(sorted(x)),
    "order": lambda x: tuple((a > b) - (a < b) for a, b in combinations(x, 2)),
    "pitch-class-set": names,
    "set-and-bottom": lambda x: (x[-1] % 12, *names(x)),
    "set-and-top": lambda x: (x[0] % 12, *names(x)),
    "quality": lambda x: tightest(names(x, note) for note in x),
    "quality-doubled": lambda x: tightest(bag(x, note) for note in x),
    "set-class": lambda x: tightest(names(y, n) for y in (x, [-n for n in x]) for n in y),
    "figured-bass": lambda x: names(x, x[-1]),
    "figured-bass-doubled": lambda x: bag(x, x[-1]),
    "figured-soprano": lambda x: names(x, x[0]),
    "figured-soprano-doubled": lambda x: bag(x, x[0]),
}


def reader(feature, voices):
    """A function from a chord to the feature's value."""
    columns = [voices.index(voice) for voice in feature.voices]
    maps = [MAPS[name] for name in feature.maps]

    def read(chord):
        value = tuple([chord[column] for column in columns])
        for each in maps:
            value = each(value)
        return value

    return read


def as_dictionary(space, chances):
    return dict(zip(product(*space.ranges), chances.ravel().tolist(), strict=True))


def smoothed(space, chords):
    """The data as a chance for every chord: 0.999 of its own, and 0.001 of the uniform."""
    counts, floor = Counter(map(tuple, chords.tolist())), 0.001 / space.size
    return {c: 0.999 * counts[c] / len(chords) + floor for c in product(*space.ranges)}


def histograms(read, data, student):
    wanted, held = defaultdict(float), defaultdict(float)
    for chord, chance in student.items():
        value = read(chord)
        wanted[value] += data[chord]
        held[value] += chance
    return wanted, held


def gap(feature, voices, data, student):
    wanted, held = histograms(reader(feature, voices), data, student)
    return sum(share * log2(share / held[value]) for value, share in wanted.items())


def lift(features, voices, data, sweeps=100):
    student = dict.fromkeys(data, 1 / len(data))
    for read in [reader(feature, voices) for feature in features] * sweeps:
        wanted, held = histograms(read, data, student)
        student = {c: p * wanted[read(c)] / held[read(c)] for c, p in student.items()}
    return student
