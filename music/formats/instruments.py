"""General MIDI programs for instruments that a file only names."""

from functools import lru_cache


def program_for(name: str) -> int:
    """The program, counted from 0, that music21 knows for a name. Anything else is a piano."""
    return _look_up(" ".join(name[:60].split()[:6])) if name.strip() else 0


@lru_cache(maxsize=1024)
def _look_up(name: str) -> int:
    from music21 import exceptions21, instrument

    try:
        return instrument.fromString(name).midiProgram or 0
    except exceptions21.InstrumentException:
        return 0
