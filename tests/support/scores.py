"""Short scores written as text, and parts read back the same way."""

import re

from music import QUARTER, Chord, KeySignature, Metre, Notes, Part, Song
from music.chords import QUALITIES
from music.pitch import name, pitch_at, pitch_class, spelling_of

KICK, SNARE, HAT = 36, 38, 42


def _spelling(text):
    return spelling_of(text[0], text.count("♯") - text.count("♭"))


def line(text, quarters=1.0):
    """Notes from text such as "C4 E4+G4:2 -": a chord that lasts two units, then a rest."""
    rows, time = [], 0
    for word in text.replace("|", " ").split():
        names, _, units = word.partition(":")
        length = round(float(units or 1) * quarters * QUARTER)
        for note in names.split("+") if names != "-" else ():
            rows.append((time, length, pitch_at(_spelling(note), int(note[-1]))))
        time += length
    return Notes(*zip(*rows, strict=True))


def symbols(text, quarters=4):
    """Equally long chords from text such as "C Am G7/B"."""
    qualities = {quality.suffix: key for key, quality in QUALITIES.items()}
    chords, length = [], round(quarters * QUARTER)
    for index, word in enumerate(text.split()):
        root, suffix, bass = re.fullmatch(r"([A-G][♯♭]?)([^/]*)/?(.*)", word).groups()
        root, bass = (pitch_class(_spelling(note)) if note else None for note in (root, bass))
        chords.append(Chord(index * length, (index + 1) * length, root, qualities[suffix], bass))
    return tuple(chords)


def score(tune, *backing, metre=(4, 4), key=(0, "major"), chords=(), pickup=0):
    """A song whose first part is its melody."""
    return Song(
        parts=(Part("Melody", tune), *backing),
        metres=(Metre(0, *metre),),
        keys=(KeySignature(0, *key),),
        chords=chords,
        pickup=pickup * QUARTER,
    )


def beat(bars):
    """A rock beat in 4/4."""
    eighths = range(8 * bars)
    hits = [(at, HAT) for at in eighths] + [(at, SNARE if at % 4 else KICK) for at in eighths[::2]]
    onset, key = zip(*((at * QUARTER // 2, key) for at, key in hits), strict=True)
    return Part("Kit", Notes(onset, QUARTER // 4, key, velocity=100), drums=True)


def written(song, part, bar):
    """The notes that a part starts in a bar, such as "C4 E4+G4"."""
    (found,) = (each for each in song.bars if each.number == bar)
    notes = song.parts[part].notes.cut(found.start, found.end)
    chords = {}
    for onset, pitch, spelling in zip(notes.onset, notes.pitch, notes.spelling, strict=True):
        chords.setdefault(onset, []).append(f"{name(int(spelling))}{pitch // 12 - 1}")
    return " ".join("+".join(chord) for chord in chords.values())


def quarters(times):
    return (times / QUARTER).tolist()


def slots(fragments, kinds):
    """Some of a song's fragments, such as "melody rhythm", as arguments for `recompose`."""
    return {kind: getattr(fragments, kind) for kind in kinds.split()}


def chord_symbols(mix):
    return " ".join(chord.symbol(mix.key) for chord in mix.song.chords)
