"""Chords whatever their root: their types and set classes."""

from lattice.names import intervals
from lattice.names.harmony import KINDS, MAJOR, MINOR, Kind, recognise
from lattice.names.tally import Tally
from lattice.names.terms.base import Numbers
from lattice.names.terms.chords import TIMES, Chordal
from lattice.names.words import a, listing, percent, sentences


class Shape(Chordal):
    """A chord as semitones above one of its notes."""

    @property
    def has_doublings(self) -> bool:
        return self.term.maps[0].endswith("doubled")

    @property
    def counting(self) -> str:
        return ", counting doubled notes" * self.has_doublings

    def named(self, topic: str) -> str:
        return topic + " with doublings" * self.has_doublings

    def stack(self, value: Numbers) -> str:
        """The intervals from the first note, for a chord that has no name."""
        names = [intervals.short_simple(size) for size in value[1:] or (0,)]
        return "bare " * (len(names) == 1 and len(self.voices) > 2) + ", ".join(names)

    def spoken_stack(self, value: Numbers) -> str:
        names = [intervals.spoken(size or 12) for size in value[1:] or (0,)]
        bare = len(names) == 1 and len(self.voices) > 2
        return f"a bare {names[0].partition(' ')[2]}" if bare else listing(names)


class Types(Shape):
    sevenths = "seventh chords"

    @property
    def topic(self) -> str:
        return self.named("chord type")

    @property
    def title(self) -> str:
        return self.named("chord types") + self.within

    @property
    def looks_at(self) -> str:
        return f"the type of chord{self.within}, on any root and in any inversion{self.counting}"

    def text(self, value: Numbers) -> str:
        if harmony := self.harmony(value):
            return harmony.kind.short + self.doubling(value, short=True)
        if len(value) == 2 and value[1]:
            either = dict.fromkeys(intervals.short(size) for size in (value[1], 12 - value[1]))
            return "bare " * (len(self.voices) > 2) + " or ".join(either)
        return f"a note with {self.stack(value)}" if len(value) > 2 else self.stack(value)

    def words(self, value: Numbers) -> str:
        if harmony := self.harmony(value):
            return a(harmony.kind.spoken) + self.doubling(value)
        if not any(value):
            return "one note in octaves or unison"
        if len(set(value)) == 2 < len(value):
            return _doubled_pair(value)
        if len(value) > 2:
            return f"a note with {self.spoken_stack(value)} above it"
        either = dict.fromkeys(intervals.spoken(size)[2:] for size in (value[1], 12 - value[1]))
        return f"a {'bare ' * (len(self.voices) > 2)}{' or '.join(either)}"

    def summary(self, tally: Tally[Numbers]) -> str:
        if self.has_doublings and (doublings := self.doublings(tally)):
            return sentences(doublings + self.within)
        kinds = tally.by(lambda value: harmony.kind if (harmony := self.harmony(value)) else None)
        if not (triads := tally.where(self.triad)):
            return super().summary(tally)
        others = tally.where(lambda value: not self.triad(value))
        sevenths = tally.share(lambda value: any(kind.is_seventh for kind in self._kinds(value)))
        return sentences(
            f"major and minor triads make up {percent(triads.total / tally.total)} of the chords"
            f"{self.within}{self._split(kinds.counts[MAJOR], kinds.counts[MINOR], tally.total)}"
            + (f", and {self.sevenths} {percent(sevenths)}" if sevenths else ""),
            f"after triads, the commonest is {self.with_share(tally, others.commonest)}"
            if others
            else "",
        )

    def _kinds(self, value: Numbers) -> list[Kind]:
        return [harmony.kind] if (harmony := self.harmony(value)) else []

    def _split(self, major: int, minor: int, total: int) -> str:
        return f" ({percent(major / total)} major, {percent(minor / total)} minor)"


class SetClasses(Types):
    sevenths = "seventh chords and their mirror images"

    @property
    def topic(self) -> str:
        return "chord family"

    @property
    def title(self) -> str:
        return f"chord families{self.within}"

    @property
    def looks_at(self) -> str:
        return (
            f"the set class{self.within}: the type of chord, counted as one with its mirror image, "
            "as the major triad is with the minor"
        )

    def text(self, value: Numbers) -> str:
        kinds = [kind.short for kind in self._kinds(value)]
        return " or ".join(kinds) if kinds else super().text(value)

    def words(self, value: Numbers) -> str:
        kinds = [kind.spoken for kind in self._kinds(value)]
        if not kinds:
            return super().words(value) + ", or its mirror image" * (len(value) > 2)
        first, last = kinds[0].split(), kinds[-1].split()
        if len(kinds) == 2 and first[1:] == last[1:]:
            return a(f"{first[0]} or {kinds[1]}")
        return " or ".join(map(a, kinds)) + self._mirror(value)

    def detail(self, value: Numbers) -> str:
        return f"{self.words(value)}: set class [{' '.join(map(str, value))}]"

    def _mirror(self, value: Numbers) -> str:
        both = all(recognise(notes) for notes in _mirrored(value))
        return "" if both else ", or its mirror image"

    def _kinds(self, value: Numbers) -> list[Kind]:
        kinds = {harmony.kind for notes in _mirrored(value) if (harmony := recognise(notes))}
        return sorted(kinds, key=KINDS.index)

    def _split(self, major: int, minor: int, total: int) -> str:
        return ""


def _doubled_pair(value: Numbers) -> str:
    size, lower = value[-1], value.count(0)
    if size == 5:  # heard as a fifth
        size, lower = 7, len(value) - lower
    upper = len(value) - lower
    note = "lower" if lower > upper else "upper"
    which = "both notes" if lower == upper else f"its {note} note"
    return f"a bare {intervals.spoken(size)[2:]} with {which} {TIMES[max(lower, upper)]}"


def downwards(value: Numbers) -> Numbers:
    return tuple(sorted(-size % 12 for size in value))


def _mirrored(value: Numbers) -> tuple[frozenset[int], frozenset[int]]:
    return frozenset(value), frozenset(downwards(value))
