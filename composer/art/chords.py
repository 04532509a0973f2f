"""Chords for a tune that has none: plain triads that lead each phrase to its ending."""

from collections.abc import Sequence
from random import Random

from composer.art.measures import Measure
from music import Chord, Key

# Chords by the degree of their root, counted from 0.
TONIC, DOMINANT = 0, 4
QUALITY = {
    "major": {0: "major", 1: "minor", 2: "minor", 3: "major", 4: "major", 5: "minor"},
    "minor": {0: "minor", 2: "major", 3: "minor", 4: "major", 5: "major", 6: "major"},
}
FOLLOWERS = {
    "major": {0: (3, 3, 4, 5), 1: (4, 5), 2: (3, 5), 3: (0, 0, 1, 4), 4: (0, 0, 5), 5: (3, 1, 2)},
    "minor": {0: (3, 4, 5, 6), 2: (3, 5, 6), 3: (0, 0, 6, 4), 4: (0, 5), 5: (2, 3, 6), 6: (2, 0)},
}
BEFORE_DOMINANT = {"major": (3, 1, 0, 5), "minor": (3, 0, 5)}


def choose_chords(measures: Sequence[Measure], key: Key, luck: Random) -> None:
    """The measures must have their rhythms."""
    chosen: dict[Measure, list[int]] = {}
    before = DOMINANT
    for measure, following in zip(measures, [*measures[1:], None], strict=True):
        source = measure.source if measure.likeness in ("quoted", "same") else None
        followers = FOLLOWERS[key.mode][before]
        leads = [root for root in followers if root in BEFORE_DOMINANT[key.mode]] or [TONIC]
        # Where the tonic arrives on the bar line, the dominant belongs to the bar before.
        needed = following and following.ending == "closed" and not _arrival(following)
        if measure.ending == "closed":
            roots = [DOMINANT, TONIC]
        elif source in chosen and (not needed or chosen[source][-1] == DOMINANT):
            roots = chosen[source]
        elif measure.ending:
            roots = [luck.choice(leads), DOMINANT]
        elif source and source.pitches and (measure.likeness == "quoted" or not needed):
            roots = [_fitting(source, key)]
        elif needed:
            roots = [luck.choice(leads), DOMINANT]
        elif measure.opens:  # a phrase that starts high sets out from another chord
            roots = [luck.choice((3, 5)) if before == TONIC and measure.arch[0] > 0.5 else TONIC]
        elif following and following.ending:
            roots = [luck.choice(leads)]
        else:
            roots = [luck.choice(followers)]
        measure.chords, chosen[measure], before = _laid(roots, measure, key), roots, roots[-1]


def _arrival(measure: Measure) -> int:
    """When a bar's last note comes."""
    return measure.rhythm[-1][0] if measure.rhythm else 0


def _fitting(measure: Measure, key: Key) -> int:
    """The triad that holds most of a bar's notes. Where two do, the commoner."""
    notes = list(zip(measure.rhythm or (), measure.pitches, strict=True))

    def fit(root: int) -> float:
        tones = _triad(root, key, 0, 1).pitch_classes
        held = sum(
            note[1] * (1 + measure.accented(*note)) for note, pitch in notes if pitch % 12 in tones
        )
        return held * {TONIC: 1.2, DOMINANT: 1.1, 3: 1.05}.get(root, 1)

    return max(QUALITY[key.mode], key=fit)


def _laid(roots: list[int], measure: Measure, key: Key) -> tuple[Chord, ...]:
    """A second chord comes with the phrase's last note, or else halfway through an even bar."""
    halves = measure.length % (2 * measure.bar.metre.beat) == 0
    change = _arrival(measure) if measure.ending else measure.length // 2 * halves
    if len(roots) == 1 or not change:
        return (_triad(roots[-1], key, 0, measure.length),)
    return _triad(roots[0], key, 0, change), _triad(roots[1], key, change, measure.length)


def _triad(root: int, key: Key, start: int, end: int) -> Chord:
    return Chord(start, end, key.scale[root], QUALITY[key.mode][root])
