"""What can be said of a pattern without counting it."""

from itertools import groupby

from lattice.names import notation, reduction
from lattice.names.cast import Cast
from lattice.names.terms import Cue, Family, Motion, Namer, namer
from lattice.names.words import capital, counted, listing, sentences, spelled
from lattice.rules import Pattern, Term
from lattice.space import columns


class Naming:
    def __init__(self, pattern: Pattern, cast: Cast) -> None:
        for term in pattern.terms:
            columns(term.voices, cast.voices)
        self.pattern, self.cast = pattern, cast
        self.targets = [namer(term, cast) for term in pattern.target]
        self.givens = [namer(term, cast) for term in pattern.given]

    @property
    def id(self) -> str:
        return self.pattern.id

    @property
    def family(self) -> Family:
        return self.targets[0].family

    @property
    def who(self) -> str:
        return self.cast.who(self.pattern.voices or self.cast.voices)

    @property
    def notation(self) -> str:
        return notation.of_pattern(self.pattern, self.cast.voices)

    @property
    def caveat(self) -> str:
        """A sentence on what a reduction does to this rule, or nothing."""
        found = self.cast.reduced and reduction.caveat(self.pattern, self.cast.voices)
        return sentences(found.clause) if found else ""

    @property
    def is_motion(self) -> bool:
        return len(self.targets) == 1 and isinstance(self.targets[0], Motion)

    @property
    def follows_itself(self) -> bool:
        """Whether it is about what one feature of a chord becomes in the next."""
        term, *others = self.pattern.target
        return not others and not term.motion and term.earlier(1) in self.pattern.given

    @property
    def last(self) -> int:
        """Which given term is the target one chord earlier, in a rule that follows itself."""
        return self.pattern.given.index(self.pattern.target[0].earlier(1))

    def leaves_an_interval(self, *maps: str) -> bool:
        """Whether it is these maps of two voices, given just the simple interval before."""
        voices = self.pattern.voices
        interval = Term(voices, ("diff", "mod12"), back=1)
        return len(voices) == 2 and self.pattern == Pattern((Term(voices, maps),), (interval,))

    @property
    def title(self) -> str:
        if not self.givens:
            return capital(", joined with ".join(target.title for target in self.targets))
        if self.leaves_an_interval("relative"):
            return f"Parallels between {self.who}"
        topic = " with ".join(target.topic + target.place for target in self.targets)
        topic = f"next {topic}" if self.follows_itself else topic
        return capital(f"{topic}, given {listing(self._given())}")

    @property
    def looks_at(self) -> str:
        text = ", together with ".join(target.looks_at for target in self.targets)
        given = [self._at_length(given) for given in self.givens]
        text += f", given {listing(given)}" if given else ""
        if any(namer.in_key for namer in self.targets + self.givens):
            text += f". Every piece is first moved to {self.cast.keys}"
        return f"{capital(text)}."

    def _given(self) -> list[str]:
        """Such as "the last two" and "the beat"."""
        measured = {term.earlier(0) for term in self.pattern.given if not term.cue}
        phrases = []
        for term, run in groupby(self.givens, lambda given: given.term.earlier(0)):
            first, *_ = namers = list(run)
            backs = sorted(given.term.back for given in namers)
            own = set(self.pattern.target) == measured == {term}
            place = "" if term.voices == self.pattern.voices else first.place
            if (
                not place
                and self.is_motion
                and first.topic.endswith("interval")
                and not first.alone
            ):
                place = " between them"
            thing = "" if own else f" {first.topic}{place}"
            if backs == [0]:
                phrases.append(f"the{thing}")
            elif backs == [1]:
                phrases.append(f"the last{thing or ' one' + 's' * first.topic.endswith('s')}")
            elif own and backs == list(range(1, len(backs) + 1)):
                phrases.append(f"the last {spelled(len(backs))}")
            else:
                phrases.append(f"the{thing or ' one'} {listing(map(spelled, backs))} back")
        return phrases

    def _at_length(self, given: Namer) -> str:
        if isinstance(given, Cue) or not given.term.back:
            return given.looks_at
        same = (given.term.earlier(0),) == self.pattern.target
        thing = "what it was" if same else f"the {given.topic}{given.place}"
        return f"{thing} {counted(given.term.back, self.cast.unit)} earlier"
