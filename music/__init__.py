"""Songs: the model, its analysis, its file formats and its notation."""

from music.analysis import Analysis, analyse
from music.analysis.timing import Retimed, Timing, retime
from music.chords import Chord
from music.formats import ReadError, WriteError, encode, read, read_all, read_bytes, write
from music.notes import Notes
from music.pitch import Key, KeySignature
from music.song import Part, Song, Text
from music.time import QUARTER, Bar, Metre, Tempo

__all__ = [
    "QUARTER",
    "Analysis",
    "Bar",
    "Chord",
    "Key",
    "KeySignature",
    "Metre",
    "Notes",
    "Part",
    "ReadError",
    "Retimed",
    "Song",
    "Tempo",
    "Text",
    "Timing",
    "WriteError",
    "analyse",
    "encode",
    "read",
    "read_all",
    "read_bytes",
    "retime",
    "write",
]
