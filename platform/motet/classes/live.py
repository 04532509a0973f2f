"""Telling a class's open pages that something has changed.

A message is only a topic's name. Pages then ask the API again, which decides what each may see.
"""

from uuid import UUID

from motet import sockets
from motet.accounts.models import Person
from motet.classes.models import Membership


def announce(class_id: UUID, topic: str, *, teachers_only: bool = False) -> None:
    """Once this transaction commits, refresh the pages that watch `topic`."""
    sockets.announce(_group(class_id, teachers_only), topic, recheck=topic == "class")


def _group(class_id: UUID, teachers_only: bool) -> str:
    return f"class.{class_id}.{'teachers' if teachers_only else 'all'}"


class ClassConsumer(sockets.MemberConsumer):
    def admit(self, person: Person) -> list[str]:
        class_id = self.scope["url_route"]["kwargs"]["class_id"]
        member = Membership.objects.filter(classroom=class_id, person=person).first()
        audiences = sorted({False, member.teaches}) if member else []
        return [_group(class_id, teachers_only) for teachers_only in audiences]
