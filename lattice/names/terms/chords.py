"""Chords as sets of notes in the key: their names, inversions and Roman numerals."""

from collections import Counter

from lattice.names import intervals
from lattice.names.harmony import Harmony, recognise
from lattice.names.tally import Tally
from lattice.names.terms.base import FEWEST, Namer, Numbers, Trait
from lattice.names.words import listing, percent, sentences, spelled
from music.pitch import Mode

ORDINALS = {"third": "3rd", "fifth": "5th", "seventh": "7th", "fourth": "4th", "ninth": "9th"}
TIMES = {2: "doubled", 3: "tripled", 4: "quadrupled"}


class Chordal(Namer):
    """A term whose value holds a chord's pitch classes, in the key or moved."""

    family = "chord"
    verbs = ("forms", "form")

    def notes(self, value: Numbers) -> Numbers:
        return value

    def harmony(self, value: Numbers) -> Harmony | None:
        return recognise(frozenset(self.notes(value)))

    def triad(self, value: Numbers) -> Harmony | None:
        harmony = self.harmony(value)
        return harmony if harmony and harmony.kind.is_triad else None

    def clause(self, words: str) -> str:
        return super().clause(words) if self.within else f"the chord is {words}"

    def change(self, words: str) -> str:
        return super().change(words) if self.within else f"the harmony goes to {words}"

    @property
    def trait(self) -> Trait | None:
        triad = Trait(self.clause("a major or minor triad"), lambda value: bool(self.triad(value)))
        return triad if len(self.voices) > 2 else None

    def doubled(self, value: Numbers) -> str | None:
        """The member that a complete major or minor triad has twice."""
        note, times = Counter(self.notes(value)).most_common(1)[0]
        return triad.member(note) if (triad := self.triad(value)) and times > 1 else None

    def doubling(self, value: Numbers, short: bool = False, link: str = "with") -> str:
        """Such as " with its root doubled", for a chord that has a name."""
        note, times = Counter(self.notes(value)).most_common(1)[0]
        if times == 1 or not (harmony := self.harmony(value)):
            return ""
        member = harmony.member(note)
        if short:
            return f", {ordinal(member)} {TIMES[times]}"
        return f" {link} its {member} {TIMES[times]}"

    def doublings(self, tally: Tally[Numbers], triads: str = "") -> str:
        members = tally.by(self.doubled)
        if members.total < FEWEST:
            return ""
        first, *others = (f"the {member} in {percent(members[member])}" for member in members.top())
        triads = triads or "major and minor triads"
        return f"{triads} double {listing([f'{first} of cases', *others])}"


class Chords(Chordal):
    """The set of note names; or, as `mod12` then `sort` leaves it, with its doublings."""

    in_key = True

    @property
    def has_doublings(self) -> bool:
        return not self.term.feature.form

    @property
    def topic(self) -> str:
        if len(self.voices) == 2:
            return "pair of notes" if self.has_doublings else "set of notes"
        return "chord with its doubling" if self.has_doublings else "chord"

    @property
    def title(self) -> str:
        if len(self.voices) == 2:
            return f"{'pairs' if self.has_doublings else 'sets'} of notes{self.within}"
        return (
            f"chords {'with their doublings' if self.has_doublings else 'of the key'}{self.within}"
        )

    @property
    def looks_at(self) -> str:
        times = "and how many times each" if self.has_doublings else "however often"
        return f"which note names sound{self.within}, in any octave or order, {times}"

    def text(self, value: Numbers) -> str:
        if harmony := self.harmony(value):
            return harmony.symbol + self.doubling(value, short=True)
        names = [self.cast.note(note) for note in self.notes(value)]
        return "–".join(names) + " only" * (len(names) == 1)

    def words(self, value: Numbers) -> str:
        if harmony := self.harmony(value):
            return harmony.spoken + self.doubling(value)
        names = [self.cast.note(note) for note in self.notes(value)]
        return f"{names[0]} alone" if len(set(names)) == 1 else "–".join(names)

    def detail(self, value: Numbers) -> str:
        if not (harmony := self.harmony(value)):
            return self.words(value)
        notes = " ".join(harmony.note(harmony.root + step) for step in harmony.kind.intervals)
        return f"{self.words(value)} ({notes})"

    def role(self, value: Numbers, mode: Mode) -> str:
        harmony = self.harmony(value)
        return harmony.numeral(mode) if harmony else ""

    def summary(self, tally: Tally[Numbers]) -> str:
        doublings = self.doublings(tally) if self.has_doublings else ""
        best = tally.top(2 if doublings else 4) if self.has_doublings else tally.covering(0.5)[:6]
        if len(best) < 2:
            return sentences(doublings, self.favourites(tally))
        things = "pairs of notes" if len(self.voices) == 2 else "chords"
        return sentences(
            doublings,
            f"of the {spelled(len(tally))} different {things}{self.within}, just "
            f"{spelled(len(best))} make up {percent(tally.share(best.__contains__))} of the music: "
            f"{self._listed(best)}",
        )

    def _listed(self, values: list[Numbers]) -> str:
        """With Roman numerals, where the music is all in one mode."""
        mode, *others = self.cast.modes
        roles = ["" if others else self.role(value, mode) for value in values]
        names = [self.words(value) for value in values]
        return listing(f"{n} ({role})" if role else n for n, role in zip(names, roles, strict=True))


class Inversions(Chords):
    """A chord with its lowest voice's note, which comes first in the value."""

    @property
    def topic(self) -> str:
        return "chord and inversion"

    @property
    def title(self) -> str:
        return f"Roman numerals{self.within}"

    @property
    def looks_at(self) -> str:
        lowest = self.cast.who(self.voices[-1])
        return f"which note names sound{self.within}, and which of them {lowest} has"

    def notes(self, value: Numbers) -> Numbers:
        return value[1:]

    def text(self, value: Numbers) -> str:
        if harmony := self.harmony(value):
            return harmony.symbol + f"/{harmony.note(value[0])}" * (value[0] != harmony.root)
        if size := self._bare(value):
            return f"bare {intervals.short(size)} on {self.cast.note(value[0])}"
        return self.words(value) if self._others(value) else super().text(value)

    def words(self, value: Numbers) -> str:
        if harmony := self.harmony(value):
            if value[0] == harmony.root:
                return f"root-position {harmony.spoken}"
            return f"{harmony.spoken} over {harmony.note(value[0])}"
        lowest, above = self.cast.note(value[0]), "–".join(self._others(value))
        if size := self._bare(value):
            return f"a bare {intervals.spoken(size).removeprefix('a ')} on {lowest}"
        return f"{above} over {lowest}" if above else super().words(value)

    def role(self, value: Numbers, mode: Mode) -> str:
        harmony = self.harmony(value)
        return harmony.numeral(mode, value[0]) if harmony else ""

    def summary(self, tally: Tally[Numbers]) -> str:
        named = tally.where(self.harmony)
        chords, upset = named.by(self.harmony), named.where(self._inverted).by(self.harmony)
        often = [h for h in upset.top() if chords.counts[h] >= max(FEWEST, tally.total / 100)]
        often = [h for h in often if len(h.kind.intervals) == 3 and h.figures(h.root) == "5/3"]
        shares = {harmony: upset.counts[harmony] / chords.counts[harmony] for harmony in often}
        best = self.with_share(tally, *tally.top(3), last="and")
        most = max(shares, key=shares.__getitem__, default=None)
        return sentences(
            f"the commonest chords{self.within} are {best}"
            if len(tally) > 1
            else self.favourites(tally),
            f"of the common triads, {most.spoken} is inverted most: {percent(shares[most])} of the "
            "time"
            if most
            else "",
        )

    def _inverted(self, value: Numbers) -> bool:
        harmony = self.harmony(value)
        return harmony is not None and harmony.root != value[0]

    def _bare(self, value: Numbers) -> int:
        """The interval, where three or more voices have only two notes between them."""
        sizes = {(note - value[0]) % 12 for note in value}
        return max(sizes) if len(sizes) == 2 < len(self.voices) else 0

    def _others(self, value: Numbers) -> list[str]:
        notes = sorted(set(value) - {value[0]}, key=lambda note: (note - value[0]) % 12)
        return [self.cast.note(note) for note in notes]


class TopNotes(Inversions):
    """A chord with its highest voice's note, which comes first in the value."""

    @property
    def topic(self) -> str:
        return "chord and top note"

    @property
    def title(self) -> str:
        return f"chords under each top note{self.within}"

    @property
    def looks_at(self) -> str:
        highest = self.cast.who(self.voices[0])
        return f"which note names sound{self.within}, and which of them {highest} has"

    def text(self, value: Numbers) -> str:
        if harmony := self.harmony(value):
            return f"{harmony.symbol}, {harmony.note(value[0])} on top"
        return self.words(value) if self._others(value) else Chords.text(self, value)

    def words(self, value: Numbers) -> str:
        if harmony := self.harmony(value):
            return f"{harmony.spoken} with {harmony.note(value[0])} on top"
        below = "–".join(self._others(value))
        return f"{self.cast.note(value[0])} over {below}" if below else Chords.words(self, value)

    def role(self, value: Numbers, mode: Mode) -> str:
        return Chords.role(self, value, mode)

    def summary(self, tally: Tally[Numbers]) -> str:
        top = tally.by(lambda value: value[0]).commonest
        under = tally.where(lambda value: value[0] == top).by(self.harmony)
        total = tally.where(lambda value: value[0] == top).total
        chords = (f"{h.spoken} ({percent(under.counts[h] / total)})" for h in under.top(3))
        if not under:
            return sentences(self.favourites(tally))
        return sentences(
            f"{self.cast.note(top)}, the commonest note in {self.cast.who(self.voices[0])}, is "
            f"most often harmonised{self.within} with {listing(chords, 'or')}"
        )


def ordinal(member: str) -> str:
    return ORDINALS.get(member, member)
