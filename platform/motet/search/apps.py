from django.apps import AppConfig


class SearchConfig(AppConfig):
    name = "motet.search"

    def ready(self) -> None:
        from motet.search import indexing  # noqa: F401  (it registers a job step and receivers)
