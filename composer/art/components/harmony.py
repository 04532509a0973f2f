"""Key and chords."""

from collections.abc import Iterator

from composer.art.components.base import Component, Limit, Moment, Nomination, Priority
from composer.art.scale import scale_under


class Harmony(Component):
    name = "harmony"
    about = "Keeps to the key, and puts the chord's own notes where they will be noticed."

    def limits(self, moment: Moment) -> Iterator[Limit]:
        slot, last = moment.slot, moment.last
        scale = scale_under(moment.key, slot.chord)
        yield Limit(Priority.KEY, lambda p: p % 12 in scale, f"stay in {moment.key}")
        if slot.chord is None:
            return
        tones, symbol = slot.chord.pitch_classes, slot.chord.symbol(moment.key)
        if slot.accented or slot.opens or last is None:
            yield Limit(Priority.CHORD, lambda p: p % 12 in tones, f"be a note of {symbol}")
        if slot.opens or last is None:
            return
        before = moment.line[-1]
        if last.chord and before % 12 not in last.chord.pitch_classes:
            yield Limit(Priority.CHORD, lambda p: 0 < abs(p - before) <= 2, "move on by step")
        yield Limit(
            Priority.CHORD,
            lambda p: p % 12 in tones or 0 < abs(p - before) <= 2,
            f"leap only to a note of {symbol}",
        )

    def nominate(self, moment: Moment) -> Nomination | None:
        chord = moment.slot.chord
        tones = chord.pitch_classes if chord else moment.key.scale[0:5:2]
        fitting = [pitch for pitch in moment.allowed if pitch % 12 in tones]
        where = f"the chord {chord.symbol(moment.key)}" if chord else "the home chord"
        return Nomination(moment.nearest(fitting), f"A nearby note of {where}") if fitting else None
