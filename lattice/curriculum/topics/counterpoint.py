"""How a line moves, and how two lines go together."""

import numpy as np

from lattice.curriculum.chance import ANY_ORDER, OUT_OF_STEP
from lattice.curriculum.score import BASS, PAIRS, PERFECT, SOPRANO, Score, leap, step
from lattice.curriculum.topic import Cases, Group
from lattice.names.intervals import CONSONANT

topic = Group("Counterpoint")
OUTER = ("SB",)


@topic(
    6,
    "Stepwise melodic motion",
    lecture=3,
    claim="Voices mostly move by step.",
    among="a voice's moves to a new pitch",
    event="the move is a semitone or a tone",
    against=ANY_ORDER,
    rule="S.steps",
    counted="a voice goes by step in {} moves",
)
def stepwise(score: Score) -> Cases:
    a, b = at = score.notes.runs(2)
    return Cases(at, among=a.pitch != b.pitch, event=step(b.pitch - a.pitch))


@topic(
    7,
    "Consonant harmonic intervals",
    lecture=3,
    claim="On the beat, the tune and the bass are consonant.",
    among="chords on a beat",
    event="soprano and bass make a second, fourth, tritone or seventh",
    against=OUT_OF_STEP,
    more=False,
    rule="SB.diff.mod12_given_beat",
    counted="soprano and bass are dissonant in {} chords on a beat",
)
def consonance(score: Score) -> Cases:
    chord = score.slices
    dissonant = ~np.isin(chord.intervals(OUTER), CONSONANT)
    return Cases([chord], voices=OUTER, among=chord.on_beat, event=dissonant)


@topic(
    8,
    "Beginning scale degree",
    lecture=3,
    claim="A tune begins on the first or fifth note of its scale.",
    among="the soprano's notes",
    given="the first of each piece",
    event="it is the tonic or the dominant",
    rule="S.mod12_given_mode",
    counted="the tune's first note is the tonic or the dominant in {} chorales",
    otherwise="of the tunes' other notes",
)
def first_degree(score: Score) -> Cases:
    note = score.notes.where(score.notes.voice == SOPRANO)
    return Cases([note], given=note.opens_piece, event=np.isin(note.degree, (0, 7)))


@topic(
    9,
    "Ending scale degree",
    lecture=3,
    claim="A tune ends on the tonic.",
    among="the soprano's notes",
    given="the last of each piece",
    event="it is the tonic",
    rule="S.mod12_given_fermata~mode",
    caveat="The tonic is taken from the last bass note, so only the soprano is tested.",
    counted="the tune's last note is the tonic in {} chorales",
    otherwise="of the tunes' other notes",
)
def last_degree(score: Score) -> Cases:
    note = score.notes.where(score.notes.voice == SOPRANO)
    last = np.diff(score.music.piece[note.rows], append=-1) != 0
    return Cases([note], given=last, event=note.degree == 0)


@topic(
    10,
    "Beginning interval class",
    lecture=3,
    claim="The outer voices begin on a perfect consonance.",
    among="chords on a beat or at the start of a piece",
    given="the first of each piece",
    event="soprano and bass make an octave or a fifth",
    rule="SB.diff.mod12",
    counted="soprano and bass make an octave or a fifth in {} opening chords",
    otherwise="of other chords on a beat",
)
def first_interval(score: Score) -> Cases:
    chord = score.slices.where(score.slices.on_beat | score.first)
    perfect = np.isin(chord.intervals(OUTER), PERFECT)
    return Cases([chord], voices=OUTER, given=chord.opens_piece, event=perfect)


@topic(
    11,
    "Ending interval class",
    lecture=3,
    claim="The outer voices end a phrase on an octave.",
    among="the chords of all beats but a piece's last",
    given="those that end a phrase",
    event="soprano and bass make an octave or a unison",
    rule="SB.diff.mod12_given_fermata",
    counted="soprano and bass make an octave or a unison at {} phrase ends within a piece",
    otherwise="of other beats",
)
def last_interval(score: Score) -> Cases:
    chord = score.beats.where(~score.beats.ends_piece)
    return Cases([chord], voices=OUTER, given=chord.ends, event=chord.intervals(OUTER) == 0)


@topic(
    12,
    "Parallel perfect intervals",
    lecture=3,
    claim="Two voices may move in parallel thirds or sixths, but not in fifths or octaves.",
    among="consonant pairs of voices that both move",
    given="those a fifth or an octave apart",
    event="they move by the same amount in the same direction",
    more=False,
    rule="SB.relative_given_SB.diff.mod12.back1",
    counted="two voices that both leave a fifth or an octave go in parallel in {} cases",
    otherwise="from a third or a sixth",
)
def parallels(score: Score) -> Cases:
    a, b = at = score.slices.runs(2)
    upper, lower = np.subtract(b.pairs(PAIRS), a.pairs(PAIRS))
    interval = a.intervals(PAIRS)
    among = (upper * lower != 0) & np.isin(interval, CONSONANT)
    return Cases(
        at, voices=PAIRS, among=among, given=np.isin(interval, PERFECT), event=upper == lower
    )


@topic(
    13,
    "Directed perfect intervals",
    lecture=3,
    in_paper=False,
    claim="When the tune leaps to a fifth or an octave over the bass, the bass comes the "
    "other way.",
    among="soprano leaps while the bass moves too",
    given="those that land on a fifth or an octave over the bass",
    event="both voices go the same way",
    more=False,
    rule="SB.relative_given_SB.diff.mod12~S.steps",
    counted="when the soprano leaps to a fifth or an octave, the bass goes the same way in {} "
    "cases",
    otherwise="for its other leaps over a moving bass",
)
def directed(score: Score) -> Cases:
    a, b = at = score.slices.runs(2)
    soprano, *_, bass = b.pitch - a.pitch
    among, perfect = leap(soprano) & (bass != 0), np.isin(b.intervals(OUTER), PERFECT)
    return Cases(at, voices=OUTER, among=among, given=perfect, event=soprano * bass > 0)


@topic(
    14,
    "Law of recovery",
    lecture=3,
    claim="After a big leap, a melody steps back the other way.",
    among="two moves in a row in an upper voice",
    given="those that begin with a leap of a fourth or more",
    event="the second move is a step in the opposite direction",
    rule="S.steps_given_S.semitones.back1",
    counted="an upper voice steps back after {} leaps of a fourth or more",
    otherwise="after smaller moves",
)
def recovery(score: Score) -> Cases:
    a, b, c = at = score.notes.runs(3)
    into, out = b.pitch - a.pitch, c.pitch - b.pitch
    among = (b.voice != BASS) & (into * out != 0)
    return Cases(at, among=among, given=np.abs(into) >= 5, event=step(out) & (into * out < 0))


@topic(
    15,
    "Contrapuntal cadence",
    lecture=3,
    claim="To close a phrase, two voices step in opposite directions onto the same note name.",
    among="pairs of voices a major sixth or a minor third apart",
    given="those on the beat before a phrase's last chord",
    event="they step in contrary motion to an octave or a unison",
    rule="SA.steps_given_SA.diff.mod12.back1~fermata",
    counted="a major sixth or minor third steps to an octave or unison in {} cases just before a "
    "phrase's last chord",
    otherwise="elsewhere",
)
def contrapuntal_cadence(score: Score) -> Cases:
    a, b = at = score.beats.runs(2)
    upper, lower = np.subtract(b.pairs(PAIRS), a.pairs(PAIRS))
    closes = step(upper) & step(lower) & (upper * lower < 0) & (b.intervals(PAIRS) == 0)
    among = np.isin(a.intervals(PAIRS), (3, 9))
    return Cases(at, voices=PAIRS, among=among, given=b.ends, event=closes)


@topic(
    16,
    "Melodic minor ascending line",
    lecture=3,
    in_paper=False,
    claim="In minor, a line raises the sixth and seventh notes on its way up, but not on "
    "its way down.",
    among="four-note scales between the dominant and the tonic above, in minor keys",
    given="those that rise",
    event="the sixth and the seventh are both raised",
    against="those that fall",
    rule="B.mod12_given_B.mod12.back1~B.mod12.back2~mode",
    counted="the sixth and seventh are both raised in {} scales that rise from dominant to tonic "
    "in minor",
    otherwise="of those that fall",
)
def melodic_minor(score: Score) -> Cases:
    at = score.notes.runs(4)
    line = np.stack([note.pitch for note in at])
    moves = np.diff(line, axis=0)
    rises, falls = (moves > 0).all(axis=0), (moves < 0).all(axis=0)
    degrees = np.stack([note.degree for note in at])
    fifth, sixth, seventh, tonic = np.where(rises, degrees, degrees[::-1])
    scale = (fifth == 7) & np.isin(sixth, (8, 9)) & np.isin(seventh, (10, 11)) & (tonic == 0)
    among = at[0].minor & scale & (rises | falls) & (np.ptp(line, axis=0) == 5)
    return Cases(at, among=among, given=rises, event=(sixth == 9) & (seventh == 11))
