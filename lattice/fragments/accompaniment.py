"""Play a texture over a recomposition's chords."""

from dataclasses import dataclass

import numpy as np

from lattice.fragments.concessions import Concession, concede
from lattice.fragments.frame import Frame
from lattice.fragments.kinds import Figures, Texture
from lattice.fragments.ladder import to_pitches
from lattice.fragments.modes import key_shift
from lattice.fragments.outline import Outline
from lattice.fragments.realise import ornament, voice
from lattice.fragments.room import make_room
from lattice.fragments.scales import SIZES
from lattice.fragments.segments import NO_BASS, Segments
from lattice.fragments.strokes import ADDED, Strokes, complete, ground, held_chords, to_strokes
from lattice.fragments.table import Bools, Table, locate, run_starts
from lattice.fragments.timing import NO_BAR, Warp
from lattice.fragments.voicing import FREE
from music import Notes
from music.ranges import fold_into_midi
from music.time import Ints

ROOT = 0  # as an inversion


@dataclass(frozen=True, eq=False)
class Played(Table):
    part: Ints  # an index into the texture's instruments
    onset: Ints
    end: Ints
    pitch: Ints


def accompany(
    texture: Texture, outline: Outline, lead: Notes, stop: int | None
) -> tuple[Played, list[Concession]]:
    """The texture's notes over an outline's chords, standing on its bass wherever it has one.

    A bar that has the texture's own chords and its own lead needs no correction, so it keeps its
    chromatic notes and its place around the lead. Every other bar is voiced afresh. From `stop`, if
    given, one chord is held to the end.
    """
    brief, chords, ladders = outline.brief, outline.chords, texture.ladders
    warp, frame = brief.warps["texture"], brief.frame
    row, onset, end = warp.place(texture.figures.onset, texture.figures.end)
    figures = texture.figures[row].replace(onset=onset, end=end)
    ladder = locate(ladders.start, texture.figures.onset[row])
    own_row, own_start, _ = warp.place(ladders.start, ladders.start + 1)
    under = np.append(own_row, 0)[locate(own_start, chords.start)]

    bar = frame.bar_at(chords.start)
    own_chords, settled = _at_home(outline, len(lead) > 0)
    given = _given_basses(outline, own_chords, stop)
    settled[bar[given != FREE]] = False
    keeps_inversion = own_chords[bar] & (given == FREE)
    fixed = np.where(keeps_inversion, ladders.inversion[under] % SIZES[chords.quality], FREE)

    shift = key_shift(texture.frame.key, frame.key)
    written = settled[frame.bar_at(figures.onset)]
    played = _as_written(figures[written], ladder[written], texture, shift, chords, settled, frame)
    concessions = _cut_short(texture, warp, figures)
    if settled.all():
        return played, concessions

    strokes = to_strokes(figures[~written], ladder[~written], chords)
    strokes = strokes[~settled[bar[strokes.segment]]]
    if not own_chords.all():
        strokes = ground(strokes, texture, chords, frame)
        wanted = chords.stated & ~own_chords[bar] & (warp.matched[bar] != NO_BAR)
        wanted &= chords.start < (frame.end if stop is None else stop)
        strokes, added = complete(strokes, texture, chords, under, wanted, frame)
        concessions += concede(
            frame, added, "texture", "chord", "added where the accompaniment rests"
        )
    if stop is not None:
        strokes = _close(strokes, texture, chords, under, stop)
        text = "The accompaniment ends on a long chord"
        concessions.append(Concession(frame.bars[-1].number, text, "texture"))
    if not len(strokes):
        return played, concessions

    tone, basses = voice(
        strokes, texture, chords, fixed, given, shift * own_chords[bar], lead, brief.style, frame
    )
    pitch = ornament(strokes, tone, chords, frame)
    strokes, pitch, lost = make_room(strokes, pitch, basses, texture, chords, lead, frame)
    concessions += concede(
        frame, lost, "texture", "accompaniment note", "left out to make room for the tune"
    )
    return played + _join(strokes, pitch), concessions


def _at_home(outline: Outline, has_lead: bool) -> tuple[Bools, Bools]:
    """The bars with the texture's own chords, and those that also have its own lead or none."""
    brief = outline.brief
    own_chords = brief.together("texture", "harmony") & outline.untouched("harmony")
    own_lead = brief.together("texture", "melody") & outline.untouched("melody")
    if brief.chosen.rhythm:
        own_lead &= brief.together("texture", "rhythm")
    return own_chords, own_chords & (own_lead | (not has_lead))


def _given_basses(outline: Outline, own_chords: Bools, stop: int | None) -> Ints:
    """For each segment, the chord tone that another song's bass or the cadence asks for."""
    chords, bar = outline.chords, outline.brief.frame.bar_at(outline.chords.start)
    rooted = (outline.ending.covers(chords) if outline.ending else False) & ~own_chords[bar]
    if stop is not None:
        rooted |= chords.end > stop
    own_bass = own_chords & outline.brief.together("texture", "bass")
    member = chords.member(np.arange(len(chords)), outline.bass)
    return np.where((outline.bass == NO_BASS) | own_bass[bar], np.where(rooted, ROOT, FREE), member)


def _as_written(
    figures: Figures,
    ladder: Ints,
    texture: Texture,
    shift: int,
    chords: Segments,
    settled: Bools,
    frame: Frame,
) -> Played:
    stood = texture.ladders[ladder]
    pitch = to_pitches(figures, stood.inversion, stood.register + shift, chords, frame.key)
    limits = np.append(frame.edges[:-1][~settled], frame.end)
    end = np.minimum(figures.end, limits[np.searchsorted(limits, figures.onset)])
    return Played(figures.part, figures.onset, end, fold_into_midi(pitch))


def _cut_short(texture: Texture, warp: Warp, placed: Figures) -> list[Concession]:
    frame = warp.target
    had = np.diff(np.searchsorted(texture.figures.onset, warp.donor.edges))[warp.matched]
    has = np.bincount(frame.bar_at(placed.onset), minlength=len(frame.bars))
    lost = np.repeat(frame.edges[:-1], (had - has) * (warp.matched != NO_BAR))
    return concede(
        frame, lost, "texture", "accompaniment note", "left out because the bar is short"
    )


def _close(strokes: Strokes, texture: Texture, chords: Segments, under: Ints, stop: int) -> Strokes:
    before = strokes[strokes.onset < stop]
    last = np.array([len(chords) - 1])
    chord = held_chords(texture, chords, last, np.array([stop]), under[last])
    return before.replace(end=np.minimum(before.end, stop)) + chord


def _join(strokes: Strokes, pitch: Ints) -> Played:
    """Tie a held note's strokes where they share a pitch, and let no key be down twice at once."""
    order = np.lexsort((strokes.onset, strokes.note))
    strokes, pitch = strokes[order], pitch[order]
    struck = run_starts(strokes.note, strokes.part, pitch) | (strokes.note == ADDED)
    struck[1:] |= strokes.onset[1:] != strokes.end[:-1]
    first = np.flatnonzero(struck)
    end = np.maximum.reduceat(strokes.end, first)
    notes = Played(strokes.part[first], strokes.onset[first], end, pitch[first])

    notes = notes[np.lexsort((-notes.end, notes.onset, notes.pitch, notes.part))]
    notes = notes[run_starts(notes.part, notes.pitch, notes.onset)]
    again = ~np.roll(run_starts(notes.part, notes.pitch), -1)
    return notes.replace(
        end=np.where(again, np.minimum(notes.end, np.roll(notes.onset, -1)), notes.end)
    )
