"""Chords counted up from the lowest voice, or down from the highest."""

from lattice.names import intervals
from lattice.names.tally import Tally
from lattice.names.terms.base import FEWEST, Numbers
from lattice.names.terms.chords import ordinal
from lattice.names.terms.shapes import Shape, downwards
from lattice.names.words import a, listing, percent, roughly, sentences

POSITIONS = {
    "root": "root position",
    "third": "first inversion",
    "fifth": "second inversion",
    "seventh": "third inversion",
}


class FiguredBass(Shape):
    @property
    def topic(self) -> str:
        return self.named("figured bass")

    @property
    def anchor(self) -> str:
        return self.cast.who(self.voices[-1])

    @property
    def looks_at(self) -> str:
        return f"the intervals above {self.anchor}{self.within}, in any octave{self.counting}"

    def text(self, value: Numbers) -> str:
        if not (harmony := self.harmony(value)):
            return f"{self.stack(value)} above"
        name = harmony.kind.short
        if harmony.kind.is_symmetric:
            return name + self._twice(value)
        if figures := harmony.figures(0):
            return f"{name} {figures}".removesuffix(" 7") + self.doubling(value, short=True)
        lowest = f", {ordinal(harmony.member(0))} at the bottom" * bool(harmony.root)
        return name + lowest + self.doubling(value, short=True)

    def words(self, value: Numbers) -> str:
        harmony = self.harmony(value)
        if not harmony or (harmony.kind.is_symmetric and self._twice(value)):
            return f"{self.spoken_stack(value)} above {self.anchor}"
        name, member = a(harmony.kind.spoken), harmony.member(0)
        if harmony.kind.is_symmetric:
            return name
        if harmony.figures(0) or member == "root":
            return f"{name} in {POSITIONS[member]}{self.doubling(value)}"
        return f"{name} with its {member} at the bottom{self.doubling(value, link='and')}"

    def detail(self, value: Numbers) -> str:
        named = f"{self.words(value)}: " if self.harmony(value) else ""
        return f"{named}{self.stack(value)} above {self.anchor}" if named else self.words(value)

    def gist(self, tally: Tally[Numbers]) -> str:
        members = tally.by(self._member)
        if members.total < FEWEST:
            return super().gist(tally)
        usual = members.commonest
        where = self._placed(usual)
        where = (
            f"{where} {roughly(members[usual])}" if members[usual] > 0.5 else f"most often {where}"
        )
        doubled = tally.by(self.doubled)
        twice = (
            f", and the note that they double most is the {doubled.commonest}" if doubled else ""
        )
        return f"major and minor triads{self.within} {where}{twice}"

    def _placed(self, member: str) -> str:
        return f"are in {POSITIONS[member]}"

    def summary(self, tally: Tally[Numbers]) -> str:
        members = tally.by(self._member)
        if members.total < FEWEST:
            return super().summary(tally)
        root, first, second = (percent(members[member]) for member in ("root", "third", "fifth"))
        rooted = tally.where(lambda value: self._member(value) == "root")
        return sentences(
            f"of the major and minor triads{self.within}, {root} are in root position, {first} in "
            f"first inversion and {second} in second inversion",
            self.doublings(rooted, "those in root position") if self.has_doublings else "",
        )

    def _member(self, value: Numbers) -> str | None:
        """Which member of a major or minor triad the figures are counted from."""
        return triad.member(0) if (triad := self.triad(value)) else None

    def _twice(self, value: Numbers) -> str:
        """A symmetric chord's doubled note, which has no name but its interval."""
        twice = [size for size in set(value) if value.count(size) > 1]
        return "".join(f", {intervals.short_simple(size)} doubled" for size in twice)


class FiguredSoprano(FiguredBass):
    """The value is still semitones above the top voice, so its intervals down are their inverse."""

    @property
    def topic(self) -> str:
        return self.named("figured soprano")

    @property
    def anchor(self) -> str:
        return self.cast.who(self.voices[0])

    @property
    def looks_at(self) -> str:
        return f"the intervals below {self.anchor}{self.within}, in any octave{self.counting}"

    def _placed(self, member: str) -> str:
        return f"have their {member} on top"

    def stack(self, value: Numbers) -> str:
        return super().stack(downwards(value))

    def text(self, value: Numbers) -> str:
        if not (harmony := self.harmony(value)):
            return f"{self.stack(value)} below"
        if harmony.kind.is_symmetric:
            return harmony.kind.short + self._twice(downwards(value))
        top = ordinal(harmony.member(0))
        return f"{harmony.kind.short}, {top} on top{self.doubling(value, short=True)}"

    def words(self, value: Numbers) -> str:
        harmony = self.harmony(value)
        if not harmony or (harmony.kind.is_symmetric and self._twice(value)):
            return f"{self.spoken_stack(downwards(value))} below {self.anchor}"
        if harmony.kind.is_symmetric:
            return a(harmony.kind.spoken)
        doubling = self.doubling(value, link="and")
        return f"{a(harmony.kind.spoken)} with its {harmony.member(0)} on top{doubling}"

    def detail(self, value: Numbers) -> str:
        named = f"{self.words(value)}: " if self.harmony(value) else ""
        return f"{named}{self.stack(value)} below {self.anchor}" if named else self.words(value)

    def summary(self, tally: Tally[Numbers]) -> str:
        members = tally.by(self._member)
        if members.total < FEWEST:
            return Shape.summary(self, tally)
        first, *others = (f"the {member} in {percent(members[member])}" for member in members.top())
        triads = f"{first} of major and minor triads{self.within}"
        return sentences(
            f"{self.anchor} has {listing([triads, *others])}",
            self._own_note(tally)
            or f"counted down from it, the commonest figure is {self.stack(tally.commonest)}: "
            f"{self.with_share(tally, tally.commonest)}",
        )

    def _own_note(self, tally: Tally[Numbers]) -> str:
        """How the doubling of the top note depends on which member it is."""
        cases = tally.where(self.doubled)
        members = cases.by(self._member).counts
        own = cases.where(lambda value: value.count(0) > 1).by(self._member).counts
        doubled = {member: own[member] / n for member, n in members.items() if n >= FEWEST}
        if len(doubled) < 2:
            return ""
        least, *_, most = sorted(doubled, key=doubled.__getitem__)
        return (
            f"its note is doubled {percent(doubled[most])} of the time when it is the {most}, and "
            f"{percent(doubled[least])} when it is the {least}"
        )
