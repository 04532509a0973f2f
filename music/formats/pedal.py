"""From the moves of a sustain pedal to the stretches for which it is down."""

from collections.abc import Iterable

from music.song import Pedal


def presses(moves: Iterable[tuple[int, bool]], end: int) -> Pedal:
    """`moves` are times in order, each with whether the pedal is then down. It lifts at `end`."""
    found, since = [], None
    for time, down in (*moves, (end, False)):
        if down and since is None:
            since = time
        elif not down and since is not None:
            if since < time:
                found.append((since, time))
            since = None
    return tuple(found)
