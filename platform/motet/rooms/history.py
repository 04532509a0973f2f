"""A room's log, read back and put into words."""

from pydantic import TypeAdapter

from composer import Arrangement, Edit, Place, Prefer, SetTempo, Shelve, Unshelve
from motet.library.models import Revision
from motet.rooms.messages import Entry, LogMessage
from motet.rooms.models import Op, Room

RECENT = 30

parse_edit = TypeAdapter[Edit](Edit).validate_python


def log_since(room: Room, seq: int) -> LogMessage:
    unseen = room.log.filter(seq__gt=max(seq, room.seq - RECENT), seq__lte=room.seq)
    return log_message(room, list(unseen.select_related("author")))


def log_message(room: Room, ops: list[Op]) -> LogMessage:
    entries = [
        Entry(
            seq=op.seq,
            id=op.op_id,
            author=op.author_id,
            name=str(op.author or "Someone"),
            words=("undid a change and " if op.undoes else "") + _words(parse_edit(op.edit)),
        )
        for op in ops
    ]
    arrangement = Arrangement.model_validate(room.arrangement)
    return LogMessage(seq=room.seq, arrangement=arrangement, entries=entries)


def _words(edit: Edit) -> str:
    match edit:
        case Shelve():
            return f"added {_title(edit.song)} to the shelf"
        case Unshelve():
            return f"took {_title(edit.song)} off the shelf"
        case Place():
            if edit.source is None:
                return f"took the {edit.kind} out"
            bars = ", bars {}–{}".format(*edit.source.bars) if edit.source.bars else ""
            return f"took the {edit.kind} from {_title(edit.source.song)}{bars}"
        case Prefer():
            return f"put the {edit.first} first"
        case SetTempo():
            return f"set the tempo to {edit.tempo}" if edit.tempo else "reset the tempo"


def _title(song: str) -> str:
    return Revision.objects.values_list("title", flat=True).get(pk=song)
