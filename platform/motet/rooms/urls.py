from typing import Any, cast

from django.urls import path

from motet.rooms import views
from motet.rooms.consumers import RoomConsumer

urlpatterns = [
    path("", views.home, name="home"),
    path("rooms/", views.rooms, name="rooms"),
    path("rooms/<uuid:room_id>/", views.room, name="room"),
    path("rooms/<uuid:room_id>/print/", views.print_room),
    path("hear/<slug:key>/", views.hear, name="hear"),
    path("hear/<slug:key>/print/", views.print_heard),
    path("join/<slug:key>/", views.join, name="join"),
]

sockets: list[Any] = [path("rooms/<uuid:room_id>/socket", cast(Any, RoomConsumer.as_asgi()))]
