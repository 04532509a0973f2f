"""Undo and redo, which are each person's own and never erase another's work."""

from composer import Change, edits
from composer.anchoring import anchoring
from composer.transposing import following
from motet.accounts.models import Person
from motet.errors import RefusedError
from motet.rooms import history, sources
from motet.rooms.desk import Desk
from motet.rooms.models import Op, Room


def reverse(desk: Desk, person: Person, way: Op.Next, op_id: str) -> str | None:
    """Undo the person's latest edit or redo their latest undo. Returns why not, if it is not done.

    An attempt that fails is logged too, so that a resend cannot take back something else, and the
    next attempt goes on to the edit before.
    """
    log, undoing = desk.room.log, way == Op.Next.UNDO
    latest = log.filter(author=person, next=way).last()
    new_edits = log.filter(author=person, reverses=None).exclude(words="")
    try:
        if latest is None or (not undoing and new_edits.filter(seq__gt=latest.seq).exists()):
            raise RefusedError(f"You have nothing to {way}.")
        log.filter(pk=latest.pk).update(next=Op.Next.NEITHER)
        original = log.filter(seq=latest.reverses or latest.seq)
        seq, words = original.values_list("seq", "words").get()
        desk.append(
            person,
            _way_back(desk.room, latest),
            op_id,
            carried=latest.carried,
            words=f"{'undid' if undoing else 'redid'}: {words}",
            credit="",
            next=Op.Next.REDO if undoing else Op.Next.UNDO,
            reverses=seq,
        )
    except RefusedError as error:
        desk.append(person, [], op_id)
        return str(error)
    original.update(undone=undoing)
    return None


def _way_back(room: Room, op: Op) -> list[Change]:
    changes, inverse = ([Change(**c) for c in each] for each in (op.changes, op.inverse))
    try:
        back = room.draft.edited(inverse).arrangement
    except edits.EditError:
        back = None
    if back is None or not edits.stands(changes, room.document):
        raise RefusedError("Someone has changed that since, so it stays as they left it.")
    if not op.carried:
        # What the edit anchored stays so, if others' music has come to depend on it.
        needed = {change.at for change in anchoring(back, sources.LIBRARY)}
        return [change for change in inverse if change.at not in needed]
    # What has been written since the key changed goes back with it.
    then = history.document_at(room, op.seq)
    return inverse + [
        change
        for change in following(room.arrangement, back, sources.LIBRARY)
        if edits.value_at(then, change.at) != edits.value_at(room.document, change.at)
    ]
