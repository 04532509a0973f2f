import logging

from django.db import transaction
from django.db.models import F

from composer import Arrangement
from motet.rooms.messages import MixMessage, announce
from motet.rooms.mixes import mix
from motet.rooms.models import Rendering, Room
from motet.runtime.workers import app
from music import storage

logger = logging.getLogger(__name__)


def request_rendering(room_id: object) -> None:
    # If the request is lost, the next client to sync finds the rendering behind and asks again.
    transaction.on_commit(lambda: render_room.delay(str(room_id)), robust=True)


@app.task(queue="live")
def render_room(room_id: str) -> None:
    """Recompose and score the room as it is now. A burst of edits is rendered once."""
    room = Room.objects.filter(pk=room_id, seq__gt=F("rendering__seq")).first()
    if room is None:
        return
    try:
        song, view = mix(Arrangement.model_validate(room.arrangement))
        packed = storage.pack(song)
    except Exception:
        logger.exception("Room %s could not be rendered at %s", room_id, room.seq)
        view, packed = None, b""
    message = MixMessage(seq=room.seq, mix=view).model_dump_json()
    older = Rendering.objects.filter(room=room, seq__lt=room.seq)
    if older.update(seq=room.seq, song=packed, message=message):
        announce(room_id, message)
