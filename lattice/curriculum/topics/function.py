"""What each chord does in a key, and how phrases close."""

import numpy as np

from lattice.curriculum.score import BASS, SATB, Score, step
from lattice.curriculum.topic import Cases, Group

topic = Group("Function and cadence")

NEXT_CHORD = "SATB.pitch-class-set_given_SATB.pitch-class-set.back1~mode"
THIRD_CHORD = "SATB.set-and-bottom_given_SATB.set-and-bottom.back1~SATB.pitch-class-set.back2"
CADENCE = "SATB.set-and-bottom_given_SATB.set-and-bottom.back1~fermata"


@topic(
    33,
    "Tonic function",
    lecture=8,
    in_paper=False,
    claim="The tonic chord is home: phrases set out from it and come to rest on it.",
    among="the chords of all beats but a piece's last, which sets its key",
    given="those that begin or end a phrase",
    event="the chord is the tonic",
    rule="SATB.pitch-class-set_given_fermata~mode",
    counted="{} chords that begin or end a phrase are the tonic",
    otherwise="of the chords on other beats",
)
def tonic(score: Score) -> Cases:
    chord = score.beats
    edge = chord.ends | np.roll(chord.ends, 1)
    return Cases([chord], among=~chord.ends_piece, given=edge, event=chord.tonic)


@topic(
    34,
    "Dominant function",
    lecture=8,
    in_paper=False,
    claim="V and vii° lead to the tonic.",
    among="changes of harmony from any chord but the tonic",
    given="those from V or vii°",
    event="the next chord is the tonic",
    rule=NEXT_CHORD,
    counted="the tonic comes next after {} V and vii° chords",
    otherwise="after other chords",
)
def dominant(score: Score) -> Cases:
    a, b = at = score.changes.runs(2)
    return Cases(at, among=~a.tonic, given=a.dominant, event=b.tonic)


@topic(
    35,
    "Authentic cadence",
    lecture=8,
    claim="Phrases close with V then I, both with their root in the bass.",
    among="changes of harmony, but for a piece's last, which sets its key",
    given="those that end a phrase",
    event="V goes to I, both in root position",
    rule=CADENCE,
    counted="V goes to I, both in root position, at {} phrase ends within a piece",
    otherwise="of other changes of harmony",
)
def authentic(score: Score) -> Cases:
    a, b = at = score.changes.runs(2)
    closes = a.five & a.root_position & b.tonic & b.root_position
    return Cases(at, among=~b.ends_piece, given=b.ends, event=closes)


@topic(
    36,
    "Half cadence",
    lecture=8,
    claim="A phrase that does not reach the tonic often pauses on V, like a comma.",
    among="arrivals on any chord but the tonic, with no raised fourth to suggest the dominant key",
    given="those that end a phrase",
    event="the chord is a plain V in root position",
    rule="SATB.set-and-bottom_given_fermata~mode",
    counted="{} phrases that end off the tonic, with no raised fourth, end on a plain V",
    otherwise="of such arrivals in mid-phrase",
)
def half(score: Score) -> Cases:
    a, b = at = score.changes.runs(2)
    pauses = b.five & b.root_position & ~b.seventh
    return Cases(at, among=~b.tonic & ~a.has(6), given=b.ends, event=pauses)


@topic(
    44,
    "Harmonic reduction",
    lecture=10,
    in_paper=False,
    claim="An inverted chord over a stepping bass is decoration: take it out, and one "
    "harmony is left.",
    among="three harmonies in a row that do not start on the tonic, which has its own topic",
    given="those whose middle chord is inverted, with the bass stepping in and out",
    event="the first and third have the same root",
    rule=THIRD_CHORD,
    caveat="This tests one step of a reduction. A whole one needs an analyst's judgement.",
    counted="the same root stands on both sides of {} inverted chords over a stepping bass",
    otherwise="of other chords",
)
def harmonic_reduction(score: Score) -> Cases:
    a, b, c = at = score.beats.runs(3)
    into, out = np.diff([chord.pitch[BASS] for chord in at], axis=0)
    among = ~a.tonic & (a.rise_to(b) > 0) & (b.rise_to(c) > 0)
    decorates = ~b.root_position & step(into) & step(out)
    return Cases(at, among=among, given=decorates, event=a.root == c.root)


@topic(
    45,
    "Expansion chord",
    lecture=11,
    in_paper=False,
    claim="An inverted dominant stretches out the tonic: it stands between two tonic chords.",
    among="dominant chords within a phrase",
    given="vii° and the inversions of V",
    event="the harmonies before and after are both the tonic",
    against="V in root position",
    rule=THIRD_CHORD,
    counted="{} vii° and inverted V chords stand between two tonic chords",
    otherwise="of V chords in root position",
)
def expansion(score: Score) -> Cases:
    a, b, c = at = score.changes.runs(3)
    return Cases(at, among=b.dominant, given=~(b.five & b.root_position), event=a.tonic & c.tonic)


@topic(
    46,
    "Predominant function",
    lecture=12,
    in_paper=False,
    claim="ii and IV lead to the dominant.",
    among="changes of harmony from chords that are neither tonic nor dominant",
    given="those from ii or IV",
    event="the next chord is V or vii°",
    rule=NEXT_CHORD,
    counted="V or vii° comes next after {} ii and IV chords",
    otherwise="after other chords that are neither tonic nor dominant",
)
def predominant(score: Score) -> Cases:
    a, b = at = score.changes.runs(2)
    return Cases(at, among=~a.tonic & ~a.dominant, given=a.predominant, event=b.dominant)


@topic(
    47,
    "Phrase model",
    lecture=13,
    in_paper=False,
    claim="A phrase goes from the tonic through a predominant and the dominant, back to the tonic.",
    among="returns to the tonic within a phrase",
    given="those that end it",
    event="the two harmonies before are a predominant and then a dominant",
    rule=THIRD_CHORD + "~fermata",
    counted="a predominant and then a dominant lead to {} tonic chords that end a phrase",
    otherwise="of those in mid-phrase",
)
def phrase_model(score: Score) -> Cases:
    a, b, c = at = score.changes.runs(3)
    tonics = score.changes.where(score.changes.tonic).rows
    phrase_start = np.searchsorted(score.phrase, score.phrase[c.rows])
    returns = c.tonic & (np.searchsorted(tonics, c.rows) > np.searchsorted(tonics, phrase_start))
    return Cases(at, among=returns, given=c.ends, event=a.predominant & b.dominant)


@topic(
    52,
    "Embedded phrase model",
    lecture=15,
    in_paper=False,
    claim="Predominant–dominant–tonic also comes in mid-phrase, weakened so that it is no cadence.",
    among="progressions from a predominant through a dominant to the tonic",
    given="those in mid-phrase",
    event="the dominant is vii° or an inversion of V",
    against="those that end a phrase",
    rule=THIRD_CHORD + "~fermata",
    counted="the dominant is vii° or an inverted V in {} predominant–dominant–tonic progressions "
    "in mid-phrase",
    otherwise="of those that end a phrase",
)
def embedded(score: Score) -> Cases:
    a, b, c = at = score.changes.runs(3)
    among = a.predominant & b.dominant & c.tonic
    return Cases(at, among=among, given=~c.ends, event=~(b.five & b.root_position))


@topic(
    53,
    "Nondominant seventh chord",
    lecture=16,
    in_paper=False,
    claim="In ii7, IV7 and their like, the seventh is prepared: its voice already had that note.",
    among="the notes of major, minor and half-diminished seventh chords on a beat",
    given="the sevenths",
    event="the voice had the same pitch in the chord before",
    rule="A.steps_given_SATB.quality~beat",
    counted="the voice already had the note for {} sevenths of ii7, IV7 and their like",
    otherwise="of those chords' other notes",
)
def nondominant_seventh(score: Score) -> Cases:
    a, b = at = score.slices.runs(2)
    among = b.on_beat & b.is_a("major-seventh", "minor-seventh", "half-diminished")
    return Cases(at, voices=SATB, among=among, given=b.above_root >= 10, event=a.pitch == b.pitch)


@topic(
    54,
    "Tonic substitute",
    lecture=17,
    in_paper=False,
    claim="vi can take over from the tonic, and lead on to a predominant as the tonic would.",
    among="chords that follow the tonic and are not tonic, predominant or dominant",
    given="vi",
    event="the next chord is ii or IV",
    rule=NEXT_CHORD,
    counted="the harmony goes on to ii or IV after {} vi chords that follow the tonic",
    otherwise="after chords such as iii in that place",
)
def tonic_substitute(score: Score) -> Cases:
    a, b, c = at = score.changes.runs(3)
    among = a.tonic & ~(b.tonic | b.predominant | b.dominant)
    return Cases(at, among=among, given=b.submediant, event=c.predominant)


@topic(
    55,
    "Deceptive cadence",
    lecture=17,
    claim="When V dodges the tonic at the end of a phrase, it goes to vi.",
    among="phrases that end on neither the tonic nor a dominant",
    given="those whose last chord but one is V in root position",
    event="the last chord is vi",
    rule=CADENCE,
    counted="of phrases that end on neither tonic nor dominant, {} that come from V end on vi",
    otherwise="of those that come from another chord",
)
def deceptive(score: Score) -> Cases:
    a, b = at = score.changes.runs(2)
    among = b.ends & ~b.tonic & ~b.dominant
    return Cases(at, among=among, given=a.five & a.root_position, event=b.submediant)


@topic(
    56,
    "Functional substitute (mediant)",
    lecture=18,
    in_paper=False,
    claim="In major, iii stands in for the tonic, and leads away from it to IV or vi.",
    among="changes of harmony in major keys, from any chord but IV and vi",
    given="those from iii",
    event="the next chord is IV or vi",
    rule=NEXT_CHORD,
    counted="in major, IV or vi comes next after {} iii chords",
    otherwise="after other chords",
)
def mediant(score: Score) -> Cases:
    a, b = at = score.changes.runs(2)
    three = a.is_a("minor", "minor-seventh") & (a.root == 4)
    onward = b.submediant | (b.predominant & (b.root == 5))
    return Cases(at, among=~a.minor & ~np.isin(a.root, (5, 9)), given=three, event=onward)


@topic(
    57,
    "Back-relating dominant",
    lecture=19,
    claim="A V that falls back to ii or IV is not leading anywhere: it belongs to the "
    "tonic before it.",
    among="V chords in root position",
    given="those followed by ii or IV",
    event="the harmony before is the tonic",
    rule=THIRD_CHORD,
    counted="the tonic comes just before {} V chords that fall back to ii or IV",
    otherwise="of other V chords in root position",
)
def back_relating(score: Score) -> Cases:
    a, b, c = at = score.changes.runs(3, across_phrases=True)
    return Cases(at, among=b.five & b.root_position, given=c.predominant, event=a.tonic)
