"""Fitting an earlier bar to the place where it returns."""

from composer.art.measures import Measure
from composer.art.scale import at_degree, degree, scale_under
from music import Key

SHIFTS = range(-11, 12)  # in steps of the scale


def motif_for(measure: Measure, key: Key, span: range, before: int | None) -> dict[int, int]:
    """The pitches that a bar takes from its source, by ticks into the bar.

    `before` is the note that leads into it.
    """
    source = measure.source
    if source is None or measure.likeness == "rhythm":
        return {}
    lengths = dict(measure.rhythm or ())
    notes = {offset: pitch for offset, pitch in source.pitch_at().items() if offset in lengths}
    unchanged = measure.likeness == "quoted" or (
        measure.likeness == "same" and source.chords == measure.chords
    )
    if not notes or (unchanged and all(pitch in span for pitch in notes.values())):
        return notes
    steps = {offset: degree(pitch, key) for offset, pitch in notes.items()}
    if measure.likeness == "mirrored":
        axis = min(steps.values()) + max(steps.values())
        steps = {offset: axis - step for offset, step in steps.items()}
    chords = {offset: measure.chord_at(offset) for offset in notes}
    stressed = {
        offset: chord.pitch_classes
        for offset, chord in chords.items()
        if chord and measure.accented(offset, lengths[offset])
    }

    def moved(shift: int) -> dict[int, int]:
        return {at: at_degree(step + shift, key, chords[at]) for at, step in steps.items()}

    def cost(shift: int) -> float:
        pitches = moved(shift)
        outside = sum(pitch not in span for pitch in pitches.values())
        clashes = sum(pitches[offset] % 12 not in tones for offset, tones in stressed.items())
        leap = 0 if before is None else max(abs(next(iter(pitches.values())) - before) - 3, 0)
        if measure.likeness in ("quoted", "same"):
            unlike = 2.5 * (shift % 7 != 0) + 0.1 * abs(shift)
        else:
            unlike = 5 * (shift % 7 == 0 and measure.likeness == "moved") + 0.2 * abs(shift)
        return 6 * outside + 2 * clashes + unlike + leap * (0.1 if measure.opens else 0.6)

    # A note that still clashes is left out, for the components to choose afresh.
    return {
        offset: pitch
        for offset, pitch in moved(min(SHIFTS, key=cost)).items()
        if pitch % 12 in stressed.get(offset, scale_under(key, chords[offset]))
    }
