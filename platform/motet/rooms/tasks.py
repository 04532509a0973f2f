import logging

from django.db import transaction
from django.db.models import F

from motet.errors import RefusedError
from motet.rooms.messages import MixMessage, announce
from motet.rooms.mixes import mix
from motet.rooms.models import Rendering, Room
from motet.runtime.workers import app
from music import storage

logger = logging.getLogger(__name__)

FAULT = "These fragments would not fit together. That is Motet's fault, and your choices are saved."


def request_rendering(room_id: object) -> None:
    # If the request is lost, the next client to sync finds the rendering behind and asks again.
    transaction.on_commit(lambda: render_room.delay(str(room_id)), robust=True)


@app.task(queue="live")
def render_room(room_id: str) -> None:
    """Recompose and score the room as it is now. A burst of edits is rendered once."""
    behind = Room.objects.filter(pk=room_id, seq__gt=F("rendering__seq"))
    room = behind.annotate(flow_before=F("rendering__flow")).first()
    if room is None:
        return
    message, packed, flow = MixMessage(seq=room.seq, mix=None), b"", None
    try:
        song, message.mix = mix(room.arrangement)
        packed = storage.pack(song)
        flow = None if message.mix.flow.reason else message.mix.flow.total
    except RefusedError as error:
        message.problem = str(error)
    except Exception:
        logger.exception("Room %s could not be rendered at %s", room_id, room.seq)
        message.problem = FAULT
    if flow is not None and room.flow_before is not None:
        message.moved = flow - room.flow_before
    text = message.model_dump_json()
    with transaction.atomic():
        older = Rendering.objects.filter(room=room, seq__lt=room.seq)
        if older.update(seq=room.seq, flow=flow, song=packed, message=text):
            room.log.filter(seq=room.seq).update(moved=message.moved)
            announce(room_id, text)
