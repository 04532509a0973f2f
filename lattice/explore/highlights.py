"""Ways in to the three things that the paper reports as new to music theory."""

from dataclasses import dataclass

from lattice.names import describe
from lattice.names.description import read
from lattice.names.intervals import CONSONANT
from lattice.names.parallels import resolution
from lattice.rules import Collection
from lattice.rules.counting import key_of

TRITONE = "6"


@dataclass(frozen=True)
class Novelty:
    name: str
    id: str
    context: str | None
    cell: str | None
    sentence: str


def novelties(collection: Collection) -> tuple[Novelty, ...]:
    """Those that this music has the voices, and the tritones, to show."""
    voices, found = collection.voices, []
    if len(voices) > 2:
        found.append(_commonest(collection, "Figured soprano", f"{voices}.figured-soprano"))
        found.append(_commonest(collection, "Intervals of intervals", f"{voices[:3]}.diff.diff"))
    pairs = (f"{upper}B" for upper in voices[:-1])  # dissonance is judged against the bass
    ids = [f"{pair}.diff.mod12_given_{pair}.diff.mod12.back1" for pair in pairs]
    id = max(ids, key=lambda id: _unresolved(collection, id), default=None)
    if id and _unresolved(collection, id):
        reading = read(collection, id)
        if said := resolution(reading, reading.context_at(TRITONE)):
            cell, text = key_of(said.about[-1][1]), f"{said.sentence} {reading.caveat}".strip()
            found.append(Novelty("Tritones that do not resolve", id, TRITONE, cell, text))
    return tuple(found)


def _commonest(collection: Collection, name: str, id: str) -> Novelty:
    reading = read(collection, id)
    cell = key_of(reading.cells[int(reading.counts.cells.counts.argmax())])
    return Novelty(name, id, None, cell, describe(collection, id).sentence)


def _unresolved(collection: Collection, id: str) -> int:
    """How many times two voices go from a tritone to another dissonance."""
    reading = read(collection, id)
    tritones = reading.within(reading.contexts.index.get(TRITONE, -1)) & reading.moved
    return int((tritones & reading.having(lambda size: size[0] not in CONSONANT)).sum())
