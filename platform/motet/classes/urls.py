from typing import Any, cast

from django.urls import path

from motet.classes import views
from motet.classes.live import ClassConsumer

urlpatterns = [
    path("<uuid:class_id>/", views.classroom, name="class"),
]

sockets: list[Any] = [path("classes/<uuid:class_id>/socket", cast(Any, ClassConsumer.as_asgi()))]
