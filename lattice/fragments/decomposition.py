"""Project a song onto its fragments."""

import zlib
from dataclasses import replace

import numpy as np

from lattice.fragments.drums import find_fills
from lattice.fragments.dynamics import find_dynamics
from lattice.fragments.frame import Frame, Instrument
from lattice.fragments.kinds import (
    LEAD,
    Bass,
    BassNotes,
    Contour,
    Drums,
    Form,
    Fragments,
    Harmony,
    Hits,
    Ladders,
    Melody,
    MelodyNotes,
    Moves,
    Rhythm,
    Slots,
    Texture,
)
from lattice.fragments.ladder import bass_near, register_of, to_figures
from lattice.fragments.scales import SIZES
from lattice.fragments.segments import Segments, segment
from lattice.fragments.table import Bools, carry, run_starts
from lattice.fragments.voicing import DEEP
from music import Analysis, Notes, Song, analyse
from music.analysis.form import find_form
from music.analysis.lead import pitched_parts
from music.analysis.pedal import ringing
from music.analysis.roll import PITCHES, lowest, piano_roll
from music.analysis.turns import Turn, tune_rows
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
    chords = cut_chords(analysis.chords, start, end)
    lead, parts = _tune_and_rest(excerpt, analysis, start)
    hits = _hits(excerpt)

    own = lay_bars(excerpt.metres, end - start, first_number=0 if excerpt.pickup else 1)
    sections, upbeats = find_form(lead, chords, Notes(hits.onset, 1, hits.key), own, excerpt.texts)
    origin = _checksum(song, analysis) + sum(bar.start < start for bar in song.bars)
    frame = Frame(
        key=analysis.key,
        bars=own,
        tempos=excerpt.tempos,
        pickup=excerpt.pickup,
        closes=end >= song.end and bool(chords) and chords[-1].root == analysis.key.tonic,
        instruments=tuple(Instrument(part.name, part.program, part.drums) for part in song.parts),
        lead=analysis.lead,
        sections=sections,
        upbeats=upbeats,
        origins=tuple(range(origin, origin + len(own))),
    )
    fragments = Fragments(frame)
    if parts or chords or len(hits):
        fragments = replace(fragments, form=Form(frame))
    if len(hits):
        fragments = replace(fragments, drums=Drums(frame, hits, find_fills(hits, frame)))
    if len(lead):
        fragments = _with_lead(fragments, lead)
    if parts:
        fragments = replace(fragments, dynamics=find_dynamics(parts | {LEAD: lead}, frame))
    if parts or chords:
        fragments = _with_backing(fragments, segment(chords, frame), *_join(parts))
    return fragments


def _tune_and_rest(excerpt: Song, analysis: Analysis, start: int) -> tuple[Notes, dict[int, Notes]]:
    """The tune from whichever part has it, and what else each pitched part plays.

    Fragments have no pedal, so notes are as long as it made them ring.
    """
    parts = {index: excerpt.parts[index] for index in pitched_parts(excerpt)}
    rest = {i: ringing(part, excerpt.bars, leads=i == analysis.lead) for i, part in parts.items()}
    if analysis.lead is None:
        return Notes(), rest
    turns = [Turn(turn.start - start, turn.end - start, turn.part) for turn in analysis.turns]
    rows = tune_rows({index: part.notes for index, part in parts.items()}, analysis.lead, turns)
    tune = Notes.join(rest[index][line] for index, line in rows.items())
    return tune, rest | {index: rest[index][~line] for index, line in rows.items()}


def _checksum(song: Song, analysis: Analysis) -> int:
    """A number for a song as it was analysed, with room after it to count bars."""
    chords = [(chord.start, chord.root, chord.quality) for chord in analysis.chords]
    total = zlib.crc32(
        repr((analysis.lead, analysis.key, chords, song.metres, *analysis.turns)).encode()
    )
    for part in song.parts:
        columns = np.hstack([part.notes.onset, part.notes.end, part.notes.pitch])
        total = zlib.crc32(columns.tobytes(), total)
    return (total + 1) << 24


def _with_lead(fragments: Fragments, lead: Notes) -> Fragments:
    frame = fragments.frame
    beat = frame.beat_at(lead.onset)
    on_beat = frame.beats[beat] == lead.onset
    direction = np.sign(np.diff(lead.pitch, prepend=lead.pitch[0]))
    return replace(
        fragments,
        melody=Melody(
            frame, MelodyNotes(lead.pitch - frame.key.tonic, lead.spelling, beat, on_beat)
        ),
        contour=Contour(frame, Moves(direction, beat, on_beat)),
        rhythm=Rhythm(frame, Slots(lead.onset, lead.end)),
    )


def _with_backing(fragments: Fragments, segments: Segments, notes: Notes, part: Ints) -> Fragments:
    frame = fragments.frame
    fragments = replace(fragments, harmony=Harmony(frame, segments.transposed(-frame.key.tonic)))
    if not len(notes):
        return fragments
    bass, played = _basses(notes, segments)
    inversion = segments.member(np.arange(len(segments)), bass)
    texture = Texture(
        frame,
        to_figures(notes, part, segments, bass, frame.key),
        Ladders(segments.start, SIZES[segments.quality], inversion, register_of(bass)),
    )
    low = BassNotes(
        segments.start, segments.end, _footing(notes, segments, bass) - frame.key.tonic
    )[played]
    return replace(fragments, bass=Bass(frame, low) if len(low) else None, texture=texture)


def _hits(song: Song) -> Hits:
    notes, part = _join({index: kit.notes for index, kit in enumerate(song.parts) if kit.drums})
    return Hits(part, notes.onset, notes.end, notes.pitch, notes.velocity)


def _join(parts: dict[int, Notes]) -> tuple[Notes, Ints]:
    """The notes of several parts together, and the part that each came from."""
    groups = [Notes(), *parts.values()]
    # Sorting as `Notes` does lines the part numbers up with the joined notes.
    order = np.lexsort(np.hstack([(notes.duration, notes.pitch, notes.onset) for notes in groups]))
    return Notes.join(groups), np.repeat([0, *parts], [len(notes) for notes in groups])[order]


def _basses(notes: Notes, segments: Segments) -> tuple[Ints, Bools]:
    """Each segment's lowest chord tone, and whether one is played. If not, the root stands in."""
    sounding = piano_roll(notes, segments.edges) >= LINGERING
    sounding[segments.at(notes.onset), notes.pitch] = True
    bass = lowest(sounding & np.tile(segments.tones(), PITCHES // 12))
    floor = lowest(sounding)
    floor = floor[carry(floor < PITCHES)]
    root = bass_near(floor, segments.root, segments.quality, np.zeros_like(floor))
    return np.where(bass < PITCHES, bass, root), bass < PITCHES


def _footing(notes: Notes, segments: Segments, lowest: Ints) -> Ints:
    """The bass as it is heard. A bass line stands on its first note, though it then dips lower."""
    at = segments.at(notes.onset)
    first = run_starts(at) & (notes.onset == segments.start[at])
    first &= (notes.pitch < np.minimum(DEEP, lowest[at] + 12)) & (
        segments.member(at, notes.pitch) >= 0
    )
    bass = lowest.copy()
    bass[at[first]] = notes.pitch[first]
    return bass
