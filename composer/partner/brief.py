"""What the partner is asked about, and what it hands back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from composer.art.chords import choose_chords
from composer.art.measures import Measure, written
from composer.art.mind import Extra
from composer.art.seeds import single_line
from composer.art.settings import DEFAULTS, Settings
from composer.art.tunes import Writer, span_for
from composer.art.writing import notes_of, write
from music import Bar, Chord, Key, Notes, Part, Song, analyse
from music.analysis.lead import find_lead
from music.ranges import playable
from music.song import cut_chords

MOST_BARS = 32
HEARD_BARS = 32


@dataclass(frozen=True)
class Offer:
    title: str
    parts: tuple[Part, ...]  # at the song's own ticks
    bars: tuple[int, int]  # the first and last that it fills
    own: bool  # whether it is for the chosen part, and not for new ones beside it


@dataclass(frozen=True)
class Brief:
    """Bars `first` to `last` of one part. Without `song.chords`, they are heard from the notes."""

    song: Song
    key: Key
    part: int
    first: int
    last: int
    settings: Settings = DEFAULTS
    extra: Extra = ()
    lead: int | None = None  # the part with the tune, where that is known

    def __post_init__(self) -> None:
        self.song.span(self.first, self.last)
        if self.last - self.first >= MOST_BARS:
            raise ValueError(f"choose at most {MOST_BARS} bars")
        if not 0 <= self.part < len(self.song.parts):
            raise ValueError("there is no such part")
        if self.player.drums:
            raise ValueError("the partner writes melodies, so choose a part that is not drums")

    @property
    def player(self) -> Part:
        return self.song.parts[self.part]

    @cached_property
    def bars(self) -> list[Bar]:
        return [bar for bar in self.song.bars if self.first <= bar.number <= self.last]

    @cached_property
    def chords(self) -> tuple[Chord, ...]:
        others = [part for part in self.song.parts if len(part.notes) and not part.drums]
        return self.song.chords or (analyse(self.song).chords if len(others) > 1 else ())

    @cached_property
    def own_line(self) -> Notes:
        return single_line(self.player.notes)

    @cached_property
    def lead_line(self) -> Notes:
        lead = find_lead(self.song) if self.lead is None else self.lead
        return Notes() if lead is None else single_line(self.song.parts[lead].notes)

    def within(self, notes: Notes) -> Notes:
        """Those that begin in the chosen bars, stopped at their end."""
        start = self.bars[0].start
        inside = notes.cut(start, self.bars[-1].end)
        return inside.replace(onset=inside.onset + start)

    def measures(self, line: Notes, bars: Sequence[Bar]) -> list[Measure]:
        return [written(bar, line, self.chords) for bar in bars]

    def span(self, notes: Notes, program: int | None = None) -> range:
        """A singer's range about these notes, moved by octaves to where the part can play."""
        low, high = playable(self.player.program if program is None else program)
        pitches = notes.pitch.tolist() or [min(max(67, low + 8), high - 12)]
        wanted = span_for(pitches, self.key, DEFAULTS)

        def moved(octaves: int) -> range:
            return range(
                max(wanted[0] + 12 * octaves, low), min(wanted[-1] + 12 * octaves, high) + 1
            )

        return max(map(moved, sorted(range(-6, 7), key=abs)), key=lambda span: min(len(span), 14))

    def writer(self, span: range, line: Notes, luck: Random, extra: Extra = ()) -> Writer:
        """A composer that has heard `line` up to the chosen bars, or else within them."""
        writer = Writer(self.settings, self.key, span, luck, (*self.extra, *extra))
        earlier = len(line) and line.onset[0] < self.bars[0].start
        heard = [
            b for b in self.song.bars if b.number <= (self.first - 1 if earlier else self.last)
        ]
        writer.hear(self.measures(line, heard[-HEARD_BARS:]))
        return writer

    def written(self, writer: Writer, measures: Sequence[Measure], like: Part) -> Part:
        """Carry out a plan over the song's chords."""
        writer.rhythms.fill(measures)
        for measure in measures:
            measure.chords = cut_chords(self.chords, measure.bar.start, measure.bar.end)
        if not self.chords and all(len(p.notes) == 0 or p.drums for p in self.song.parts):
            choose_chords(measures, self.key, writer.luck)  # unheard, but they give it direction
        notes = notes_of(write(writer.composer, measures, writer.luck), self.key)
        return replace(like, notes=notes)
