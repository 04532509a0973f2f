"""Mutate sample files, and check that each is refused politely or gives a song that can be used.

python -m tests.support.fuzzing CASES [SEED] [FILE...]
"""

import random
import re
import sys
from collections import Counter
from pathlib import Path

import music
from music import storage

FOLDER = Path(__file__).parents[1] / "files"
PIECE = re.compile(rb"<(\w+)[^<>]*>[^<>]*</\1>|<[^<>]*/>|\d+|\w+|\W", re.DOTALL)
ODD = b"0 1 -1 3 7 128 255 1.5 99999 1e9 nan inf \xc2\xb2 \xff \0 / [ ] | & *^ *v *- = null".split()


def samples():
    """The known files, and exports of a song with chords, words and a pedal."""
    files = [path.read_bytes() for path in sorted(FOLDER.iterdir()) if path.suffix != ".json"]
    sung = music.read_bytes(b'X:1\nQ:90\nK:D\nA|!ped!"D"[DF]2- D(3EFG|\nw:hap-py day\n')
    return [*filter(None, files), *(music.encode(sung, f) for f in ("json", "midi", "musicxml"))]


def mutated(whole, chance):
    """A few bytes, numbers, words or XML elements dropped, repeated, moved or replaced."""
    data = bytearray(whole)
    is_text = b"\0" not in whole[:100]
    spans = [found.span() for found in PIECE.finditer(whole)] if is_text else []
    spans = spans or [(at, at + 1) for at in range(len(whole))]
    for start, end in sorted(chance.sample(spans, chance.randint(1, 3)), reverse=True):
        own, other = whole[start:end], whole[slice(*chance.choice(spans))]
        odd = chance.choice(ODD) if is_text else chance.randbytes(1)
        filled = re.sub(rb">[^<]*<", lambda _, odd=odd: b">" + odd + b"<", own)
        data[start:end] = chance.choice([b"", own * 2, other, own + other, odd, filled, filled])
    return bytes(data)


def check(data):
    """Whether the file is "read" or "refused". Anything wrong raises."""
    try:
        song = music.read_bytes(data)
    except music.ReadError as error:
        if "\n" in str(error):
            raise
        return "refused"
    assert storage.unpack(storage.pack(song, music.analyse(song)))[0] == song
    if len(song.bars) > 200:  # a changed number can make a song that is slow to lay out
        return "read"
    onsets = sorted(onset for part in song.parts for onset in part.notes.onset.tolist())
    for format in ("midi", "json"):
        parts = music.read_bytes(music.encode(song, format)).parts
        assert sorted(onset for part in parts for onset in part.notes.onset.tolist()) == onsets
    assert music.read_bytes(music.encode(song, "musicxml")).parts
    return "read"


def run(files, cases, seed):
    chance, outcomes = random.Random(seed), Counter()
    for _ in range(cases):
        data = mutated(chance.choice(files), chance)
        try:
            outcomes[check(data)] += 1
        except Exception as error:
            error.add_note(f"The file: {data!r}")
            raise
    return outcomes


if __name__ == "__main__":
    count, seed, *names = [*sys.argv[1:], "0"][: max(len(sys.argv) - 1, 2)]
    print(dict(run([Path(name).read_bytes() for name in names] or samples(), int(count), seed)))
