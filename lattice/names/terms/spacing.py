"""Intervals between voices, and the intervals between those intervals."""

from collections.abc import Collection, Sequence
from itertools import accumulate, pairwise

from lattice.names import intervals
from lattice.names.tally import Tally, quantile
from lattice.names.terms.base import Namer, Numbers, Trait, filled
from lattice.names.words import counted, listing, percent, roughly, sentences, signed


class Intervals(Namer):
    """From each voice down to the next or, sorted, from each sounding note down to the next."""

    family = "interval"
    verbs = ("forms", "form")

    @property
    def pair(self) -> bool:
        return len(self.voices) == 2

    @property
    def is_sorted(self) -> bool:
        return self.term.maps[0] == "sort"

    @property
    def topic(self) -> str:
        if self.pair:
            return "distance" if self.is_sorted else "interval"
        return "spacing by height" if self.is_sorted else "spacing"

    @property
    def place(self) -> str:
        return f" {'between' if self.pair else 'of'} {self.who}"

    @property
    def looks_at(self) -> str:
        what = "interval" if self.pair else "intervals, from the top down,"
        whose = f", whichever {self.cast.voice} is higher" * self.is_sorted
        return f"the exact {what} between {self.who}{whose}"

    def gaps(self, value: Numbers) -> Numbers:
        return tuple(-gap for gap in reversed(value)) if self.is_sorted else value

    def text(self, value: Numbers) -> str:
        return " over ".join(map(intervals.short, self.gaps(value)))

    def words(self, value: Numbers) -> str:
        return " over ".join(map(intervals.spoken, self.gaps(value)))

    def detail(self, value: Numbers) -> str:
        size = f", {abs(value[0])} semitone{'s' * (abs(value[0]) != 1)}" if self.pair else ""
        return self.words(value) + size

    @property
    def trait(self) -> Trait:
        clause = f"{self.who} are consonant"
        if not self.pair:
            upper, lowest = self.cast.who(self.voices[:-1]), self.cast.who(self.voices[-1])
            sounding = f"{clause} with their lowest note"
            clause = sounding if self.is_sorted else f"{upper} are consonant with {lowest}"
        return Trait(clause + self._fourths, self._consonant)

    @property
    def _fourths(self) -> str:
        """A fourth is a dissonance only against the bass."""
        return "" if "B" in self.voices else " (counting fourths)"

    def _consonant(self, value: Numbers) -> bool:
        sweet = intervals.CONSONANT + (5,) * bool(self._fourths)
        return all(abs(size) % 12 in sweet for size in accumulate(reversed(self.gaps(value))))

    def scale(self, values: Collection[Numbers]) -> Sequence[Numbers] | None:
        return sorted(filled(values), key=self.gaps) if self.pair else None

    def gist(self, tally: Tally[Numbers]) -> str:
        if self.pair:
            return self.habit(tally)
        close = roughly(tally.share(lambda sizes: max(map(abs, sizes)) <= 12))
        return f"{self.who} keep within an octave of their neighbours {close}"

    def summary(self, tally: Tally[Numbers]) -> str:
        gaps = tally.by(self.gaps)
        if self.pair:
            close = gaps.share(lambda gap: abs(gap[0]) <= 12)
            lie = "an octave apart or closer" if close >= 0.5 else "more than an octave apart"
            return sentences(
                f"{self.who} are {lie} in {percent(max(close, 1 - close))} of chords, and "
                f"consonant{self._fourths} in {percent(tally.share(self._consonant))}",
                f"most often they form {self.with_share(tally, *tally.top(2))}",
            )
        best = f"the commonest spacing is {self.with_share(tally, tally.commonest)}"
        close = gaps.share(lambda sizes: max(map(abs, sizes)) <= 12)
        low = gaps.share(lambda sizes: abs(sizes[-1]) > max(map(abs, sizes[:-1])))
        widest = f"the lowest gap is the widest in {percent(low)}"
        if close >= 0.5:
            tight = f"no gap between {self.who} is over an octave in {percent(close)} of chords"
            return sentences(f"{tight}, and {widest}" if low >= 0.5 else tight, best)
        wide = f"{self.who} leave a gap of over an octave in {percent(1 - close)} of chords"
        return sentences(f"{wide}, and {widest}", best)


class SimpleIntervals(Intervals):
    @property
    def topic(self) -> str:
        return "simple interval" if self.pair else "simple intervals"

    @property
    def place(self) -> str:
        return f" between {self.who}"

    @property
    def looks_at(self) -> str:
        what = "interval" if self.pair else "intervals, from the top down,"
        return f"the {what} between {self.who}, with octaves ignored, so that a tenth is a third"

    def text(self, value: Numbers) -> str:
        return " over ".join(map(intervals.short_simple, value))

    def words(self, value: Numbers) -> str:
        return " over ".join(map(intervals.spoken_simple, value))

    def detail(self, value: Numbers) -> str:
        return f"{self.words(value)}, give or take octaves"

    def scale(self, values: Collection[Numbers]) -> Sequence[Numbers] | None:
        return [(size,) for size in range(12)] if self.pair else None

    def gist(self, tally: Tally[Numbers]) -> str:
        return self.habit(tally)

    def summary(self, tally: Tally[Numbers]) -> str:
        sweet = percent(tally.share(self._consonant))
        if not self.pair:
            return sentences(
                f"{self.trait.clause} in {sweet} of chords",
                f"most often they form {self.with_share(tally, tally.commonest)}",
            )
        rarest = min(((size,) for size in range(12)), key=tally.__getitem__)
        return sentences(
            f"{self.trait.clause} in {sweet} of chords, most often at "
            f"{self.with_share(tally, *tally.top(2))}",
            f"the rarest interval is {self.with_share(tally, rarest)}"
            if tally[rarest]
            else f"they never form {self.words(rarest)}",
        )


class IntervalsOfIntervals(Namer):
    """How much wider each gap between neighbouring voices is than the gap under it."""

    family = "interval"

    @property
    def topic(self) -> str:
        return "interval of intervals" if len(self.voices) == 3 else "intervals of intervals"

    @property
    def looks_at(self) -> str:
        pairs = (f"{upper} is than {lower}" for upper, lower in pairwise(self._gaps))
        return f"how many semitones wider {listing(pairs)}"

    def text(self, value: Numbers) -> str:
        return " over ".join(map(signed, value))

    def words(self, value: Numbers) -> str:
        if not any(value):
            return "equal gaps"
        gaps = ("an upper", "the lower") if len(value) == 1 else ("a top", "a middle", "the lowest")
        return listing(
            f"{upper} gap {_compared(by)} {lower.replace('a ', 'the ')}"
            for by, (upper, lower) in zip(value, pairwise(gaps), strict=True)
        )

    def scale(self, values: Collection[Numbers]) -> Sequence[Numbers] | None:
        return filled(values) if len(self.voices) == 3 else None

    def summary(self, tally: Tally[Numbers]) -> str:
        by = tally.by(lambda value: value[-1])
        upper, lower = self._gaps[-2:]
        narrower, wider = by.share(lambda n: n < 0), by.share(lambda n: n > 0)
        near = max(quantile(by.by(abs), 0.5), 1)
        return sentences(
            f"{upper} is narrower than {lower} in {percent(narrower)} of chords, wider in "
            f"{percent(wider)} and the same in {percent(by[0])}",
            f"in {percent(by.share(lambda n: abs(n) <= near))} they differ by at most "
            f"{counted(near, 'semitone')}",
        )

    @property
    def _gaps(self) -> list[str]:
        return [f"the {a}–{b} gap" for a, b in pairwise(map(self.cast.short, self.voices))]


def _compared(by: int) -> str:
    if by == 0:
        return "as wide as"
    return f"{counted(abs(by), 'semitone')} {'wider' if by > 0 else 'narrower'} than"
