"""Beats, pitches and intervals."""

import numpy as np

from lattice.curriculum.chance import ANY_ORDER, ANY_PITCH, OUT_OF_STEP
from lattice.curriculum.score import PAIRS, Score, leap
from lattice.curriculum.topic import Cases, Group

topic = Group("Rudiments")


@topic(
    1,
    "Music accents",
    lecture=1,
    in_paper=False,
    claim="Beats are marked by the voices moving together; between beats, only one or two move.",
    among="the moments when any voice starts a note",
    given="those on a beat",
    event="three or four voices move to a new pitch",
    against="those between beats",
    rule="SATB.direction_given_beat",
    counted="three or four voices move to a new pitch in {} chords on a beat",
    otherwise="of those between beats",
)
def accents(score: Score) -> Cases:
    before, now = at = score.slices.runs(2)
    return Cases(at, given=now.on_beat, event=(now.pitch != before.pitch).sum(axis=0) >= 3)


@topic(
    2,
    "Pitch",
    lecture=2,
    claim="A voice spends its time in the middle of its compass, and only visits the top "
    "and bottom.",
    among="all notes",
    event="the note is in the top or bottom sixth of its voice's compass in that piece",
    against=ANY_PITCH,
    more=False,
    rule="S",
    counted="{} notes lie in the top or bottom sixth of their voice's compass",
)
def pitch(score: Score) -> Cases:
    note, starts = score.notes, np.flatnonzero(score.first)
    place = note.voice, score.music.piece[note.rows]
    low, high = (end.reduceat(score.pitch, starts, 1)[place] for end in (np.minimum, np.maximum))
    return Cases([note], event=6 * np.minimum(note.pitch - low, high - note.pitch) < high - low)


@topic(
    3,
    "Pitch class",
    lecture=2,
    claim="In whatever octave, the notes of the key's scale are used, and the others seldom.",
    among="all notes",
    event="the note is outside the scale (minor has both forms of its sixth and seventh)",
    against=ANY_PITCH,
    more=False,
    rule="S.mod12_given_mode",
    counted="{} notes lie outside the scale",
)
def pitch_class(score: Score) -> Cases:
    note = score.notes
    return Cases([note], event=~note.in_scale(note.degree))


@topic(
    4,
    "Interval",
    lecture=2,
    claim="An interval's exact size matters: voices leap fifths and octaves, but not the "
    "tritones and sevenths just beside them.",
    among="melodic leaps of a fourth or more",
    event="the leap is a tritone, a seventh or wider than an octave",
    against=ANY_ORDER,
    more=False,
    rule="B.semitones",
    counted="{} leaps of a fourth or more are tritones, sevenths or wider than an octave",
)
def interval(score: Score) -> Cases:
    a, b = at = score.notes.runs(2)
    size = np.abs(b.pitch - a.pitch)
    return Cases(at, among=size >= 5, event=np.isin(size, (6, 10, 11)) | (size > 12))


@topic(
    5,
    "Interval class",
    lecture=2,
    claim="An interval keeps its character when turned over or widened by an octave: major "
    "sevenths and minor ninths clash as the semitone does.",
    among="pairs of voices more than a tone apart",
    event="they are a semitone apart but for octaves and inversion",
    against=OUT_OF_STEP,
    more=False,
    rule="SB.diff.mod12",
    counted="two voices more than a tone apart clash as a major seventh, minor ninth or the like "
    "in {} cases",
)
def interval_class(score: Score) -> Cases:
    chord = score.slices
    clash = np.isin(chord.intervals(PAIRS), (1, 11))
    return Cases([chord], voices=PAIRS, among=leap(chord.gaps(PAIRS)), event=clash)
