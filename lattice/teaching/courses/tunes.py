"""The tunes of a listening course, as clips and exercises."""

from dataclasses import dataclass
from typing import Any

import numpy as np

import music
from lattice.teaching.lesson import Clip, WritingTask
from lattice.teaching.phrases import BLANK, Phrase


@dataclass(frozen=True)
class Songbook:
    """Each tune is its metre, its tempo, C or Am, and then ABC in quarter notes. A plan counts
    notes from 1."""

    tunes: dict[str, str]

    def phrase(self, name: str) -> Phrase:
        metre, qpm, key, body = self.tunes[name].split(maxsplit=3)
        song = music.read_bytes(f"X:1\nM:{metre}\nL:1/4\nK:{key}\n{body}\n".encode())
        notes, time = song.pitched, song.metres[0]
        return Phrase(
            pitch=notes.pitch[:, None].tolist(),
            lengths=(np.diff(notes.onset, append=song.end) / music.QUARTER).tolist(),
            mode="minor" if key == "Am" else "major",
            metre=(time.numerator, time.denominator),
            start=int(notes.onset[0]) / music.QUARTER,
            qpm=int(qpm),
        )

    def clip(self, plan: str | dict[str, Any]) -> Clip:
        told: dict[str, Any] = {"tune": plan} if isinstance(plan, str) else dict(plan)
        phrase = self.phrase(told.pop("tune")) if "tune" in told else None
        marked = tuple((note - 1, 0) for note in told.pop("mark", ()))
        return Clip(phrase=phrase, marked=marked, **told)

    def task(self, plan: dict[str, Any]) -> WritingTask:
        """The notes at `free` are blank, unless the pupil starts `from` another tune."""
        original = self.phrase(plan["tune"])
        free = [note - 1 for note in plan["free"]]
        start = np.array(original.pitch)
        start[free] = BLANK
        return WritingTask(
            kind=plan["kind"],
            prompt=plan["prompt"],
            original=original,
            start=self.phrase(plan["from"]).pitch if "from" in plan else start.tolist(),
            free=tuple((note, 0) for note in free),
            choices=self.phrase(plan["choices"]).pitch if "choices" in plan else (),
        )
