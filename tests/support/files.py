"""Brief ways to make and compare songs, for the tests of files and notation."""

import io
import zipfile

from hypothesis import strategies as st

import music
from music import QUARTER, Chord, KeySignature, Metre, Notes, Part, Song, Tempo
from music.chords import QUALITIES


def rows(notes):
    """Each note's onset and length in quarter notes, and its pitch."""
    columns = notes.onset / QUARTER, notes.duration / QUARTER, notes.pitch
    return sorted(zip(*(column.round(3).tolist() for column in columns), strict=True))


def parse(text):
    return music.read_bytes(text.encode())


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def song_of(*notes, program=73, drums=False, **details):
    """One part, from onsets and lengths in quarter notes, and pitches."""
    onset, duration, pitch = zip(*notes, strict=True)
    played = Notes(music.time.ticks(onset), music.time.ticks(duration), pitch)
    return Song((Part("Solo", played, program, drums),), **details)


@st.composite
def songs(draw, steps):
    """Small songs whose times are multiples of one of `steps`, overlaps and unisons included."""
    step = draw(st.sampled_from(steps))
    time = st.integers(0, 12 * QUARTER // step).map(lambda count: count * step)
    note = st.tuples(time, time.filter(bool), st.integers(21, 108), st.integers(1, 127))
    notes = st.lists(note, min_size=1, max_size=12).map(lambda n: Notes(*zip(*n, strict=True)))
    name = st.sampled_from(["Flûte", "Piano", "Bass & <co>", "钢琴"])
    parts = st.lists(
        st.builds(Part, name, notes, st.integers(0, 127), st.booleans()), min_size=1, max_size=3
    )
    metre = Metre(0, *draw(st.sampled_from([(4, 4), (3, 4), (6, 8), (5, 4), (7, 8), (2, 2)])))
    chord = Chord(0, QUARTER, draw(st.integers(0, 11)), draw(st.sampled_from(list(QUALITIES))))
    return Song(
        parts=tuple(draw(parts)),
        metres=(metre,),
        tempos=(Tempo(0, draw(st.integers(30, 240))),),
        keys=(KeySignature(0, draw(st.integers(-7, 7)), "minor"),),
        chords=(chord,),
        title="Étude",
    )
