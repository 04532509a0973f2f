from django.apps import AppConfig


class LessonsConfig(AppConfig):
    name = "motet.lessons"

    def ready(self) -> None:
        from motet.lessons import records  # noqa: F401  (it connects a receiver and an exporter)
