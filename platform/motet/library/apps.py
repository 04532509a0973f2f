from django.apps import AppConfig


class LibraryConfig(AppConfig):
    name = "motet.library"

    def ready(self) -> None:
        from motet.library import starters, uploads  # noqa: F401  (they register job steps)
