"""Chords from outside the key, and changes of key."""

from functools import partial

import numpy as np

from lattice.curriculum.score import BASS, SATB, Bools, Chords, Score
from lattice.curriculum.topic import Cases, Group
from lattice.curriculum.topics.function import NEXT_CHORD

topic = Group("Chromatic harmony")

APPROACH = 4  # the beats before a cadence in which its key is heard


@topic(
    61,
    "Applied chords (I): dominants",
    lecture=23,
    claim="A chord altered to sound like a dominant behaves like one: its root falls a fifth.",
    among="changes of harmony from any chord but V and vii°",
    given="those from a major triad with a raised third, or from a dominant seventh, "
    "outside the scale",
    event="the root falls a fifth",
    rule=NEXT_CHORD,
    counted="the root falls a fifth after {} chords altered to sound like dominants",
    otherwise="after other chords, leaving aside V and vii°",
)
def applied_dominant(score: Score) -> Cases:
    a, b = at = score.changes.runs(2)
    seventh = a.is_a("dominant") & ~a.in_scale(a.degree).all(axis=0)
    applied = seventh | (a.is_a("major") & ~a.in_scale(a.third))
    return Cases(at, among=~a.dominant, given=applied, event=a.rise_to(b) == 5)


@topic(
    62,
    "Applied chords (II): leading-tone chords",
    lecture=24,
    claim="A diminished chord on a raised note leads to the chord just above it.",
    among="changes of harmony from any chord but V and vii°",
    given="those from a diminished chord whose root is outside the scale",
    event="the root rises by step",
    rule=NEXT_CHORD,
    counted="the root rises by step after {} diminished chords on a note outside the scale",
    otherwise="after other chords, leaving aside V and vii°",
)
def applied_leading_tone(score: Score) -> Cases:
    a, b = at = score.changes.runs(2)
    applied = a.diminished & ~a.in_scale(a.root)
    return Cases(at, among=~a.dominant, given=applied, event=np.isin(a.rise_to(b), (1, 2)))


@topic(
    63,
    "Applied chords (III): voice leading",
    lecture=25,
    claim="An applied chord's raised note goes to the voice that just had it unraised, "
    "which avoids a cross relation.",
    among="the voices, when an applied chord raises a note of the chord before",
    given="those that had the unraised note",
    event="the voice takes the raised note",
    rule="B.mod12_given_B.mod12.back1~mode",
    counted="the voice that had the unraised note takes the raised one in {} cases",
    otherwise="for the other voices",
)
def applied_voice_leading(score: Score) -> Cases:
    a, b = at = score.beats.runs(2)
    leading = np.where(b.diminished, b.root, b.third)
    had = a.degree == (leading - 1) % 12
    among = (b.dominant_shaped | b.diminished) & ~b.in_scale(leading) & had.any(axis=0)
    return Cases(at, voices=SATB, among=among, given=had, event=b.degree == leading)


def _exchanged(score: Score, new: int, old: int) -> tuple[list[Chords], Bools]:
    """Each phrase's last beats, and whether one degree replaces another before its last chord."""
    runs = score.beats.runs(APPROACH + 1)
    at = [chords.where(runs[-1].ends) for chords in runs]

    def heard(degree: int) -> Bools:
        count = np.append(0, np.cumsum(score.slices.has(degree)))
        return np.asarray(count[at[-1].rows] > count[at[0].rows])

    return at, heard(new) & ~heard(old)


@topic(
    64,
    "Modulation (I): to the dominant",
    lecture=26,
    in_paper=False,
    claim="To move from a major key to its dominant, music swaps the fourth note for its sharp.",
    among="the phrases of pieces in major keys",
    given="those that end on V",
    event="the four beats before have the raised fourth and not the plain one",
    rule="SATB.pitch-class-set_given_SATB.pitch-class-set.back1~fermata~mode",
    counted="in major, {} phrases that end on V get there with the raised fourth and not the "
    "plain one",
    otherwise="of other phrases",
)
def to_dominant(score: Score) -> Cases:
    at, swapped = _exchanged(score, new=6, old=5)
    return Cases(at, among=~at[-1].minor, given=at[-1].five, event=swapped)


@topic(
    65,
    "Modulation (II): to the relative major",
    lecture=27,
    in_paper=False,
    claim="To move from a minor key to its relative major, music gives up its leading tone.",
    among="the phrases of pieces in minor keys",
    given="those that end on III",
    event="the four beats before have the plain seventh and not the leading tone",
    rule="SATB.pitch-class-set_given_SATB.pitch-class-set.back1~fermata~mode",
    counted="in minor, {} phrases that end on III get there with the plain seventh and not the "
    "leading tone",
    otherwise="of other phrases",
)
def to_relative(score: Score) -> Cases:
    at, swapped = _exchanged(score, new=10, old=11)
    end = at[-1]
    return Cases(at, among=end.minor, given=end.is_a("major") & (end.root == 3), event=swapped)


@topic(
    68,
    "Modal mixture",
    lecture=30,
    in_paper=False,
    claim="A piece in minor may borrow from major, most of all for its last chord.",
    among="the tonic chords of pieces in minor keys",
    given="the last chord of each piece",
    event="the chord is major",
    rule="SATB.pitch-class-set_given_fermata~mode",
    caveat="Only this borrowing, the Picardy third, is tested, and none from minor into major.",
    counted="{} tonic chords that end a piece in minor are major",
    otherwise="of the tonic chords before the end",
)
def mixture(score: Score) -> Cases:
    chord = score.beats.where(score.beats.minor & score.beats.tonic)
    return Cases([chord], given=chord.ends_piece, event=chord.is_a("major"))


@topic(
    69,
    "Neapolitan",
    lecture=31,
    claim="A major chord on the lowered second note leads to the dominant.",
    among="changes of harmony from any chord but V and vii°",
    given="those from a major triad on the lowered second",
    event="the next chord is V or vii°",
    rule=NEXT_CHORD,
    counted="V or vii° comes next after {} major triads on the lowered second",
    otherwise="after other chords",
)
def neapolitan(score: Score) -> Cases:
    a, b = at = score.changes.runs(2)
    return Cases(at, among=~a.dominant, given=a.is_a("major") & (a.root == 1), event=b.dominant)


def augmented_sixth(score: Score, fifths: tuple[int, ...]) -> Cases:
    """The chord is known by its spelling, in fifths above its bass, and so in any key."""
    a, b = at = score.slices.runs(2)
    above = a.spelling - a.spelling[BASS]
    spelled = np.isin(above, fifths).all(axis=0) & np.all([(above == n).any(0) for n in fifths], 0)
    move = b.pitch - a.pitch
    opens = ((move == 1) & (b.degree == b.degree[BASS])).any(axis=0) & (move[BASS] == -1)
    return Cases(at, among=move[BASS] != 0, given=spelled, event=opens)


for number, name, extra, fifths in (
    (70, "Italian", "", (0, 4, 10)),
    (71, "French", ", an augmented fourth", (0, 4, 6, 10)),
    (72, "German", ", a perfect fifth", (0, 1, 4, 10)),
    (73, "Swiss", ", a doubly augmented fourth", (0, 4, 10, 13)),
):
    topic(
        number,
        f"{name} sixth chord",
        lecture=32,
        in_paper=name in ("Italian", "French"),
        claim=f"The {name} sixth, a major third{extra} and an augmented sixth over the bass, "
        "opens out by semitones to an octave.",
        among="chords after which the bass moves",
        given=f"those spelled as {name} sixths",
        event="the bass falls a semitone while another voice rises one to its octave",
        counted=f"the {name} sixth opens out by semitones to an octave in {{}} cases",
        otherwise="for other chords after which the bass moves",
        rule="SATB.figured-bass_given_SATB.figured-bass.back1",
    )(partial(augmented_sixth, fifths=fifths))
