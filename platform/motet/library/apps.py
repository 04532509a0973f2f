from django.apps import AppConfig


class LibraryConfig(AppConfig):
    name = "motet.library"

    def ready(self) -> None:
        # They register job steps, tasks and receivers.
        from motet.library import importing, sharing, starters, sweeping  # noqa: F401
