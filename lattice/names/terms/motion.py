"""How voices move from one chord to the next."""

from collections.abc import Collection, Sequence

from lattice.names import intervals
from lattice.names.tally import Tally
from lattice.names.terms.base import Namer, Numbers, Trait
from lattice.names.words import listing, percent, roughly, sentences
from lattice.rules.patterns import CONTRARY, MOTIONS, OBLIQUE, PARALLEL, SIMILAR, WIDEST_MOVE

RELATIVE = ("no motion", "oblique", "contrary", "similar", "parallel")
MEANINGS = (
    "neither moves",
    "one moves and the other stays",
    "they move in opposite directions",
    "they move the same way, by different intervals",
    "they move the same way, by exactly the same interval",
)
TOPICS = {"semitones": "melodic interval", "steps": "step or leap", "direction": "direction"}
TITLES = {"semitones": "melodic intervals", "steps": "steps and leaps", "direction": "directions"}
MEASURES = {
    "semitones": "how far up or down",
    "steps": "whether by step or by leap, and which way,",
    "direction": "which way",
}


class Motion(Namer):
    family = "motion"

    @property
    def kind(self) -> str:
        return self.term.maps[0]

    @property
    def topic(self) -> str:
        return (TOPICS if self.alone else TITLES)[self.kind]

    @property
    def place(self) -> str:
        return "" if self.solo else f" {'of' if self.kind == 'direction' else 'in'} {self.who}"

    @property
    def title(self) -> str:
        return TITLES[self.kind] + self.place

    @property
    def looks_at(self) -> str:
        return f"{MEASURES[self.kind]} {self.who} {'moves' if self.alone else 'each move'}"

    def text(self, value: Numbers) -> str:
        if self.alone:
            return self._text(value[0])
        moves = zip(map(self.cast.short, self.voices), value, strict=True)
        movers = [f"{name} {self._text(move)}" for name, move in moves if move]
        return "only " * (len(movers) == 1) + ", ".join(movers) or "no move"

    def words(self, value: Numbers) -> str:
        if self.alone:
            return self._noun(value[0])
        movers = [(move, voices) for move, voices in self._movers(value) if move]
        moves = " with ".join(f"{self._noun(move)} in {self.cast.who(by)}" for move, by in movers)
        return moves + " alone" * (len(movers) == 1 and not all(value)) or "no move at all"

    def event(self, value: Numbers) -> str:
        """Such as "the soprano steps up while the inner voices stay"."""
        clauses = [
            f"{self.cast.who(voices)} {self._verb(move, 's' * (len(voices) == 1))}"
            for move, voices in self._movers(value)
        ]
        return " while ".join(clauses) if len(clauses) == 2 else listing(clauses)

    def detail(self, value: Numbers) -> str:
        return self.event(value)

    @property
    def trait(self) -> Trait | None:
        if not self.alone or self.kind == "direction":
            return None
        return Trait(f"{self.who} leaps", lambda value: self._leaps(value[0]))

    def _leaps(self, move: int) -> bool:
        return abs(move) > (2 if self.kind == "semitones" else 1)

    def scale(self, values: Collection[Numbers]) -> Sequence[Numbers] | None:
        limit = MOTIONS[self.kind]
        return [(move,) for move in range(-limit, limit + 1)] if self.alone else None

    def gist(self, tally: Tally[Numbers]) -> str:
        if not self.trait or not (moves := tally.where(any)):
            return ""
        steps = roughly(1 - moves.share(self.trait.test))
        return f"when {self.who} moves, it goes by step {steps}"

    def summary(self, tally: Tally[Numbers]) -> str:
        moves = tally.where(any)
        if not moves:
            return sentences(f"{self.who} never {'moves' if self.alone else 'move'}")
        if self.alone:
            return self._melody(moves.by(lambda value: value[0]))
        together = tally.where(all)
        if not together:
            return sentences(f"{self.who} never all move at once")
        apart = together.share(lambda value: min(value) < 0 < max(value))
        pair, best = len(self.voices) == 2, together.commonest
        return sentences(
            f"when {self.who} {'both' if pair else 'all'} move, "
            f"{'they go opposite ways' if pair else 'one goes against another'} "
            f"{percent(apart)} of the time",
            f"most often {self.event(best)} ({percent(together[best])})",
        )

    def _movers(self, value: Numbers) -> list[tuple[int, str]]:
        """Each move with the voices that make it. Those that stay come last."""
        movers: dict[int, str] = {}
        for voice, move in zip(self.voices, value, strict=True):
            movers[move] = movers.get(move, "") + voice
        return sorted(movers.items(), key=lambda mover: mover[0] == 0)

    def _melody(self, moves: Tally[int]) -> str:
        down = moves.share(lambda move: move < 0)
        if self.kind == "direction":
            way = "down" if down >= 0.5 else "up"
            return sentences(f"{percent(max(down, 1 - down))} of {self.who}'s moves go {way}")
        steps = 1 - moves.share(self._leaps)
        manner = f"by {'step' if steps >= 0.5 else 'leap'} {percent(max(steps, 1 - steps))}"
        habit = f"when {self.who} moves, it goes {manner} of the time"
        leaps = moves.where(self._leaps)
        if not leaps:
            return sentences(habit)
        if self.kind == "steps":
            up = leaps.share(lambda move: move > 0)
            way = "up" if up >= 0.5 else "down"
            return sentences(habit, f"{percent(max(up, 1 - up))} of its leaps go {way}")
        wide = moves.share(lambda move: abs(move) > 7)
        return sentences(
            habit,
            f"its commonest leap is {self._size(leaps.by(abs).commonest)}, and "
            + (f"{percent(wide)} of its moves are" if wide else "none is")
            + " wider than a fifth",
        )

    def _text(self, move: int) -> str:
        if move == 0:
            return "no move"
        arrow = "↑" if move > 0 else "↓"
        if self.kind == "semitones":
            return arrow + (
                intervals.short(abs(move)) if abs(move) < WIDEST_MOVE else "over an octave"
            )
        return arrow if self.kind == "direction" else f"{arrow}{self._size(move)}"

    def _size(self, move: int) -> str:
        if self.kind == "steps":
            return "step" if abs(move) == 1 else "leap"
        named = {1: "a semitone", 2: "a tone", WIDEST_MOVE: "more than an octave"}
        return named.get(abs(move)) or intervals.spoken(abs(move))

    def _noun(self, move: int) -> str:
        if move == 0:
            return "a repeated note" if self.cast.unit == "note" else "a held or repeated note"
        if self.kind == "steps":
            return f"a {self._size(move)} {'up' if move > 0 else 'down'}"
        way = "a rise" if move > 0 else "a fall"
        return way if self.kind == "direction" else f"{way} of {self._size(move)}"

    def _verb(self, move: int, ending: str) -> str:
        if move == 0:
            return "repeats its note" if self.cast.unit == "note" else f"stay{ending} put"
        if self.kind == "steps":
            return f"{self._size(move)}{ending} {'up' if move > 0 else 'down'}"
        way = ("rise" if move > 0 else "fall") + ending
        return way if self.kind == "direction" else f"{way} {self._size(move)}"


class RelativeMotion(Motion):
    @property
    def topic(self) -> str:
        return "relative motion"

    @property
    def place(self) -> str:
        return f" of {self.who}"

    @property
    def title(self) -> str:
        return self.topic + self.place

    @property
    def looks_at(self) -> str:
        return f"whether {self.who} move in oblique, contrary, similar or exactly parallel motion"

    def text(self, value: Numbers) -> str:
        return RELATIVE[value[0]]

    def words(self, value: Numbers) -> str:
        return self.text(value) + " motion" * bool(value[0])

    def event(self, value: Numbers) -> str:
        return f"{self.who} {f'move in {self.words(value)}' if value[0] else 'stay put'}"

    def detail(self, value: Numbers) -> str:
        return f"{self.words(value)}: {MEANINGS[value[0]]}"

    def scale(self, values: Collection[Numbers]) -> Sequence[Numbers] | None:
        return [(kind,) for kind in range(len(RELATIVE))]

    def summary(self, tally: Tally[Numbers]) -> str:
        both = tally.by(lambda value: value[0] if value[0] > OBLIQUE else None)
        if not both:
            return sentences(f"{self.who} never move at once")
        return sentences(
            f"when {self.who} both move, the motion is contrary {percent(both[CONTRARY])} of the "
            f"time, similar {percent(both[SIMILAR])} and exactly parallel {percent(both[PARALLEL])}"
        )
