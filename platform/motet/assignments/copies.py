"""What is handed in, as a copy that needs nothing else to be shown."""

import re
from dataclasses import replace

from motet.lessons.handing_in import WrittenWork
from motet.library.playable import Playable
from motet.rooms.credits import MACHINE, Credits
from motet.rooms.freezing import Frozen
from motet.schema import Schema
from music import storage

NOBODY = "Someone"


class HandedAnswer(Schema):
    item: int
    known: str
    new: str


class MashupCopy(Schema):
    """It has no flow score, so that nobody is marked by one."""

    title: str
    song: Playable
    swing: int
    credits: Credits

    def thawed(self, packed: bytes) -> Frozen:
        song = replace(storage.unpack(packed)[0], credits=self.credits.lines())
        return Frozen(self.title, song, self.swing, self.song, self.credits)

    def forget(self, name: str) -> None:
        """Leave their deeds in the credits, as a room does, without saying whose they were."""
        helped = re.compile(rf"(?<= for ){re.escape(name)}(?=$|[,;]| and )")
        for credit in self.credits.people:
            if credit.name == MACHINE:
                credit.words = helped.sub(NOBODY, credit.words)
            elif credit.name == name:
                credit.name = NOBODY


class Copy(Schema):
    summary: str
    answers: list[HandedAnswer] = []
    mashup: MashupCopy | None = None
    writing: WrittenWork | None = None

    @classmethod
    def of_mashup(cls, room: Frozen) -> "Copy":
        mashup = MashupCopy(
            title=room.title, song=room.playable, swing=room.swing, credits=room.credits
        )
        return cls(summary=room.title, mashup=mashup)

    @classmethod
    def of_writing(cls, work: WrittenWork) -> "Copy":
        return cls(summary=work.exercise.title[:120], writing=work)
