"""Labels and phrases for the cells and contexts of a pattern."""

from dataclasses import dataclass
from itertools import groupby, pairwise

from lattice.names import notation
from lattice.names.cast import MODES
from lattice.names.terms import Cue, Motion, Namer, Numbers
from lattice.names.titles import Naming
from lattice.names.words import capital, counted, listing, percent
from lattice.rules.counting import Value, key_of
from music.pitch import Mode

FEW = 30  # a percentage of fewer cases would seem surer than it is


@dataclass(frozen=True)
class Label:
    key: str
    text: str  # short enough for an axis
    detail: str  # in full, with its scale degree or Roman numeral
    raw: str  # the numbers, as the paper shows them
    parts: tuple[str, ...]  # the text of each term; of a context, in order of time with cues last


class Phrasing(Naming):
    def scale(self, values: list[Value]) -> list[Value] | None:
        """Some cells and those between them, if cells have a musical order."""
        first, *others = self.targets
        scale = None if others else first.scale([value[0] for value in values])
        return None if scale is None else [(numbers,) for numbers in scale]

    def label(self, cell: Value, context: Value = ()) -> Label:
        return self._label(list(zip(self.targets, cell, strict=True)), cell, context)

    def context_label(self, context: Value) -> Label:
        return self._label(self._in_time(context), context, context)

    def noun(self, cell: Value) -> str:
        return listing(
            namer.words(numbers) for namer, numbers in zip(self.targets, cell, strict=True)
        )

    def event(self, cell: Value, changed: bool = False, gloss: str = "") -> str:
        """A cell as a clause. With `changed`, one that says it differs from the chord before."""
        return listing(
            namer.event(numbers)
            if isinstance(namer, Motion)
            else (namer.change if changed else namer.clause)(namer.words(numbers) + gloss)
            for namer, numbers in zip(self.targets, cell, strict=True)
        )

    def condition(self, context: Value, gloss: str = "") -> str:
        """A context as a phrase, such as "on a downbeat, after C major then G7"."""
        given = self._in_time(context)
        past = [
            (back, self._moment(list(terms)))
            for back, terms in groupby(given, lambda term: term[0].term.back)
            if back
        ]
        now = [term for term in given if not term[0].term.back and term[0].voices]
        phrases = [n.words(numbers) for n, numbers in given if isinstance(n, Cue)]
        if past and past[0][0] == len(past):
            phrases.append(f"after {' then '.join(words for _, words in past)}{gloss}")
        else:
            phrases += [f"{counted(back, self.cast.unit)} after {words}" for back, words in past]
        if now:
            events = (n.event(v) if isinstance(n, Motion) else n.clause(n.words(v)) for n, v in now)
            phrases.append(f"when {listing(events)}")
        return ", ".join(phrases)

    def repeats(self, context: Value, cell: Value) -> bool:
        """Whether a cell is just what its context had last."""
        return bool(context) and self.follows_itself and (context[self.last],) == cell

    def sequel(self, context: Value, cell: Value) -> str:
        """A cell as a clause, given what came before it."""
        if self.repeats(context, cell):
            return f"{self.event(cell)} again"
        return self.event(cell, changed=bool(context) and self.follows_itself)

    def often(self, hits: int, tries: int, rare: bool = False, moves: bool = False) -> str:
        """How often something happens, with a few cases counted out.

        With `moves`, the tries of a sequence rule are known to leave out its held notes.
        """
        whose, things = "", "case"
        if moves and (self.is_motion or self.follows_itself):
            whose = "its " * self.targets[0].alone
            things = "move" if whose or self.is_motion else "change"
        cases = f"{tries:,} {things}{'s' * (tries != 1)}"
        if not hits:
            return f"in none of {whose}{cases}"
        share = "only " * (rare and hits >= tries / 2000) + percent(hits / tries)
        share = f"{share} of the time" if things == "case" else f"in {share} of {whose}{things}s"
        return share + f" ({hits} of {cases})" * (tries < FEW)

    def mention(self, namer: Namer, numbers: Numbers, placed: bool = False) -> str:
        """A given term's value, with its voices unless they are those of the rule."""
        obvious = (namer.voices == self.pattern.voices and not placed) or not namer.within
        if obvious or (isinstance(namer, Motion) and not namer.alone):
            return namer.words(numbers)
        link = "between" if namer.family == "interval" else "in"
        return f"{namer.words(numbers)} {link} {namer.who}"

    def modes(self, context: Value) -> tuple[Mode, ...]:
        """The modes that a context can be in."""
        for namer, numbers in zip(self.givens, context, strict=False):
            if namer.term.cue == "mode":
                return (MODES[numbers[0]],)
        return self.cast.modes

    def _moment(self, terms: list[tuple[Namer, Numbers]]) -> str:
        """What is given of one earlier chord: "G7 with F in the soprano"."""
        chord, *others = sorted(terms, key=lambda term: term[0].family != "chord")
        if chord[0].family != "chord" or not others:
            return listing(self.mention(*term) for term in terms)
        return f"{self.mention(*chord)} with {listing(self.mention(*t, True) for t in others)}"

    def _in_time(self, context: Value) -> list[tuple[Namer, Numbers]]:
        given = zip(self.givens, context, strict=True)
        return sorted(given, key=lambda term: (-term[0].term.back, not term[0].voices))

    def _label(self, terms: list[tuple[Namer, Numbers]], value: Value, context: Value) -> Label:
        modes = self.modes(context)
        parts = tuple(namer.text(numbers) for namer, numbers in terms)
        steps = pairwise(namer.term for namer, _ in terms)
        links = [" → " if a.back > b.back and not b.cue else " · " for a, b in steps]
        text = "".join(part + link for part, link in zip(parts, [*links, ""], strict=True))
        detail = "; ".join(_detail(namer, numbers, modes) for namer, numbers in terms)
        return Label(key_of(value), text, capital(detail), notation.of_value(value), parts)


def _detail(namer: Namer, numbers: Numbers, modes: tuple[Mode, ...]) -> str:
    roles = [f"{role} in {mode}" for mode in modes if (role := namer.role(numbers, mode))]
    return namer.detail(numbers) + (f": {', '.join(roles)}" if roles else "")
