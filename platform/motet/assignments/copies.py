"""What is handed in, as a copy that needs nothing else to be shown."""

from motet.lessons.handing_in import WrittenWork
from motet.library.playable import Playable
from motet.rooms.credits import Credits
from motet.rooms.freezing import Frozen
from motet.schema import Schema
from music import storage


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
        return Frozen(self.title, storage.unpack(packed)[0], self.swing, self.song, self.credits)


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
