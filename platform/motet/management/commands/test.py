import os
import sys

from django.core.management import BaseCommand


class Command(BaseCommand):
    help = "Runs the tests with pytest, which gets any further arguments."

    def run_from_argv(self, argv: list[str]) -> None:
        os.execv(sys.executable, [sys.executable, "-m", "pytest", *argv[2:]])
