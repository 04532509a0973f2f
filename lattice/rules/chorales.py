"""The default collection: Bach's chorales, as music21 installs them.

Riemenschneider's 371 numbers name 350 different files, and each is used once. Reading them all
takes many seconds, so they are offered one at a time.
"""

from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

import numpy as np

import music
from lattice.rules.collection import Collection, collect
from lattice.rules.slicing import slice_song
from lattice.rules.voices import CHOIR
from music.time import Ints

CHORALES = "Bach chorales"
CHOIR_AAHS = 52
TEMPO = 84  # for a hymn whose file states none


def chorale_keys() -> tuple[str, ...]:
    """Names such as "bwv269", in Riemenschneider's order."""
    return tuple(_titles())


@lru_cache(maxsize=64)
def chorale(key: str) -> music.Song:
    """A chorale's four voices, without any instruments or words."""
    if key not in _titles():
        raise ValueError(f"there is no chorale called {key!r}")
    folder = Path(str(files("music21"))) / "corpus" / "bach"
    # Never the kern copies beside some of them, whose notice reserves all rights.
    path = min(folder.glob(f"{key}*.*l"), key=lambda path: (path.stem != key, path))
    song = music.read(path)
    parts = [
        replace(part, name=voice.title(), program=CHOIR_AAHS)
        for voice in CHOIR
        for part in [part for part in song.parts if part.name.lower().startswith(voice)][:1]
    ]
    title = f"{_titles()[key]}, BWV {key.removeprefix('bwv')}"
    tempos = (music.Tempo(0, TEMPO),) if song.tempos == music.Song().tempos else song.tempos
    composer = "Johann Sebastian Bach"
    voices = replace(song, parts=tuple(parts), tempos=tempos, texts=())
    return replace(voices, title=title, composer=composer)


@cache
def chorales() -> Collection:
    """All the chorales at once."""
    return collect((slice_song(chorale(key), key) for key in chorale_keys()), CHORALES)


def tunes(collection: Collection) -> Ints:
    """A number for each piece, shared by the settings of one tune."""
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(piece.tune, len(numbers)) for piece in collection.pieces])


def split(collection: Collection) -> tuple[Collection, Collection]:
    """Training and held-out pieces. Every fifth tune is held out, with all its settings."""
    held = tunes(collection) % 5 == 4
    return collection.only(np.flatnonzero(~held)), collection.only(np.flatnonzero(held))


@cache
def _titles() -> dict[str, str]:
    from music21.corpus.chorales import ChoraleListRKBWV

    titles: dict[str, str] = {}
    listed = ChoraleListRKBWV().byRiemenschneider  # type: ignore[no-untyped-call]
    for _, entry in sorted(listed.items()):
        titles.setdefault(f"bwv{entry['bwv']}", entry["title"].replace("AAch", "Ach"))
    return titles
