"""Small files to upload."""

import io
import zipfile
from dataclasses import replace

import music
from composer.pairing import backing_of
from lattice.rules import chorale, chorale_keys
from music import QUARTER, Metre, Notes, Part, Song
from music.starters import STARTERS


def waltz(title="Little Waltz"):
    """Eight bars in G major: a flute over oom-pah-pah."""
    tune = [71, 74, 79, 78, 76, 74, 72, 76, 81, 79, 78, 76, 74, 71, 67, 69, 72, 76, 74, 72, 69, 67]
    g, d, c = (43, 59, 62), (50, 57, 66), (48, 60, 64)
    backing = [
        (3 * bar + beat, pitch)
        for bar, (bass, *chord) in enumerate([g, d, c, d, g, c, d, g])
        for beat, pitch in [(0, bass), *((beat, pitch) for beat in (1, 2) for pitch in chord)]
    ]
    flute = Notes([i * QUARTER for i in range(len(tune))], QUARTER, tune)
    piano = Notes([at * QUARTER for at, _ in backing], QUARTER, [pitch for _, pitch in backing])
    parts = Part("Flute", flute, program=73), Part("Piano", piano)
    return Song(parts, metres=(Metre(0, 3, 4),), title=title)


def waltz_file(format="musicxml", **details):
    return music.encode(waltz(**details), format)


def backing_file(slug="slow-tide", semitones=0, late=0):
    """A starter piece without its tune, as MIDI. `late` is in quarter notes."""
    song = STARTERS[slug].load()
    parts = [
        replace(part, notes=notes.replace(onset=notes.onset + late * QUARTER))
        for part in backing_of(song, music.analyse(song).lead).parts
        if not part.drums and (notes := part.notes.transposed(semitones))
    ]
    return music.encode(replace(song, parts=tuple(parts), chords=()), "midi")


def hymn_files(count=6):
    """Some chorales as MIDI, in the order of their names."""
    keys = sorted(chorale_keys()[:count])
    return {f"{key}.mid": music.encode(chorale(key), "midi") for key in keys}


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def notes_of(song):
    notes = song.pitched
    return sorted(
        zip(notes.onset.tolist(), notes.duration.tolist(), notes.pitch.tolist(), strict=True)
    )
