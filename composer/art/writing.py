"""Carrying out a plan: each of its notes becomes a slot, which the composer fills."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from composer.art.components import Slot
from composer.art.measures import Measure
from composer.art.mind import Composer, Step
from composer.art.motifs import motif_for
from music import Key, Notes

APPROACH = 4  # how many notes before a phrase's last it starts to head there
VELOCITIES = (76, 84, 92)  # by a slot's `beat`


def listen(composer: Composer, measures: Sequence[Measure]) -> None:
    for measure in measures:
        for slot, pitch in zip(_slots(measure, None), measure.pitches, strict=True):
            composer.hear(pitch, slot)


def write(composer: Composer, measures: Sequence[Measure], luck: Random) -> list[Step]:
    """The measures must have their chords and rhythms."""
    steps: list[Step] = []
    for measure, following in zip(measures, [*measures[1:], None], strict=True):
        before = composer.line[-1] if composer.line else None
        motif = motif_for(measure, composer.key, composer.span, before)
        firm = {offset for offset in motif if not offset or luck.random() >= measure.freedom}
        source, quoted = str(measure.source), measure.quotes
        slots = [
            replace(slot, motif=motif[at], motif_source=source, firm=at in firm, quoted=quoted)
            if (at := slot.onset - measure.bar.start) in motif
            else slot
            for slot in _slots(measure, steps[-1].slot if steps else None)
        ]
        for slot in _aimed(slots, measure, following, composer):
            steps.append(step := composer.choose(slot))
            measure.pitches.append(step.pitch)
    return steps


def notes_of(steps: Sequence[Step], key: Key) -> Notes:
    rows = [
        (s.slot.onset, s.slot.duration, s.pitch, VELOCITIES[s.slot.beat], key.spell(s.pitch))
        for s in steps
    ]
    return Notes(*zip(*rows, strict=True))


def _slots(measure: Measure, last: Slot | None) -> Iterator[Slot]:
    rhythm, beat, (first, final) = measure.rhythm or (), measure.bar.metre.beat, measure.arch
    for index, (offset, duration) in enumerate(rhythm):
        onset, ends = measure.bar.start + offset, index == len(rhythm) - 1 and measure.ending
        yield (
            last := Slot(
                onset,
                duration,
                beat=(offset % beat == 0) + (offset == 0),
                accented=measure.accented(offset, duration) or bool(ends),
                quick=last is not None and onset - last.onset < beat,
                opens=measure.opens and index == 0,
                chord=measure.chord_at(offset),
                height=first + (final - first) * offset / measure.length,
                ending=ends or None,
            )
        )


def _aimed(
    slots: list[Slot], measure: Measure, following: Measure | None, composer: Composer
) -> list[Slot]:
    """Tell each slot of the next fixed point: a motif's note, or the end of the phrase."""
    goals, left = _goal_beyond(measure, following, composer)
    closing, aimed = bool(following and following.ending and not following.source), []
    for slot in reversed(slots):
        if slot.ending:
            goals, left = _endings(measure, composer), 0
            goals = (slot.motif,) if slot.firm and slot.motif in goals else goals
            closing = True
        # A motif gives way only to the last note of a phrase, and the note that leads into it.
        fixed = slot.firm and not (closing and left <= 1)
        aim = replace(slot, goals=goals, notes_to_goal=left, closing=closing)
        aimed.append(aim if left <= APPROACH and not fixed else slot)
        if fixed and slot.motif is not None:
            goals, left, closing = (slot.motif,), 0, False
        left += 1
    return aimed[::-1]


def _goal_beyond(
    measure: Measure, following: Measure | None, composer: Composer
) -> tuple[tuple[int, ...], int]:
    if following is None or measure.ending:
        return (), 0
    source = following.source
    if source and following.likeness in ("quoted", "same") and source.chords == following.chords:
        return tuple(source.pitches[:1]), 1
    if following.ending:
        return _endings(following, composer), len(following.rhythm or ())
    return (), 0


def _endings(measure: Measure, composer: Composer) -> tuple[int, ...]:
    """A closed phrase ends on the tonic if its chord allows, and an open one anywhere else."""
    key, last = composer.key, (measure.rhythm or ((0, 0),))[-1][0]
    chord = measure.chord_at(last)
    if measure.ending == "closed":
        tones = [chord.root if chord and key.tonic not in chord.pitch_classes else key.tonic]
    else:
        tones = list(chord.pitch_classes[:3] if chord else (key.scale[1], key.scale[4]))
        tones = [tone for tone in tones if tone != key.tonic]
    return tuple(pitch for pitch in composer.span if pitch % 12 in tones)
