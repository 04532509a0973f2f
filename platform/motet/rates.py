"""Rate limits. They count per person wherever there is one, since a school shares an address."""

import time
from dataclasses import dataclass

from django.core.cache import cache

from motet import audit
from motet.errors import RefusedError


@dataclass(frozen=True)
class Rate:
    what: str
    per_minute: int
    advice: str = "Wait a moment and try again."

    def count(self, who: object) -> None:
        """Note one more use by `who`, and refuse it if that is too many this minute."""
        excess = self._add(who, 1) - self.per_minute
        if excess == 1:
            audit.warn(f"refused more than {self.per_minute} {self.what} in a minute", who=who)
        if excess > 0:
            raise RefusedError(
                f"That is more than {self.per_minute} {self.what} in a minute. {self.advice}",
                status=429,
            )

    def refund(self, who: object) -> None:
        """Take back a use that turned out to be harmless."""
        self._add(who, -1)

    def _add(self, who: object, uses: int) -> int:
        key = f"rate:{self.what.replace(' ', '-')}:{who}:{int(time.time() // 60)}"
        cache.add(key, 0, timeout=120)
        return cache.incr(key, uses)
