"""What chords are made of, and how they are named."""

import numpy as np

from lattice.curriculum.chance import ANY_VOICE, OUT_OF_STEP
from lattice.curriculum.score import BASS, OVER_BASS, Score
from lattice.curriculum.topic import Cases, Group

topic = Group("Chords")


@topic(
    17,
    "Triads and seventh chords",
    lecture=4,
    claim="The notes sung together on a beat stack up in thirds, as a triad or a seventh chord.",
    among="the sounds on each beat",
    event="the four voices make a complete triad or seventh chord",
    against=OUT_OF_STEP,
    rule="SATB.set-class",
    counted="the four voices make a complete triad or seventh chord on {} beats",
)
def tertian(score: Score) -> Cases:
    chord = score.slices
    return Cases([chord], among=chord.on_beat, event=chord.complete)


@topic(
    18,
    "Triads and seventh chords: quality",
    lecture=4,
    claim="A chord's quality decides whether music can rest on it: major and minor triads are "
    "stable, and the others must move on.",
    among="the chords of all beats",
    given="diminished and augmented triads and all seventh chords",
    event="a phrase ends on the chord",
    against="major and minor triads",
    more=False,
    rule="SATB.quality_given_fermata",
    counted="a phrase ends on {} diminished, augmented and seventh chords",
    otherwise="of major and minor triads",
)
def quality(score: Score) -> Cases:
    chord = score.beats
    return Cases([chord], among=chord.named, given=~chord.consonant_triad, event=chord.ends)


@topic(
    19,
    "Triads and seventh chords: inversion",
    lecture=4,
    claim="It matters which note is in the bass: a triad stands on its root or third, "
    "seldom its fifth.",
    among="major and minor triads",
    event="the bass has the fifth",
    against=ANY_VOICE,
    more=False,
    rule="SATB.figured-bass",
    counted="{} major and minor triads have their fifth in the bass",
)
def inversion(score: Score) -> Cases:
    chord = score.slices
    return Cases([chord], among=chord.consonant_triad, event=chord.six_four)


@topic(
    20,
    "Figured bass",
    lecture=5,
    claim="The bass note suggests its own figure: the third and seventh of the scale carry a 6.",
    among="the chords of all beats in major keys",
    given="those whose bass is the scale's third or seventh note",
    event="a voice is a sixth above the bass",
    rule="SATB.figured-bass_given_B.mod12~mode",
    counted="in major, a voice is a sixth above the bass in {} chords on the scale's third or "
    "seventh note",
    otherwise="of chords on other notes",
)
def figured_bass(score: Score) -> Cases:
    chord = score.beats.where(~score.beats.minor)
    sixth = np.isin(chord.gaps(OVER_BASS) % 12, (8, 9)).any(axis=0)
    return Cases([chord], given=np.isin(chord.degree[BASS], (4, 11)), event=sixth)


@topic(
    21,
    "Roman numerals",
    lecture=5,
    claim="Each scale degree has its own chord: in a major key I, IV and V are major, and ii, iii "
    "and vi are minor.",
    among="major and minor triads on the first six degrees of a major key",
    given="those on the first, fourth and fifth",
    event="the triad is major",
    rule="SATB.pitch-class-set_given_mode",
    caveat="This follows from the scale: any music that keeps to its scale will pass.",
    counted="in a major key, {} triads on the first, fourth and fifth degrees are major",
    otherwise="of those on the second, third and sixth",
)
def roman_numerals(score: Score) -> Cases:
    chord = score.beats
    among = ~chord.minor & chord.consonant_triad & np.isin(chord.root, (0, 2, 4, 5, 7, 9))
    return Cases(
        [chord], among=among, given=np.isin(chord.root, (0, 5, 7)), event=chord.is_a("major")
    )
