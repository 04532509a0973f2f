"""A whole tune from a seed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from statistics import median_low

import numpy as np

from composer.art import form
from composer.art.chords import choose_chords
from composer.art.measures import Likeness, Measure, written
from composer.art.mind import Composer, Extra, Step
from composer.art.rhythm import Rhythms
from composer.art.seeds import in_key, key_of
from composer.art.settings import DEFAULTS, Settings
from composer.art.spelling import parse_key
from composer.art.writing import listen, notes_of, write
from music import Bar, Key, KeySignature, Metre, Notes, Part, Song, Tempo
from music.time import lay_bars, usual_qpm

MOST_NOTES, MOST_BARS = 100_000, 256
THEME = 2  # bars of the seed that open the tune
SINGABLE = 16  # semitones
TONAL = {"line", "harmony", "phrase"}


@dataclass(frozen=True)
class Composition:
    song: Song  # one part, with the chords that it was written over
    key: Key
    steps: tuple[Step, ...]
    measures: tuple[Measure, ...]
    composer: Composer  # as it was left


class Writer:
    """A composer of pitches with one of rhythms, and the luck that they share."""

    def __init__(self, settings: Settings, key: Key, span: range, luck: Random, extra: Extra = ()):
        self.settings, self.luck = settings, luck
        self.composer = Composer(settings, key, span, extra)
        self.rhythms = Rhythms(settings, luck)

    def hear(self, measures: Sequence[Measure]) -> None:
        listen(self.composer, measures)
        for measure in measures:
            self.rhythms.hear(measure)

    def plan(
        self, bars: Sequence[Bar], theme: Sequence[Measure] = (), likeness: Likeness = "same"
    ) -> list[Measure]:
        """Measures with their form and rhythm."""
        if "phrase" in self.settings.components:
            measures = form.plan(bars, self.settings.adventure, self.luck, theme, likeness)
        else:
            measures = [Measure(bar) for bar in bars]
        self.rhythms.fill(measures)
        return measures

    def finish(self, measures: Sequence[Measure], like: Song) -> Composition:
        """Give a plan chords and pitches, and the tempo and instrument of `like`."""
        key = self.composer.key
        if "harmony" in self.settings.components:
            choose_chords(measures, key, self.luck)
        steps = write(self.composer, measures, self.luck)
        song = Song(
            (Part("Melody", notes_of(steps, key), like.parts[0].program),),
            metres=(replace(measures[0].bar.metre, start=0),),
            tempos=(Tempo(0, usual_qpm(like.tempos, like.end)),),
            keys=(KeySignature(0, key.fifths, key.mode),),
            chords=tuple(
                replace(chord, start=chord.start + each.bar.start, end=chord.end + each.bar.start)
                for each in measures
                for chord in each.chords
                if each.bar.number  # an upbeat goes unaccompanied
            ),
            pickup=0 if measures[0].bar.number else measures[0].length - steps[0].slot.onset,
            title="New tune",
        )
        return Composition(song, key, tuple(steps), tuple(measures), self.composer)


def compose(
    seed: Song,
    settings: Settings = DEFAULTS,
    *,
    bars: int = 16,
    notes: int | None = None,
    extra: Extra = (),
) -> Composition:
    """Learn the seed, then write so many bars, or exactly so many `notes`. Raises ValueError."""
    if notes is not None and not 1 <= notes <= MOST_NOTES:
        raise ValueError(f"a tune has from 1 to {MOST_NOTES:,} notes")
    if not 1 <= bars <= MOST_BARS:
        raise ValueError(f"a tune has from 1 to {MOST_BARS} bars")
    key, metre = key_for(seed, settings), seed.main_metre
    heard = measures_of(in_key(seed, key) if settings.key else seed, "the seed")
    theme = theme_of(heard, metre)[: THEME if notes is None else min(THEME, notes // 8)]
    span = span_for([pitch for each in theme or heard for pitch in each.pitches], key, settings)
    writer = Writer(settings, key, span, luck_for(seed.pitched, settings), extra)
    writer.hear(heard)
    phrased = "phrase" in settings.components
    opening = _upbeat(heard, theme) if phrased and settings.rhythm else []

    def plan(count: int) -> list[Measure]:
        return opening + writer.plan(whole_bars(metre, count, len(opening)), theme, "quoted")

    if notes is None:
        return writer.finish(plan(bars), seed)
    measures = plan(notes // 3 + 8)
    if sum(len(measure.rhythm or ()) for measure in measures) < notes:
        measures = plan(notes)  # no bar is empty
    return writer.finish(_cut(measures, notes, phrased), seed)


def measures_of(melody: Song, name: str) -> list[Measure]:
    if not len(line := melody.pitched):
        raise ValueError("there are no notes to learn from")
    measures = [written(bar, line, name=name) for bar in melody.bars if bar.start <= line.onset[-1]]
    measures[-1].unfinished = True
    return measures


def theme_of(heard: Sequence[Measure], metre: Metre) -> list[Measure]:
    """From the first bar that gets going, leaving out any upbeat, to the first empty bar."""
    bars = [each for each in heard if each.length == metre.bar]
    begun = (at for at, m in enumerate(bars) if m.rhythm and 2 * m.rhythm[0][0] < m.length)
    bars = bars[next(begun, len(bars)) :]
    return bars[: next((at for at, each in enumerate(bars) if not each.rhythm), None)]


def key_for(seed: Song, settings: Settings) -> Key:
    if settings.key:
        return parse_key(settings.key)
    return key_of(seed) if TONAL & set(settings.components) else Key(0)


def span_for(pitches: Sequence[int], key: Key, settings: Settings) -> range:
    """The paper's octave from C, or a singer's range that holds the notes and has room above."""
    middle = median_low(pitches)
    low, high = middle // 12 * 12, middle // 12 * 12 + 11
    if TONAL & set(settings.components):
        home = middle + 3 - (middle + 3 - key.tonic) % 12  # endings need a step on either side
        low = min(max(min(pitches), middle - 12), home - 1)
        high = max(min(max(pitches), middle + 12), home + 4)
        spare = max(SINGABLE - (high - low), 0)
        low, high = low - spare // 3, high + spare - spare // 3
    # Where only one end is set, the other moves as far as keeps the range as wide.
    if settings.low is not None:
        low, high = settings.low, max(high, settings.low + high - low)
    elif settings.high is not None:
        low = min(low, settings.high - (high - low))
    return range(max(low, 0), min(high if settings.high is None else settings.high, 127) + 1)


def luck_for(notes: Notes, settings: Settings) -> Random:
    return Random(f"{settings.take} {notes.pitch.tolist()} {notes.onset.tolist()}")


def whole_bars(metre: Metre, count: int, after: int = 0) -> tuple[Bar, ...]:
    """Bars 1 to `count`, which come `after` one bar of upbeat or none."""
    return lay_bars((replace(metre, start=0),), (after + count) * metre.bar, 1 - after)[after:]


def _upbeat(heard: list[Measure], theme: list[Measure]) -> list[Measure]:
    """The notes that lead into the theme, as bar 0."""
    before = heard[: heard.index(theme[0])][-1:] if theme else []
    return [
        Measure(Bar(0, 0, each.length, theme[0].bar.metre), each, "quoted", rhythm=each.rhythm)
        for each in before
        if each.rhythm and each.length == theme[0].length
    ]


def _cut(measures: list[Measure], notes: int, close: bool) -> list[Measure]:
    """The plan as far as that many notes. With `close`, the last is held and ends the tune."""
    totals = np.cumsum([len(measure.rhythm or ()) for measure in measures])
    measures = measures[: int(totals.searchsorted(notes)) + 1]
    last, spare = measures[-1], int(totals[len(measures) - 1]) - notes
    last.rhythm = rhythm = (last.rhythm or ())[: -spare or None]
    if close:
        last.rhythm = (*rhythm[:-1], (rhythm[-1][0], last.length - rhythm[-1][0]))
        last.ending, last.source = "closed", None
    return measures
