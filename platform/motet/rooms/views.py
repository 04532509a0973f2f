from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from motet.accounts.forms import NameForm
from motet.accounts.identity import person_of, person_or_new_guest, rate_key, rename
from motet.errors import RefusedError
from motet.library.exports import print_page
from motet.pages import app_page
from motet.rooms import actions
from motet.rooms.access import member_room
from motet.rooms.api.music import TRIES, heard_room
from motet.rooms.api.rooms import get_room, list_rooms
from motet.rooms.credits import credits_of
from motet.rooms.freezing import freeze
from motet.rooms.mixes import mix
from motet.rooms.models import Room
from motet.rooms.showcase import Recipe


def home(request: HttpRequest) -> HttpResponse:
    return app_page(request, "home", template="home.html", recipe=Recipe())


def rooms(request: HttpRequest) -> HttpResponse:
    return app_page(request, "rooms", "Rooms", rooms=list_rooms(request))


def room(request: HttpRequest, room_id: UUID) -> HttpResponse:
    view = get_room(request, room_id)
    return app_page(request, "room", view.title, initial=view)


def print_room(request: HttpRequest, room_id: UUID) -> HttpResponse:
    song = freeze(member_room(request, room_id)).written
    return print_page(request, song, song.title)


def hear(request: HttpRequest, key: str) -> HttpResponse:
    """What a listen-only link opens: the song as it is now, and nothing else of the room."""
    TRIES.count(rate_key(request))
    found = heard_room(key)
    arrangement = found.arrangement
    song, credits = mix(arrangement)[1], credits_of(found, arrangement, found.seq)
    title = found.title
    return app_page(request, "hear", title, name=title, link=key, mix=song, credits=credits)


def print_heard(request: HttpRequest, key: str) -> HttpResponse:
    song = freeze(heard_room(key)).written
    return print_page(request, song, song.title)


def join(request: HttpRequest, key: str) -> HttpResponse:
    """A room's door. Guests give a name; everyone confirms, since the room will see them."""
    found = get_object_or_404(Room, key=key)
    person = person_of(request)
    if person and found.members.contains(person):
        return redirect(found)
    if person and found.barred.contains(person):
        raise RefusedError("The host has taken you out of this room.", 403)
    named = person is not None and not person.is_guest
    form = NameForm(request.POST or None, initial={"name": person.name if person else ""})
    if request.method == "POST" and (named or form.is_valid()):
        person = person_or_new_guest(request)
        if not named:
            rename(person, form.cleaned_data["name"])
        actions.admit(found, person, found.newcomers_edit)
        return redirect(found)
    return render(request, "join.html", {"room": found, "form": None if named else form})
