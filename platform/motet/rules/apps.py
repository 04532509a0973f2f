from django.apps import AppConfig


class RulesConfig(AppConfig):
    name = "motet.rules"

    def ready(self) -> None:
        from motet.rules import actions, built_in  # noqa: F401  (receivers and job steps)
