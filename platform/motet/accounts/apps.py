from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class AccountsConfig(AppConfig):
    name = "motet.accounts"

    def ready(self) -> None:
        from motet.accounts import identity, revoking  # noqa: F401  (they connect receivers)

        autodiscover_modules("personal")  # each app's part in exporting and deleting a person
