from uuid import UUID

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from motet.accounts import invitations
from motet.accounts.identity import person_of
from motet.classes import groups, joining, people
from motet.classes.access import groups_of, seat_in
from motet.classes.api.classes import get_class, list_classes
from motet.classes.api.door import get_door
from motet.classes.api.people import list_cards
from motet.classes.models import TeacherInvitation
from motet.errors import RefusedError
from motet.pages import app_page


def classes(request: HttpRequest) -> HttpResponse:
    person = person_of(request)
    role = person.role if person else "guest"
    return app_page(request, "classes", "Classes", classes=list_classes(request), role=role)


@login_required
def classroom(request: HttpRequest, class_id: UUID) -> HttpResponse:
    view = get_class(request, class_id)
    return app_page(request, "class", view.title, initial=view)


@login_required
@never_cache
def cards(request: HttpRequest, class_id: UUID) -> HttpResponse:
    return app_page(
        request,
        "cards",
        "Login cards",
        cards=list_cards(request, class_id),
        classroom=get_class(request, class_id),
        door=get_door(request, class_id),
    )


@login_required
def group_room(request: HttpRequest, class_id: UUID, group_id: int) -> HttpResponse:
    seat = seat_in(request, class_id)
    group = get_object_or_404(groups_of(seat), pk=group_id)
    groups.let_in(group, seat.person)
    return redirect(group.room)


def join(request: HttpRequest, key: str | None = None) -> HttpResponse:
    """With the key from a QR code, there is no code to type."""
    person = person_of(request)
    found = joining.open_door(request, key) if key else None
    if found and found.memberships.filter(person=person).exists():
        return redirect(found)
    account = person and not person.is_guest and {"name": str(person), "pupil": person.is_pupil}
    door = found and {"key": key, "title": found.title}
    props = {"door": door, "account": account or None, "school": settings.SCHOOL_NAME}
    return app_page(request, "join-class", "Join a class", "app.html", **props)


def teach(request: HttpRequest, code: str) -> HttpResponse:
    """Where a co-teacher's link leads."""
    offer = TeacherInvitation.objects.filter(invitation=invitations.find(code)).first()
    if offer is None:
        raise RefusedError("That link is mistyped, used up or out of date.", status=404)
    person = person_of(request)
    if person and offer.classroom.teachers.contains(person):
        return redirect(offer.classroom)
    if request.method != "POST":
        return render(request, "classes/teach.html", {"offer": offer})
    if person and person.is_pupil:
        return render(request, "classes/teach.html", {"offer": offer}, status=403)
    if person and person.may_invite:
        people.accept_invitation(offer, person)
        return redirect(offer.classroom)
    request.session["invitation"] = offer.invitation.code
    return redirect(reverse("account_signup", query={"next": offer.classroom.get_absolute_url()}))
