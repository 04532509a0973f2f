"""The creative layer, which picks the nominee that would teach it the right amount."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import exp

from composer.art.components import Nomination
from composer.art.components.paper import DIGITS
from composer.art.settings import Settings

LOWEST_PEAK = 0.02


@dataclass(frozen=True)
class Nominee:
    component: str
    pitch: int
    why: str
    change: float  # δW: how much it would alter the creative layer's memory, from 0 to 1
    reward: float


def wundt(change: float, peak: float) -> float:
    """Pleasure in novelty: none in what is known already, 1 at `peak`, and less beyond it."""
    return change / peak * exp(1 - change / peak)


class CreativeLayer:
    def __init__(self, settings: Settings) -> None:
        self.memory = settings.memory("creative", 12)
        self.peak = settings.creative_peak or LOWEST_PEAK ** (1 - settings.adventure)
        self._last_won: dict[str, int] = {}

    def judge(self, nominations: Mapping[str, Nomination]) -> tuple[Nominee, ...]:
        changes = self.memory.imagine().change.round(DIGITS).clip(0).tolist()
        return tuple(
            Nominee(name, pitch, why, changes[pitch % 12], wundt(changes[pitch % 12], self.peak))
            for name, (pitch, why) in nominations.items()
        )

    def pick(self, nominees: tuple[Nominee, ...], favoured: str | None = None) -> Nominee:
        """Equal rewards go to the `favoured` component, or else they take turns, the last first."""

        def merit(nominee: Nominee) -> tuple[float, bool, int]:
            name = nominee.component
            return nominee.reward, name == favoured, -self._last_won.get(name, 0)

        winner = max(reversed(nominees), key=merit)
        self._last_won[winner.component] = max(self._last_won.values(), default=0) + 1
        return winner
