"""The four places where a triad may stand on its fifth."""

import numpy as np

from lattice.curriculum.chance import PARTLY_CHANCE
from lattice.curriculum.score import BASS, Score, leap, step
from lattice.curriculum.topic import Cases, Group

topic = Group("Six-four chords")

SIX_FOUR = "the triad is a six-four"
BASS_AFTER = "B.steps_given_SATB.figured-bass.back1~B.steps.back1"


@topic(
    48,
    "Pedal or neighbor six-four",
    lecture=14,
    claim="A six-four may decorate a chord while the bass stays where it is.",
    among="major and minor triads that bring a new root",
    given="those whose bass note is kept from the beat before to the beat after",
    event=SIX_FOUR,
    against="those whose bass leaps in or out",
    rule=BASS_AFTER,
    counted="{} new triads over a bass that stays put are six-fours",
    otherwise="of those over a leaping bass",
)
def pedal(score: Score) -> Cases:
    a, b, _ = at = score.beats.runs(3)
    moves = np.diff([chord.pitch[BASS] for chord in at], axis=0)
    stays = (moves % 12 == 0).all(axis=0)
    among = b.consonant_triad & (a.rise_to(b) > 0) & (stays | leap(moves).any(axis=0))
    return Cases(at, among=among, given=stays, event=b.six_four)


@topic(
    49,
    "Passing six-four",
    lecture=14,
    claim="A six-four may stand on a bass note that is passing by step.",
    among="major and minor triads on a new bass note",
    given="those whose bass steps in and carries on by step",
    event=SIX_FOUR,
    against="those whose bass leaps in or out",
    rule=BASS_AFTER,
    counted="{} triads over a bass that passes by step are six-fours",
    otherwise="of those over a leaping bass",
)
def passing(score: Score) -> Cases:
    notes = score.notes.where(score.notes.voice == BASS).runs(3)
    into, out = np.diff([note.pitch for note in notes], axis=0)
    _, b, _ = at = [note.chord for note in notes]
    passes = step(into) & step(out) & (into * out > 0)
    among = b.consonant_triad & (into != 0) & (passes | leap(into) | leap(out))
    return Cases(at, among=among, given=passes, event=b.six_four)


@topic(
    50,
    "Arpeggiated six-four",
    lecture=14,
    in_paper=False,
    claim="A six-four may arise as the bass leaps through the notes of one chord.",
    among="major and minor triads whose bass arrives by leap on a new note name",
    given="those that keep the root of the chord before",
    event=SIX_FOUR,
    against="those with a new root",
    rule="SATB.figured-bass_given_SATB.figured-bass.back1~B.steps",
    caveat=PARTLY_CHANCE,
    counted="when the bass leaps and the root stays, {} triads are six-fours",
    otherwise="when the root changes",
)
def arpeggiated(score: Score) -> Cases:
    a, b = at = score.slices.runs(2)
    move = b.pitch[BASS] - a.pitch[BASS]
    among = a.named & b.consonant_triad & leap(move) & (move % 12 != 0)
    return Cases(at, among=among, given=a.root == b.root, event=b.six_four)


@topic(
    51,
    "Cadential six-four",
    lecture=14,
    claim="Just before a cadence, a six-four delays the dominant, and resolves to it over "
    "the same bass.",
    among="six-four chords on a beat",
    given="those within three beats of a phrase's last chord",
    event="the next harmony is a major or dominant seventh chord rooted on the same bass note",
    against="those earlier in a phrase",
    rule="SATB.figured-bass_given_SATB.figured-bass.back1~B.steps",
    counted="{} six-fours near a phrase's end resolve to a dominant-like chord on the same bass "
    "note",
    otherwise="of those earlier in a phrase",
)
def cadential(score: Score) -> Cases:
    chords = score.slices.where(score.slices.named)
    a, b = at = chords.where(chords.on_beat | ~chords.six_four).runs(2)
    beat = np.cumsum(score.slices.on_beat)
    left = beat[score.beats.rows[score.beats.ends]][score.phrase[a.rows]] - beat[a.rows]
    resolves = b.dominant_shaped & b.root_position & (b.root == a.degree[BASS])
    return Cases(at, among=a.six_four & ~b.six_four, given=left <= 3, event=resolves)
