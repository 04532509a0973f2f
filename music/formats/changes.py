"""Turn the metre, tempo and key marks found in a file into the tidy lists that a song holds."""

from collections.abc import Iterable
from dataclasses import replace

from music.song import Change


def tidy(changes: Iterable[Change], default: Change | None = None) -> tuple[Change, ...]:
    """Changes in order, one to a moment (the last given), without those that change nothing."""
    latest = {0: default} if default else {}
    latest.update((change.start, change) for change in changes)
    kept: list[Change] = []
    for start in sorted(latest):
        if not kept or replace(kept[-1], start=start) != latest[start]:
            kept.append(latest[start])
    return tuple(kept)
