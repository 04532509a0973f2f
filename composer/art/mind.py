"""The two layers together: hear a note, or choose one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from composer.art.components import BUILT_IN, Component, Moment, Nomination, Slot
from composer.art.creative import CreativeLayer, Nominee
from composer.art.memory import Memory
from composer.art.settings import Settings
from composer.art.tuning import Tuner
from music import Key

Extra = Iterable[Callable[[Settings], Component]]  # usually classes
NOBODY = "nobody"


@dataclass(frozen=True)
class Step:
    """A note that was composed, and how it came to be chosen."""

    slot: Slot
    winner: Nominee
    nominees: tuple[Nominee, ...]
    limits: tuple[str, ...]  # those that ruled something out, each finishing "It had to…"
    choices: int  # how many pitches they left
    peak: float  # of the Wundt curve, as it was tuned at the time
    node: int  # of the creative layer, which took the note in
    nodes: dict[str, int]  # how many each memory had afterwards

    @property
    def pitch(self) -> int:
        return self.winner.pitch


class Composer:
    """It learns from every note, whoever chose it. `key` and `span` may change between notes."""

    def __init__(self, settings: Settings, key: Key, span: range, extra: Extra = ()) -> None:
        self.settings, self.key, self.span = settings, key, span
        own: Extra = (kind for name, kind in BUILT_IN.items() if name in settings.components)
        self.components = [make(settings) for makers in (own, extra) for make in makers]
        self.creative = CreativeLayer(settings)
        self.tuner = Tuner(self.creative, settings.adventure) if settings.tuning else None
        self.memories: dict[str, Memory] = {
            **{each.name: each.memory for each in self.components if each.memory},
            "creative": self.creative.memory,
        }
        self.line: list[int] = []
        self._last: Slot | None = None
        self._heard_at = [0] * 12  # for each pitch class, the length of the line at its last use

    def hear(self, pitch: int, slot: Slot) -> None:
        self._learn(pitch, self._moment(slot), own=False)

    def choose(self, slot: Slot) -> Step:
        moment = self._moment(slot)
        limits, decider = self._narrow(moment)
        asked = ((each.name, each.nominate(moment)) for each in self.components)
        nominations = {name: nomination for name, nomination in asked if nomination}
        for name, (pitch, _) in nominations.items():
            if pitch not in moment.allowed:
                raise ValueError(f"the component “{name}” nominated {pitch}, which is not allowed")
        if not nominations:
            nominations[NOBODY] = Nomination(moment.nearest(moment.allowed), "The nearest note")
        nominees, peak = self.creative.judge(nominations), self.creative.peak
        winner = self.creative.pick(nominees, decider)
        node = self._learn(winner.pitch, moment, own=True)
        nodes = {name: len(memory.long_term) for name, memory in self.memories.items()}
        return Step(slot, winner, nominees, limits, len(moment.allowed), peak, node, nodes)

    def _moment(self, slot: Slot) -> Moment:
        return Moment(slot, self.key, self.span, self.line, self._last, self.span)

    def _narrow(self, moment: Moment) -> tuple[tuple[str, ...], str | None]:
        """Apply the limits. Returns those that were felt, and whose left only one pitch."""
        limits = [(limit, each.name) for each in self.components for limit in each.limits(moment)]
        limits += [(limit, NOBODY) for limit in self.tuner.limits(self.line)] if self.tuner else []
        before = self.line[-1] if self.line else self.span[len(self.span) // 2]
        # Rewards often tie, and the first pitch then wins. In any fixed order, that makes loops.
        heard, felt, decider = self._heard_at, [], None
        allowed = sorted(self.span, key=lambda pitch: (heard[pitch % 12], abs(pitch - before)))
        for limit, owner in sorted(limits, key=lambda each: each[0].priority):
            if 0 < len(left := list(filter(limit.allows, allowed))) < len(allowed):
                allowed, decider = left, owner if len(left) == 1 else None
                felt.append(limit.why)
        moment.allowed = allowed
        return tuple(dict.fromkeys(felt)), decider

    def _learn(self, pitch: int, moment: Moment, own: bool) -> int:
        for each in self.components:
            each.learn(pitch, moment)
        node = self.creative.memory.learn(pitch % 12)
        self.line.append(pitch)
        self._last, self._heard_at[pitch % 12] = moment.slot, len(self.line)
        if self.tuner:
            self.tuner.learn(self.line, own)
        return node
