from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from motet.accounts.forms import NameForm
from motet.accounts.identity import person_of, person_or_new_guest, rename
from motet.pages import app_page
from motet.rooms import actions
from motet.rooms.api import get_room, list_rooms
from motet.rooms.models import Room
from motet.rooms.showcase import Recipe


def home(request: HttpRequest) -> HttpResponse:
    return app_page(request, "home", template="home.html", recipe=Recipe())


def rooms(request: HttpRequest) -> HttpResponse:
    return app_page(request, "rooms", "Rooms", rooms=list_rooms(request))


def room(request: HttpRequest, room_id: UUID) -> HttpResponse:
    view = get_room(request, room_id)
    return app_page(request, "room", view.title, initial=view)


def join(request: HttpRequest, key: str) -> HttpResponse:
    """A room's door. Guests give a name; everyone confirms, since the room will see them."""
    found = get_object_or_404(Room, key=key)
    person = person_of(request)
    if person and found.members.contains(person):
        return redirect(found)
    named = person is not None and not person.is_guest
    form = NameForm(request.POST or None, initial={"name": person.name if person else ""})
    if request.method == "POST" and (named or form.is_valid()):
        person = person_or_new_guest(request)
        if not named:
            rename(person, form.cleaned_data["name"])
        actions.admit(found, person)
        return redirect(found)
    return render(request, "join.html", {"room": found, "form": None if named else form})
