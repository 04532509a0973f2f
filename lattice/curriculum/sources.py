"""The music that topics are tested on, all from music21's installed corpus.

Chorales have no periods, strains or recapitulations, so the topics of form use melodies: the fiddle
tunes of Ryan's Mammoth Collection, and the first violin of quartet movements in sonata form.
"""

from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Literal, get_args

import numpy as np

import music
from lattice.rules import Collection, chorale, chorale_keys, collect, slice_song

Source = Literal["chorales", "fiddle tunes", "sonata movements"]
SOURCES: tuple[Source, ...] = get_args(Source)

# All are in major keys. Each is (composer, folder, work, movement).
SONATAS = (
    ("Mozart", "k80", "K. 80", 2),
    ("Mozart", "k155", "K. 155", 1),
    ("Mozart", "k156", "K. 156", 1),
    ("Mozart", "k458", "K. 458", 1),
    ("Mozart", "k458", "K. 458", 4),
    ("Haydn", "opus1no1", "Op. 1 No. 1", 1),
    ("Haydn", "opus1no1", "Op. 1 No. 1", 5),
    ("Haydn", "opus74no1", "Op. 74 No. 1", 1),
    ("Haydn", "opus74no1", "Op. 74 No. 1", 2),
    ("Haydn", "opus74no1", "Op. 74 No. 1", 4),
    ("Beethoven", "opus18no1", "Op. 18 No. 1", 1),
)


def keys(source: Source) -> tuple[str, ...]:
    if source not in SOURCES:
        raise ValueError(f"the source must be one of {', '.join(SOURCES)}")
    return chorale_keys() if source == "chorales" else tuple(_melodies(source))


@lru_cache(maxsize=16)
def song(key: str) -> music.Song:
    """The song that a key names. Of a melody, only the top line is kept."""
    for source in SOURCES[1:]:
        if key in _melodies(source):
            path, title = _melodies(source)[key]
            whole = music.read(path)
            lead = whole.parts[0]
            top = lead.notes[np.diff(lead.notes.onset, append=whole.end) > 0]
            return replace(whole, parts=(replace(lead, notes=top),), title=title)
    if key not in chorale_keys():
        raise ValueError(f"the curriculum has no piece called {key[:60]!r}")
    return chorale(key)


def piece(key: str) -> Collection:
    return slice_song(song(key), key)


def gather(source: Source) -> Collection:
    return collect(map(piece, keys(source)), source)


@cache
def _melodies(source: Source) -> dict[str, tuple[Path, str]]:
    """Each key's file and title."""
    corpus = Path(str(files("music21"))) / "corpus"
    if source == "fiddle tunes":
        paths = sorted((corpus / "ryansMammoth").glob("*.abc"))
        # They go by number, since some titles come from minstrel shows and do not suit a class.
        return {
            f"fiddle:{path.stem}": (path, f"Tune {number}, from Ryan's Mammoth Collection")
            for number, path in enumerate(paths, 1)
        }
    return {
        f"sonata:{composer.lower()}-{folder}-{movement}": (
            corpus / composer.lower() / folder / f"movement{movement}.mxl",
            f"{composer}, String Quartet {work}, movement {movement}",
        )
        for composer, folder, work, movement in SONATAS
    }
