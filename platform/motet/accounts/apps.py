from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "motet.accounts"

    def ready(self) -> None:
        from motet.accounts import identity  # noqa: F401  (it connects a receiver)
