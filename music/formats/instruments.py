"""General MIDI programs for instruments that a file only names."""


def program_for(name: str) -> int:
    """The program, counted from 0, that music21 knows for a name. Anything else is a piano."""
    from music21 import exceptions21, instrument

    try:
        return instrument.fromString(name[:60]).midiProgram or 0
    except exceptions21.InstrumentException:
        return 0
