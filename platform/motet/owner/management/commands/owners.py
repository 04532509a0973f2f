from typing import Any

from django.core.management import BaseCommand, CommandError

from motet.accounts.models import Person


class Command(BaseCommand):
    help = "Lists the owners' usernames, for `changepassword`."

    def handle(self, *args: Any, **options: Any) -> str:
        owners = Person.objects.filter(is_superuser=True, is_active=True).order_by("pk")
        if not owners:
            raise CommandError("There is no owner yet. `motet serve` prints a link that makes one.")
        return "\n".join(owner.username for owner in owners)
