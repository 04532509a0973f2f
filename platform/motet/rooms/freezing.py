"""A room's song as it stands, with its credits, to be taken out of the room."""

from dataclasses import dataclass, replace

from django.http import HttpResponse

from composer import Arrangement, mixed, swung
from motet.errors import RefusedError
from motet.library import exports
from motet.library.playable import Playable
from motet.rooms import history
from motet.rooms.credits import Credits, credits_of
from motet.rooms.mixes import as_heard, rendered
from motet.rooms.models import Room
from music import Song, storage


@dataclass(frozen=True)
class Frozen:
    title: str
    written: Song  # without its swing
    swing: int
    playable: Playable
    credits: Credits

    @property
    def song(self) -> bytes:
        return storage.pack(self.written)

    def download(self, format: exports.Format, asker: str) -> HttpResponse:
        song = self.written if format == "musicxml" else swung(self.written, self.swing)
        return exports.download(song, self.title, format, asker)


def freeze(room: Room, seq: int | None = None) -> Frozen:
    """As of the latest edit, whether or not the room has heard it yet, or else as of `seq`."""
    at = room.seq if seq is None else seq
    arrangement = Arrangement.model_validate(history.document_at(room, at))
    if seq is not None and (version := room.versions.filter(seq=seq).first()):
        song, playable = storage.unpack(bytes(version.song))[0], Playable(**version.mix["song"])
    else:
        audible = mixed(rendered(arrangement), arrangement)
        song, playable = audible.song, as_heard(audible, arrangement.swing)
    if not song.parts:
        raise RefusedError("This room has no music yet.", status=409)
    credits = credits_of(room, arrangement, at)
    song = replace(song, title=room.title, credits=credits.lines())
    return Frozen(room.title, song, arrangement.swing, playable, credits)
