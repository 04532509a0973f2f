"""Learn a collection's rules."""

from collections.abc import Iterator, Sequence
from itertools import islice

from lattice.arrays import device_named
from lattice.rules.chords.teacher import ChordLesson
from lattice.rules.collection import Collection
from lattice.rules.sequences.teacher import SequenceLesson
from lattice.rules.trace import Corpus, Rule, Settings, Trace
from music.time import Floats

DEFAULTS = Settings()

Lesson = ChordLesson | SequenceLesson


def learn(
    collection: Collection,
    settings: Settings = DEFAULTS,
    after: Sequence[Rule] = (),
    device: str = "cpu",
) -> Iterator[Rule]:
    """Yield rules as they are found, leaving out as many as `after` has.

    `device` is "cpu", "cuda" or "auto". To stop and go on later without
    doing the work again, use `study`.
    """
    lesson = resume(Trace.start(collection, settings), collection, None, device)
    return islice(_rules(lesson), len(after), None)


def learn_trace(
    collection: Collection, settings: Settings = DEFAULTS, device: str = "cpu"
) -> Trace:
    """The whole trace at once."""
    return Trace(Corpus.of(collection), settings, tuple(learn(collection, settings, (), device)))


def resume(trace: Trace, collection: Collection, bookmark: Floats | None, device: str) -> Lesson:
    collection.require_enough()
    trace.require_from(collection)
    kind = ChordLesson if trace.settings.n == 1 else SequenceLesson
    return kind(collection, trace.settings, trace.rules, bookmark, device_named(device))


def _rules(lesson: Lesson) -> Iterator[Rule]:
    while not lesson.done:
        if rule := lesson.step():
            yield rule
