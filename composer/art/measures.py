"""A tune bar by bar. A plan is a list of measures, which gain rhythm, then chords, then pitches."""

from dataclasses import dataclass, field
from typing import Literal

from composer.art.components.base import Ending
from music import Bar, Chord, Notes
from music.song import cut_chords

Rhythm = tuple[tuple[int, int], ...]  # each note's ticks into the bar, and its duration
# How a bar takes after its source: exactly; as nearly as its chords allow; a step or so higher or
# lower; upside down; or in rhythm alone.
Likeness = Literal["quoted", "same", "moved", "mirrored", "rhythm"]


@dataclass(eq=False)
class Measure:
    bar: Bar
    source: "Measure | None" = None
    likeness: Likeness = "same"
    freedom: float = 0  # the share of its source's notes that it may change
    opens: bool = False  # a phrase
    ending: Ending | None = None
    arch: tuple[float, float] = (0.5, 0.5)  # the height of the phrase as the bar begins and ends
    chords: tuple[Chord, ...] = ()  # timed from the start of the bar
    rhythm: Rhythm | None = None
    pitches: list[int] = field(default_factory=list)
    name: str = ""  # where "bar 3" would not do
    unfinished: bool = False  # the last bar of a seed that stops short

    def __str__(self) -> str:
        return self.name or f"bar {self.bar.number}"

    @property
    def length(self) -> int:
        return self.bar.end - self.bar.start

    @property
    def quotes(self) -> bool:
        """Whether it has the seed's own notes, at first hand or through other bars."""
        measure = self
        while measure.source and measure.likeness == "same":
            measure = measure.source
        return measure.likeness == "quoted"

    def chord_at(self, offset: int) -> Chord | None:
        return next((chord for chord in self.chords if chord.start <= offset < chord.end), None)

    def pitch_at(self) -> dict[int, int]:
        """Each note's pitch, by its ticks into the bar."""
        offsets = (offset for offset, _ in self.rhythm or ())
        return dict(zip(offsets, self.pitches, strict=False))

    def accented(self, offset: int, duration: int) -> bool:
        """On the first beat, on the middle one of four, or long."""
        beat = self.bar.metre.beat
        halfway = 2 * offset == self.length and self.length >= 4 * beat
        return offset == 0 or halfway or duration > beat


def written(bar: Bar, line: Notes, chords: tuple[Chord, ...] = (), name: str = "") -> Measure:
    """A bar of a melody that exists already."""
    notes = line.cut(bar.start, bar.end)
    return Measure(
        bar,
        chords=cut_chords(chords, bar.start, bar.end),
        rhythm=tuple(zip(notes.onset.tolist(), notes.duration.tolist(), strict=True)),
        pitches=notes.pitch.tolist(),
        name=name,
    )
