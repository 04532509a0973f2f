"""Project a song onto its fragments."""

from dataclasses import replace

import numpy as np

from lattice.fragments.frame import Frame, Instrument
from lattice.fragments.kinds import (
    Bass,
    BassNotes,
    Fragments,
    Harmony,
    Ladders,
    Melody,
    MelodyNotes,
    Rhythm,
    Slots,
    Texture,
)
from lattice.fragments.ladder import bass_near, mark_bars, register_of, to_figures
from lattice.fragments.scales import SIZES
from lattice.fragments.segments import Segments, segment
from lattice.fragments.table import Bools, carry
from music import Analysis, Notes, Song, analyse
from music.analysis.lead import top_line
from music.analysis.roll import PITCHES, lowest, piano_roll
from music.song import cut_chords
from music.time import Ints, lay_bars

# A note that fills less of a segment than this, and began before it, is only dying away.
LINGERING = 0.3


def decompose(
    song: Song, analysis: Analysis | None = None, bars: tuple[int, int] | None = None
) -> Fragments:
    """Take a song apart, or just its bars from `bars[0]` to `bars[1]`.

    `analysis` is of the whole song, and is worked out where it is not given. Raises `ValueError`
    for bars that the song does not have, and for a lead that is not one of its pitched parts.
    """
    start, end = song.span(*bars) if bars else (0, song.bars[-1].end if song.bars else 0)
    analysis = analysis or analyse(song)
    pitched = [index for index, part in enumerate(song.parts) if not part.drums]
    if analysis.lead not in (None, *pitched):
        raise ValueError(f"part {analysis.lead} cannot lead: the song has no such pitched part")

    excerpt = song.excerpt(*bars) if bars else song
    frame = Frame(
        key=analysis.key,
        bars=lay_bars(excerpt.metres, end - start, first_number=0 if excerpt.pickup else 1),
        tempos=excerpt.tempos,
        pickup=excerpt.pickup,
        closes=end >= song.end,
        instruments=tuple(Instrument(part.name, part.program) for part in song.parts),
        lead=analysis.lead,
    )
    parts = {index: notes for index in pitched if len(notes := excerpt.parts[index].notes)}
    chords = cut_chords(analysis.chords, start, end)
    if not parts and not chords:
        return Fragments(frame)

    segments = segment(chords, frame)
    fragments = Fragments(frame, harmony=Harmony(frame, segments.transposed(-frame.key.tonic)))
    lead = Notes()
    if analysis.lead in parts:
        notes = parts[analysis.lead]
        line = top_line(notes, accompanies_itself=len(parts) == 1)
        lead, parts[analysis.lead] = notes[line], notes[~line]
        rhythm = Rhythm(frame, Slots(lead.onset, lead.end))
        fragments = replace(fragments, melody=_melody(lead, frame), rhythm=rhythm)
    if any(len(notes) for notes in parts.values()):
        bass, texture = _accompaniment(parts, lead, segments, frame)
        fragments = replace(fragments, bass=bass, texture=texture)
    return fragments


def _melody(lead: Notes, frame: Frame) -> Melody:
    beat = frame.beat_at(lead.onset)
    on_beat = frame.beats[beat] == lead.onset
    return Melody(frame, MelodyNotes(lead.pitch - frame.key.tonic, lead.spelling, beat, on_beat))


def _accompaniment(
    parts: dict[int, Notes], lead: Notes, segments: Segments, frame: Frame
) -> tuple[Bass | None, Texture]:
    notes = Notes.join(parts.values())
    # Sorting as `Notes` does lines the part numbers up with the joined notes.
    columns = [np.concatenate([getattr(n, name) for n in parts.values()]) for name in _ORDER]
    part = np.repeat(list(parts), [len(n) for n in parts.values()])[np.lexsort(columns)]

    bass, played = _basses(notes, segments)
    inversion = segments.member(np.arange(len(segments)), bass)
    texture = Texture(
        frame,
        to_figures(notes, part, segments, bass, frame.key),
        Ladders(segments.start, SIZES[segments.quality], inversion, register_of(bass)),
        mark_bars(frame, segments, lead),
    )
    line = BassNotes(segments.start, segments.end, bass - frame.key.tonic)[played]
    return (Bass(frame, line) if len(line) else None), texture


_ORDER = ("duration", "pitch", "onset")


def _basses(notes: Notes, segments: Segments) -> tuple[Ints, Bools]:
    """Each segment's lowest chord tone, and whether one is played. If not, the root stands in."""
    sounding = piano_roll(notes, segments.edges) >= LINGERING
    sounding[segments.at(notes.onset), notes.pitch] = True
    bass = lowest(sounding & np.tile(segments.tones(), PITCHES // 12))
    floor = lowest(sounding)[carry(sounding.any(axis=1))]
    root = bass_near(floor, segments.root, segments.quality, np.zeros_like(floor))
    return np.where(bass < PITCHES, bass, root), bass < PITCHES
