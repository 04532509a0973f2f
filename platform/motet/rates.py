"""Rate limits. They count per person wherever there is one, since a school shares an address."""

import time
from dataclasses import dataclass

from django.core.cache import cache

from motet.errors import RefusedError


@dataclass(frozen=True)
class Rate:
    what: str
    per_minute: int

    def count(self, who: object) -> None:
        """Note one more use by `who`, and refuse it if that is too many this minute."""
        key = f"rate:{self.what.replace(' ', '-')}:{who}:{int(time.time() // 60)}"
        cache.add(key, 0, timeout=120)
        if cache.incr(key) > self.per_minute:
            raise RefusedError(
                f"That is more than {self.per_minute} {self.what} in a minute. "
                "Wait a moment and try again.",
                status=429,
            )
