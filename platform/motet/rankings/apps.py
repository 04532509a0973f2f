from django.apps import AppConfig


class RankingsConfig(AppConfig):
    name = "motet.rankings"

    def ready(self) -> None:
        from motet.rankings import actions  # noqa: F401  (it connects receivers and job steps)
