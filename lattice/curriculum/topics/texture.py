"""Writing for four voices."""

import numpy as np

from lattice.curriculum.chance import ANY_VOICE, OUT_OF_STEP, PARTLY_CHANCE
from lattice.curriculum.score import BASS, NEIGHBOURS, OVER_BASS, SATB, SOPRANO, Score
from lattice.curriculum.topic import Cases, Group

topic = Group("Four-part texture")

LOWEST, HIGHEST = np.array([[60, 55, 48, 40], [79, 74, 67, 60]])[..., None]


@topic(
    37,
    "Voice range",
    lecture=9,
    claim="Each voice has its own range: soprano C4–G5, alto G3–D5, tenor C3–G4 and bass E2–C4.",
    among="the notes of every chord, as sung",
    event="the note is outside its voice's range",
    against=ANY_VOICE,
    more=False,
    rule="A",
    counted="a voice is outside its range in {} cases, taking each voice of each chord",
)
def voice_range(score: Score) -> Cases:
    shift = np.array([piece.shift for piece in score.music.pieces])[score.music.piece]
    sung = score.pitch - shift
    return Cases([score.slices], voices=SATB, event=(sung < LOWEST) | (sung > HIGHEST))


@topic(
    38,
    "Voice spacing",
    lecture=9,
    claim="The upper three voices stay close: no more than an octave lies between neighbours.",
    among="soprano–alto and alto–tenor pairs",
    event="they are more than an octave apart",
    against=OUT_OF_STEP,
    more=False,
    rule="SAT.diff",
    counted="neighbouring upper voices are more than an octave apart in {} cases",
)
def spacing(score: Score) -> Cases:
    upper = NEIGHBOURS[:2]
    return Cases([score.slices], voices=upper, event=score.slices.gaps(upper) > 12)


@topic(
    39,
    "Voice exchange",
    lecture=9,
    claim="When the bass takes over another voice's note of the chord, that voice takes "
    "the bass's.",
    among="upper voices, when a chord returns two beats later over another bass note",
    given="those that had the note that the bass goes to",
    event="the voice goes to the note that the bass left",
    against="those that had neither bass note",
    rule="SB.mod12_given_SB.mod12.back2",
    counted="the voice whose note the bass takes goes to the bass's old note in {} cases",
    otherwise="for a voice that had neither note",
)
def exchange(score: Score) -> Cases:
    a, _, c = score.beats.runs(3)
    left, reached = a.degree[BASS], c.degree[BASS]
    was, now = a.degree[:BASS], c.degree[:BASS]
    among = (a.rise_to(c) == 0) & (left != reached) & (was != left)
    return Cases([a, c], voices=OVER_BASS, among=among, given=was == reached, event=now == left)


@topic(
    40,
    "Voice crossing",
    lecture=9,
    claim="The voices keep their order, from soprano down to bass.",
    among="pairs of neighbouring voices",
    event="the lower voice is above the upper",
    against=OUT_OF_STEP,
    more=False,
    rule="SATB.order",
    counted="two neighbouring voices are crossed in {} cases",
)
def crossing(score: Score) -> Cases:
    return Cases([score.slices], voices=NEIGHBOURS, event=score.slices.gaps(NEIGHBOURS) < 0)


@topic(
    41,
    "Voice overlapping",
    lecture=9,
    in_paper=False,
    claim="A voice does not move past the note that its neighbour has just left.",
    among="neighbouring voices, a fourth apart at most, that both move and do not cross",
    event="one goes beyond the other's last note",
    against=OUT_OF_STEP,
    more=False,
    rule="AT.semitones_given_AT.diff.back1",
    counted="when two close neighbours both move, one goes past the other's last note in {} cases",
)
def overlapping(score: Score) -> Cases:
    a, b = at = score.slices.runs(2)
    (top, bottom), (new_top, new_bottom) = a.pairs(NEIGHBOURS), b.pairs(NEIGHBOURS)
    close = (top >= bottom) & (top - bottom <= 5) & (new_top >= new_bottom)
    among = close & (top != new_top) & (bottom != new_bottom)
    return Cases(at, voices=NEIGHBOURS, among=among, event=(new_bottom > top) | (new_top < bottom))


@topic(
    42,
    "Tendency tone",
    lecture=9,
    claim="The leading tone pulls upward, above all in the tune or the bass.",
    among="the outer voices of a dominant chord, as the harmony changes",
    given="those that have the leading tone",
    event="the voice rises by step",
    rule="S.mod12_given_S.mod12.back1~mode",
    counted="an outer voice with the leading tone of a dominant chord rises by step in {} cases",
    otherwise="with the chord's other notes",
)
def tendency(score: Score) -> Cases:
    a, b = at = score.beats.runs(2)
    outer = [SOPRANO, BASS]
    rises = np.isin((b.pitch - a.pitch)[outer], (1, 2))
    among = a.dominant & b.named & ~b.dominant
    return Cases(at, voices="SB", among=among, given=a.degree[outer] == 11, event=rises)


@topic(
    43,
    "Doubling",
    lecture=9,
    claim="Four voices must double one note of a triad, and it is not the leading tone.",
    among="complete major triads",
    given="those on the dominant, whose third is the leading tone",
    event="two voices have the third",
    more=False,
    rule="SATB.mod12.sort",
    caveat=PARTLY_CHANCE,
    counted="the third, which is the leading tone, is doubled in {} major triads on the dominant",
    otherwise="for the third of other major triads",
)
def doubling(score: Score) -> Cases:
    chord = score.slices
    doubled = (chord.above_root == 4).sum(axis=0) == 2
    return Cases(
        [chord], among=chord.is_a("major") & chord.complete, given=chord.five, event=doubled
    )
