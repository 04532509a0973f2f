from django.apps import AppConfig


class RoomsConfig(AppConfig):
    name = "motet.rooms"

    def ready(self) -> None:
        from motet.rooms import actions  # noqa: F401  (it connects receivers)
