"""A trace for each stop of the difficulty knob, learned in steps that can be stored.

An easier teacher does not just skip the hard rules: it finds simpler ones in their place. That
takes seconds, so it is done beforehand, and turning a knob needs no learning.
"""

import base64
import json
import zlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np

from lattice.rules.collection import Collection
from lattice.rules.learning import DEFAULTS, resume
from lattice.rules.trace import VERSION, Settings, Trace, load

DIFFICULTIES = (2, 3, 4, 5, 6, 7)


@dataclass(frozen=True)
class Rulebook:
    traces: tuple[Trace, ...]  # in the order of learning: first, the one that was asked for
    finished: int = 0  # how many of them are complete
    bookmark: bytes = field(default=b"", repr=False)  # where the teacher of the next one stopped

    @staticmethod
    def start(collection: Collection, settings: Settings = DEFAULTS) -> "Rulebook":
        """An empty book. Raises `TooLittleError` if there is too little music."""
        collection.require_enough()
        stops = dict.fromkeys([settings.difficulty, *reversed(DIFFICULTIES)])
        return Rulebook(
            tuple(Trace.start(collection, replace(settings, difficulty=stop)) for stop in stops)
        )

    @property
    def trace(self) -> Trace:
        return self.traces[0]

    @property
    def ready(self) -> bool:
        """Whether `trace` is complete."""
        return self.finished > 0

    @property
    def done(self) -> bool:
        return self.finished == len(self.traces)

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        begun = [len(t.rules) / (t.settings.rules + 1) for t in self.traces[self.finished :]]
        return (self.finished + min(sum(begun), 0.99)) / len(self.traces)

    def turned(
        self,
        difficulty: float | None = None,
        satisfaction: float | None = None,
        deviation: float | None = None,
        seed: int | None = None,
    ) -> Trace:
        """The trace at these positions of the knobs. None leaves a knob where it was learned."""
        knobs: dict[str, Any] = {"satisfaction": satisfaction, "deviation": deviation, "seed": seed}
        knobs = {name: value for name, value in knobs.items() if value is not None}
        trace = self.trace
        if difficulty is not None:
            wanted = replace(trace.settings, difficulty=difficulty).difficulty
            trace = min(self.traces, key=lambda trace: abs(trace.settings.difficulty - wanted))
        settings, rules = replace(trace.settings, **knobs), trace.rules
        if satisfaction is not None:  # gaps bunch together, so the knob goes by their rank
            rules = rules[: 1 + round(satisfaction * (len(rules) - 1))]
        return Trace(trace.corpus, settings, rules)

    def to_json(self) -> str:
        bookmark = base64.b64encode(zlib.compress(self.bookmark, 1)).decode()
        return json.dumps({"version": VERSION} | asdict(self) | {"bookmark": bookmark})

    @staticmethod
    def from_json(text: str | bytes) -> "Rulebook":
        def build(stored: dict[str, Any]) -> Rulebook:
            traces = tuple(map(Trace.from_dict, stored["traces"]))
            bookmark = zlib.decompress(base64.b64decode(stored["bookmark"]))
            return Rulebook(traces, stored["finished"], bookmark)

        return load(text, "rulebook", build)


def study(collection: Collection, book: Rulebook, device: str = "cpu") -> Iterator[Rulebook]:
    """Yield the book after each short step of learning. It can be taken up from any of them."""
    while not book.done:
        at, traces = book.finished, list(book.traces)
        bookmark = np.frombuffer(book.bookmark, "<f8") if book.bookmark else None
        lesson = resume(traces[at], collection, bookmark, device)
        while not lesson.done:
            if rule := lesson.step():
                traces[at] = traces[at].add(rule)
            bookmark_bytes = b"" if lesson.done else lesson.bookmark.astype("<f8").tobytes()
            book = Rulebook(tuple(traces), at + lesson.done, bookmark_bytes)
            yield book
