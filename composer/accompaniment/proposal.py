from dataclasses import dataclass

import scoring
from composer.arrangement import Source
from music import Analysis, Key, Song


@dataclass(frozen=True)
class Proposal:
    """A melody with parts that were written for it. The song states their chords."""

    song: Song
    lead: int  # which part is the melody
    key: Key
    flow: scoring.Flow
    style: Source | None = None  # a four-part setting has none

    @property
    def backing(self) -> Song:
        return self.song.only(*(at for at in range(len(self.song.parts)) if at != self.lead))

    @property
    def analysis(self) -> Analysis:
        return Analysis(self.lead, self.key, self.song.chords)
