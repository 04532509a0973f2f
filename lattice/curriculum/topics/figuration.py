"""Notes that decorate a line.

Whether a note is foreign to its chord is decided from the harmony alone. Most of these tests then
ask whether a melodic shape licenses such a note more than its nearest neighbours among shapes do.
"""

from itertools import pairwise

import numpy as np

from lattice.curriculum.chance import PARTLY_CHANCE
from lattice.curriculum.score import (
    BASS,
    OVER_BASS,
    SATB,
    SOPRANO,
    Score,
    Tones,
    leap,
    step,
)
from lattice.curriculum.topic import Cases, Group
from lattice.names.intervals import CONSONANT
from music.time import Ints

topic = Group("Figuration")
FOREIGN = "the middle note is outside the chord"


def _moves(notes: list[Tones]) -> Ints:
    return np.stack([b.pitch - a.pitch for a, b in pairwise(notes)])


@topic(
    22,
    "Melodic reduction",
    lecture=6,
    in_paper=False,
    claim="Strip a busy tune down to the notes on its beats, and a line of steps appears.",
    among="lines made of one note from each of three beats in a row, all with several notes",
    given="those made of each beat's first note",
    event="the line rises or falls by two steps",
    against="those made of each beat's last note",
    source="fiddle tunes",
    caveat="This reduces by metre alone. A Schenkerian reduction needs an analyst's judgement.",
    counted="the first notes of three busy beats in a row make a line of steps in {} cases",
    otherwise="for the last notes of those beats",
)
def melodic_reduction(score: Score) -> Cases:
    note = score.notes
    beats = note.where(note.on_beat).runs(4)
    busy = (np.diff([beat.rows for beat in beats], axis=0) > 1).all(axis=0)
    rows = np.array([beat.rows[busy] for beat in beats])
    at = [note.where(place) for place in np.hstack([rows[:-1], rows[1:] - 1])]
    into, out = _moves(at)
    return Cases(at, given=at[0].on_beat, event=step(into) & step(out) & (into * out > 0))


@topic(
    23,
    "Passing tone",
    lecture=7,
    claim="A note outside the chord may pass by step between two others.",
    among="three notes that keep going one way",
    given="those that move by step both times",
    event=FOREIGN,
    against="those with a leap",
    rule="B.steps_given_B.steps.back1~SATB.quality.back1",
    counted="a note passed through by step is outside the chord in {} cases",
    otherwise="where the line leaps to it or from it",
)
def passing(score: Score) -> Cases:
    into, out = _moves(at := score.notes.runs(3))
    return Cases(at, among=into * out > 0, given=step(into) & step(out), event=at[1].foreign)


@topic(
    24,
    "Neighbor tone",
    lecture=7,
    claim="A voice may step to a note outside the chord and straight back.",
    among="figures that leave a note and return to it",
    given="those that go a step away",
    event=FOREIGN,
    against="those that leap away",
    rule="A.steps_given_A.steps.back1~SATB.quality.back1",
    caveat=PARTLY_CHANCE,
    counted="a note that a voice steps to and straight back from is outside the chord in {} cases",
    otherwise="where it leaps there and back",
)
def neighbour(score: Score) -> Cases:
    into, out = _moves(at := score.notes.runs(3))
    return Cases(at, among=(into == -out) & (into != 0), given=step(into), event=at[1].foreign)


@topic(
    25,
    "Changing tone",
    lecture=7,
    claim="A note outside the chord may skip a third, if the line then steps into the gap.",
    among="four notes that step, leap and move again",
    given="those that leap a third and then step back into it",
    event="one of the two middle notes is outside the chord",
    rule="T.steps_given_T.semitones.back1~T.steps.back2",
    counted="one of the two middle notes is outside the chord in {} figures that step, skip a "
    "third and step back",
    otherwise="of other figures with a step and then a leap",
)
def changing(score: Score) -> Cases:
    into, across, out = _moves(at := score.notes.runs(4))
    fills = (np.abs(across) <= 4) & step(out) & (across * out < 0)
    among = step(into) & leap(across) & (out != 0)
    return Cases(at, among=among, given=fills, event=at[1].foreign | at[2].foreign)


@topic(
    26,
    "Appoggiatura",
    lecture=7,
    claim="A voice may leap to a note outside the chord on the beat, if it then steps back.",
    among="notes on a beat that are reached by leap",
    given="those left by a step the other way",
    event="the note is outside the chord",
    rule="T.steps_given_T.steps.back1~SATB.quality.back1",
    caveat=PARTLY_CHANCE,
    counted="{} notes on a beat that are reached by leap and left by a step back are outside the "
    "chord",
    otherwise="of other notes leapt to on a beat",
)
def appoggiatura(score: Score) -> Cases:
    into, out = _moves(at := score.notes.runs(3))
    among, back = at[1].on_beat & leap(into), step(out) & (into * out < 0)
    return Cases(at, among=among, given=back, event=at[1].foreign)


@topic(
    27,
    "Escape tone",
    lecture=7,
    claim="Between beats, a voice may step to a note outside the chord and leap back the "
    "other way.",
    among="notes between beats that are left by leap",
    given="those reached by a step in the opposite direction",
    event="the note is outside the chord",
    rule="A.steps_given_A.steps.back1~beat",
    caveat=PARTLY_CHANCE,
    counted="{} notes between beats that are reached by step and left by a leap back are outside "
    "the chord",
    otherwise="of other notes leapt from between beats",
)
def escape(score: Score) -> Cases:
    into, out = _moves(at := score.notes.runs(3))
    among, away = ~at[1].on_beat & leap(out), step(into) & (into * out < 0)
    return Cases(at, among=among, given=away, event=at[1].foreign)


@topic(
    28,
    "Suspension",
    lecture=7,
    claim="A note held over until it clashes with a new bass then falls by step.",
    among="upper notes held across a beat on which the bass moves",
    given="those that become a second, fourth or seventh over the bass",
    event="the voice's next note is a step lower",
    against="those that stay consonant",
    rule="A.steps_given_AB.diff.mod12.back1~A.steps.back1",
    counted="{} held notes that come to clash with the bass then fall by step",
    otherwise="of those that stay consonant",
)
def suspension(score: Score) -> Cases:
    before, now = score.slices.runs(2)
    moved = now.on_beat & (now.pitch[BASS] != before.pitch[BASS])
    voice, place = np.nonzero(moved & ~now.struck[:BASS])
    held = Tones(score, now.rows[place], voice)
    notes, size = score.notes, len(score.rows)
    # The bass comes last among the notes, so an upper note always has one after it.
    after = notes.where(np.searchsorted(notes.voice * size + notes.rows, voice * size + held.rows))
    over = now.intervals(OVER_BASS)[voice, place]
    among = (after.voice == voice) & (score.stretch[after.rows] == score.stretch[held.rows])
    falls = np.isin(held.pitch - after.pitch, (1, 2))
    at = [Tones(score, held.rows - 1, voice), held, after]
    return Cases(at, among=among & (over != 6), given=~np.isin(over, CONSONANT), event=falls)


@topic(
    29,
    "Anticipation",
    lecture=7,
    claim="At a cadence, the tune may arrive on its last note early, before the chord does.",
    among="soprano notes between beats that are outside the chord",
    given="those just before the phrase's last note",
    event="the next note has the same pitch",
    rule="S.steps_given_S.steps.back1~fermata",
    counted="a soprano note outside the chord and off the beat is repeated in {} cases just "
    "before a phrase's last note",
    otherwise="elsewhere",
)
def anticipation(score: Score) -> Cases:
    notes = score.notes.where(score.notes.voice == SOPRANO)
    early, then = at = notes.runs(2)
    last = notes.rows[np.diff(score.phrase[notes.rows], append=-1) != 0]
    among = early.foreign & ~early.on_beat
    return Cases(at, among=among, given=np.isin(then.rows, last), event=early.pitch == then.pitch)


@topic(
    30,
    "Pedal point",
    lecture=7,
    claim="A bass note that stays while the harmony moves over it is the tonic or the dominant.",
    among="three beats in a row",
    given="those over one bass note, with a change of chord and a clash with the bass above it",
    event="the first bass note is the tonic or the dominant",
    rule="B.mod12_given_B.mod12.back1~B.mod12.back2",
    counted="the bass is the tonic or the dominant in {} cases where it stays under a changing, "
    "clashing harmony",
    otherwise="on other beats",
)
def pedal(score: Score) -> Cases:
    a, b, c = at = score.slices.where(score.slices.on_beat).runs(3)
    bass = a.degree[BASS]
    stays = (b.degree[BASS] == bass) & (c.degree[BASS] == bass)
    clashes = ~np.isin(b.intervals(OVER_BASS), CONSONANT).all(axis=0)
    moves = (a.note_set != b.note_set) & (b.note_set != c.note_set)
    return Cases(at, voices=("B",), given=stays & clashes & moves, event=np.isin(bass, (0, 7)))


@topic(
    31,
    "Accented and unaccented figuration",
    lecture=7,
    in_paper=False,
    claim="A voice that moves into a clash usually does so between beats, where it is least heard.",
    among="all notes as they start",
    given="those between beats",
    event="the note makes a second or a seventh with another voice",
    against="those on a beat",
    rule="SATB.set-class_given_beat",
    counted="{} notes that start between beats make a second or a seventh with another voice",
    otherwise="of those that start on a beat",
)
def unaccented(score: Score) -> Cases:
    chord = score.slices
    clash = np.isin((chord.pitch[:, None] - chord.pitch) % 12, (1, 2, 10, 11)).any(axis=1)
    return Cases([chord], voices=SATB, among=chord.struck, given=~chord.on_beat, event=clash)


@topic(
    32,
    "Chromaticism",
    lecture=7,
    in_paper=False,
    claim="A note sharpened from outside the key leads up a semitone.",
    among="notes after which the voice moves",
    given="those outside the scale and spelled as raised",
    event="the voice rises a semitone",
    rule="A.semitones_given_A.mod12.back1~mode",
    caveat=PARTLY_CHANCE,
    counted="{} raised notes from outside the scale then rise a semitone",
    otherwise="of other notes",
)
def chromaticism(score: Score) -> Cases:
    a, b = at = score.notes.runs(2)
    raised = ~a.in_scale(a.degree) & (a.spelling > 5)  # past B on the line of fifths
    return Cases(at, among=a.pitch != b.pitch, given=raised, event=b.pitch - a.pitch == 1)
