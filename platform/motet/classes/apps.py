from django.apps import AppConfig


class ClassesConfig(AppConfig):
    name = "motet.classes"

    def ready(self) -> None:
        from motet.classes import people  # noqa: F401  (it connects receivers)
