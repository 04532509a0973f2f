"""Pitches, and note names as scale degrees."""

from collections.abc import Collection, Sequence

from lattice.names.harmony import degree
from lattice.names.tally import Tally, quantile
from lattice.names.terms.base import FEWEST, Namer, Numbers, filled
from lattice.names.words import listing, percent, roughly, sentences
from music.pitch import Key, Mode

DEGREES = ("tonic", "supertonic", "mediant", "subdominant", "dominant", "submediant")
WHITE_KEYS = Key(0).scale
LEAST_SHORTFALL = 10  # a shortfall of fewer chords than this could be luck


class Pitches(Namer):
    """Each voice's pitch or, sorted, the pitches whoever has them."""

    family = "pitch"
    in_key = True
    verbs = ("is on", "are on")

    @property
    def topic(self) -> str:
        return "pitch" if self.alone else "sounding pitches" if self.term.maps else "pitches"

    @property
    def place(self) -> str:
        return "" if self.solo else f" of {self.who}"

    @property
    def title(self) -> str:
        return f"range of {self.who}" if self.alone else super().title

    @property
    def looks_at(self) -> str:
        whose = f", whichever {self.cast.voice} has each" * bool(self.term.maps)
        return f"the exact {'pitch' if self.alone else 'pitches'} of {self.who}{whose}"

    def text(self, value: Numbers) -> str:
        return (" " if self.term.maps else " over ").join(map(self.cast.pitch, value))

    def words(self, value: Numbers) -> str:
        names = map(self.cast.pitch, value)
        return listing(names) if self.term.maps else " over ".join(names)

    def role(self, value: Numbers, mode: Mode) -> str:
        return scale_degree(self.cast.spellings[value[0] % 12], mode) if self.alone else ""

    def scale(self, values: Collection[Numbers]) -> Sequence[Numbers] | None:
        return filled(values) if self.alone else None

    def gist(self, tally: Tally[Numbers]) -> str:
        low, high = _compass(tally)
        return f"{self._stays(low, high)} nearly all the time" if low < high else ""

    def summary(self, tally: Tally[Numbers]) -> str:
        low, high = _compass(tally)
        if low == high:
            return super().summary(tally)
        inside = tally.share(lambda value: low <= min(value) and max(value) <= high)
        span = f"{self._stays(low, high)} for {percent(inside)} of {self.cast.unit}s"
        if self.alone:
            return sentences(
                f"{span}, and is most often on {self.with_share(tally, *tally.top(2))}"
            )
        return sentences(
            span, f"the commonest placing is {self.with_share(tally, tally.commonest)}"
        )

    def _stays(self, low: int, high: int) -> str:
        ends = f"{self.cast.pitch(low)} and {self.cast.pitch(high)}"
        return f"{self.who} {'stays' if self.alone else 'stay'} between {ends}"


class Notes(Namer):
    family = "pitch"
    in_key = True

    @property
    def topic(self) -> str:
        return "scale degree" if self.alone else "scale degrees"

    @property
    def place(self) -> str:
        return "" if self.solo else f" in {self.who}"

    @property
    def title(self) -> str:
        return f"scale degrees{self.place}"

    @property
    def looks_at(self) -> str:
        return f"the note {'name' if self.alone else 'names'} in {self.who}, in any octave"

    def text(self, value: Numbers) -> str:
        return " over ".join(map(self.cast.note, value))

    def words(self, value: Numbers) -> str:
        return self.text(value)

    def role(self, value: Numbers, mode: Mode) -> str:
        spellings = [self.cast.spellings[note] for note in value]
        if self.alone:
            return scale_degree(spellings[0], mode)
        degrees = (degree(spelling, mode) for spelling in spellings)
        return "degree " + " over ".join(f"{accidental}{n}" for n, accidental in degrees)

    def scale(self, values: Collection[Numbers]) -> Sequence[Numbers] | None:
        tonic = Key(0, self.cast.modes[0]).tonic
        return [((tonic + step) % 12,) for step in range(12)] if self.alone else None

    def gist(self, tally: Tally[Numbers]) -> str:
        inside = roughly(tally.share(lambda value: set(value) <= set(WHITE_KEYS)))
        return f"{self.who} keep{'s' * self.alone} to the scale of {self.cast.keys} {inside}"

    def summary(self, tally: Tally[Numbers]) -> str:
        if not self.alone:
            best = self.with_share(tally, *tally.top(3 if len(self.voices) == 2 else 2))
            more = len(self.voices) == 2 and (self._undoubled(tally) or self._partners(tally))
            return sentences(f"{self.who} most often have {best}", more or "")
        outside = tally.where(lambda value: value[0] not in WHITE_KEYS)
        inside = percent(1 - outside.total / tally.total)
        scale = f"the scale of {self.cast.keys}"
        keeps = f"keeps to {scale} {inside} of the time" if outside else f"never leaves {scale}"
        return sentences(
            f"{self.who} {keeps}, favouring {self.with_share(tally, *tally.top(2), last='and')}",
            f"the commonest note outside it is {self.with_share(tally, outside.commonest)}"
            if outside
            else "",
        )

    def _undoubled(self, tally: Tally[Numbers]) -> str:
        """The note that two voices share least, against two that ignored each other."""
        upper, lower = tally.by(lambda value: value[0]), tally.by(lambda value: value[1])
        chance = {note: upper[note] * lower[note] * tally.total for note in range(12)}
        note = max(chance, key=lambda note: chance[note] / (tally.counts[note, note] + 3))
        if chance[note] < 2 * (times := tally.counts[note, note]) + LEAST_SHORTFALL:
            return ""
        return (
            f"they avoid doubling {self.cast.note(note)}, which they do in {times:,} "
            f"chord{'s' * (times != 1)} where chance would give {chance[note]:,.0f}"
        )

    def _partners(self, tally: Tally[Numbers]) -> str:
        """The lower note that says most about the upper one."""
        lower = tally.by(lambda value: value[1]).counts
        common = [pair for pair in tally.top() if lower[pair[1]] >= max(FEWEST, tally.total / 50)]
        if not common:
            return ""
        top, bottom = best = max(common, key=lambda pair: tally.counts[pair] / lower[pair[1]])
        above, below = map(self.cast.who, self.voices)
        return (
            f"when {below} has {self.cast.note(bottom)}, {above} has {self.cast.note(top)} "
            f"{percent(tally.counts[best] / lower[bottom])} of the time"
        )


def _compass(tally: Tally[Numbers]) -> tuple[int, int]:
    """The lowest and highest pitch, but for a hundredth at each end."""
    return quantile(tally.by(min), 0.01), quantile(tally.by(max), 0.99)


def scale_degree(spelling: int, mode: Mode) -> str:
    number, accidental = degree(spelling, mode)
    if (number, accidental) == (7, "♯" if mode == "minor" else ""):
        return "the leading note"
    if accidental or number == 7:
        return f"degree {accidental}{number}"
    return f"the {DEGREES[number - 1]}"
