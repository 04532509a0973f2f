"""The paper's three components: P, INT and MC."""

from composer.art.components.base import Component, Moment, Nomination
from composer.art.memory import Memory
from composer.art.settings import Settings

WIDEST = 11  # semitones. A wider interval is heard as the same one within the octave.
DIGITS = 9  # rewards that agree this far are equal, so that rounding never picks a note


class Pitch(Component):
    name = "pitch"
    about = "Remembers which notes have gone together, and asks for more of the same."
    memory: Memory

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.memory = settings.memory("pitch", 12)

    def nominate(self, moment: Moment) -> Nomination:
        return _best_match(self.memory, {p: p % 12 for p in moment.allowed}, "notes")

    def learn(self, pitch: int, moment: Moment) -> None:
        self.memory.learn(pitch % 12)


class Interval(Component):
    name = "interval"
    about = "Remembers steps and leaps, wherever they began, and asks for more of the same."
    memory: Memory

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.memory = settings.memory("interval", 2 * WIDEST + 1)

    def nominate(self, moment: Moment) -> Nomination | None:
        if not moment.line:
            return None
        events = {pitch: _event(pitch - moment.line[-1]) for pitch in moment.allowed}
        return _best_match(self.memory, events, "moves")

    def learn(self, pitch: int, moment: Moment) -> None:
        if moment.line:
            self.memory.learn(_event(pitch - moment.line[-1]))


class Continuity(Component):
    name = "continuity"
    about = "Remembers notes that were left hanging, and asks for one next door to them."

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.weights: dict[int, float] = {}  # of the pitches that no neighbour has cancelled

    def nominate(self, moment: Moment) -> Nomination:
        lost = 1 - self.settings.continuity_decay

        def change(pitch: int) -> float:
            cancelled = sum(self.weights[other] for other in self._neighbours(pitch))
            return round(1 - self.weights.get(pitch, 0) + lost * cancelled, DIGITS)

        pitch = max(moment.allowed, key=change)
        words = ("Breaks new ground", "Leads on from a note left hanging", "Joins up loose notes")
        return Nomination(pitch, words[min(len(self._neighbours(pitch)), 2)])

    def learn(self, pitch: int, moment: Moment) -> None:
        for other in self._neighbours(pitch):
            self.weights[other] *= self.settings.continuity_decay
        self.weights[pitch] = 1
        urgency = self.settings.continuity_urgency
        self.weights = {other: w + urgency * (1 - w) for other, w in self.weights.items() if w}

    def _neighbours(self, pitch: int) -> list[int]:
        reach = self.settings.continuity_range
        least = 1 if self.settings.continuity_nearer else reach
        return [other for other in self.weights if least <= abs(other - pitch) <= reach]


def _event(semitones: int) -> int:
    return WIDEST + (semitones % 12 if semitones >= 0 else -(-semitones % 12))


def _best_match(memory: Memory, events: dict[int, int], what: str) -> Nomination:
    probe = memory.imagine()
    choice = probe.choice.round(DIGITS).tolist()
    pitch = max(events, key=lambda pitch: choice[events[pitch]])
    if (fit := choice[events[pitch]]) < 0:
        return Nomination(pitch, f"Comes closest, though no pattern of {what} matches yet")
    return Nomination(pitch, f"Fits {fit:.0%} of a pattern of {what} that it knows")
