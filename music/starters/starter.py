"""A starter piece, and where its notes come from: an ABC score here, or music21's corpus."""

from dataclasses import dataclass, replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from music.formats import read
from music.song import Song
from music.time import Tempo


@dataclass(frozen=True)
class Starter:
    slug: str
    title: str
    composer: str
    style: str
    blurb: str
    corpus_file: str = ""  # within music21's corpus; without one, the score is scores/SLUG.abc
    qpm: int = 0  # replaces the file's tempo
    players: tuple[tuple[str, int], ...] = ()  # replace each part's name and program

    def load(self) -> Song:
        """The piece, with its lead part first. It is read once and then remembered."""
        return _load(self)


@cache
def _load(starter: Starter) -> Song:
    song = replace(read(_path(starter)), title=starter.title, composer=starter.composer)
    if starter.qpm:
        song = replace(song, tempos=(Tempo(0, starter.qpm),))
    if starter.players:
        parts = zip(song.parts, starter.players, strict=True)
        named = (replace(part, name=name, program=program) for part, (name, program) in parts)
        song = replace(song, parts=tuple(named))
    return song


def _path(starter: Starter) -> Path:
    if starter.corpus_file and (music21 := find_spec("music21")) and music21.origin:
        return Path(music21.origin).parent / "corpus" / starter.corpus_file
    return Path(__file__).parent / "scores" / f"{starter.slug}.abc"
