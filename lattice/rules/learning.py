"""Learn a collection's rules."""

from collections.abc import Iterator, Sequence

from lattice.arrays import device_named
from lattice.rules.chords.teacher import learn_chords
from lattice.rules.collection import Collection
from lattice.rules.sequences.teacher import learn_sequences
from lattice.rules.trace import Corpus, Rule, Settings, Trace

DEFAULTS = Settings()


def learn(
    collection: Collection,
    settings: Settings = DEFAULTS,
    after: Sequence[Rule] = (),
    device: str = "cpu",
) -> Iterator[Rule]:
    """Yield rules as they are found. Given the rules so far as `after`, it yields the rest."""
    collection.require_enough()
    loop = learn_chords if settings.n == 1 else learn_sequences
    return loop(collection, settings, after, device_named(device))


def learn_trace(
    collection: Collection, settings: Settings = DEFAULTS, device: str = "cpu"
) -> Trace:
    """The whole trace at once."""
    return Trace(Corpus.of(collection), settings, tuple(learn(collection, settings, (), device)))
