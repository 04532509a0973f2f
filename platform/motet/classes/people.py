"""Who teaches a class, and taking people out of it."""

from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver

from motet.accounts import invitations
from motet.accounts.models import Invitation, Person
from motet.classes import actions, groups
from motet.classes.live import announce
from motet.classes.models import Classroom, Membership, TeacherInvitation
from motet.errors import RefusedError
from motet.rooms import actions as rooms


@transaction.atomic
def invite_teacher(classroom: Classroom, sender: Person) -> Invitation:
    label = f"A co-teacher for {classroom}"[:60]
    invitation = invitations.invite(Invitation.Kind.COLLEAGUE, sender, label)
    classroom.invitations.create(invitation=invitation)
    return invitation


@transaction.atomic
def add_teacher(classroom: Classroom, person: Person) -> None:
    teaching = {"teaches": True, "group": None}
    classroom.memberships.update_or_create(person=person, defaults=teaching)
    for group in classroom.groups.select_related("room"):
        rooms.admit(group.room, person)
    announce(classroom.pk, "class")


@transaction.atomic
def accept_invitation(offer: TeacherInvitation, person: Person) -> None:
    if invitations.use_up(offer.invitation):
        add_teacher(offer.classroom, person)


@transaction.atomic
def remove(member: Membership, by: Person) -> None:
    """Their work is kept out of sight, and is there again if they come back."""
    if member.teaches:
        teachers = member.classroom.memberships.select_for_update().filter(teaches=True)
        senior, *others = teachers.order_by("pk")
        if not others:
            raise RefusedError("A class needs a teacher. Add another first, or archive the class.")
        if member == senior and member.person != by:
            raise RefusedError(f"{member.person} was here first, and leaves only by choice.", 403)
    withdraw(member)


def withdraw(member: Membership) -> None:
    classroom = member.classroom
    if member.teaches:
        actions.stop_preview(member)
        sent = {"sender": member.person, "teacherinvitation__classroom": classroom}
        Invitation.objects.filter(**sent).delete()  # or they could let themselves back in
    groups.show_out(member)
    member.delete()
    announce(classroom.pk, "class")


@receiver(invitations.accepted)
def seat_new_teacher(invitation: Invitation, person: Person, **_: Any) -> None:
    if offer := TeacherInvitation.objects.filter(invitation=invitation).first():
        add_teacher(offer.classroom, person)


@receiver(post_save, sender=Person)
def announce_person(instance: Person, created: bool, **_: Any) -> None:
    """They have signed in, or have a new name."""
    if not created:
        for class_id in instance.memberships.values_list("classroom", flat=True):
            announce(class_id, "people", teachers_only=True)
