from django.apps import AppConfig


class AccompanyConfig(AppConfig):
    name = "motet.accompany"

    def ready(self) -> None:
        from motet.accompany import sketching  # noqa: F401  (it connects a receiver and a task)
