from typing import Any, cast

from django.urls import path

from motet.classes import views
from motet.classes.live import ClassConsumer

urlpatterns = [
    path("", views.classes, name="classes"),
    path("<uuid:class_id>/", views.classroom, name="class"),
    path("<uuid:class_id>/cards/", views.cards, name="class_cards"),
    path("<uuid:class_id>/groups/<int:group_id>/", views.group_room, name="group_room"),
    path("join/", views.join, name="join_class"),
    path("join/<slug:key>/", views.join, name="join_class"),
    path("teach/<slug:code>/", views.teach, name="teach_class"),
]

sockets: list[Any] = [path("classes/<uuid:class_id>/socket", cast(Any, ClassConsumer.as_asgi()))]
