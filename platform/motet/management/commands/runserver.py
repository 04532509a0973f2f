from typing import Any

from django.core.management.commands import runserver

from motet.runtime import server


class Command(runserver.Command):
    help = "Runs the whole site, sockets and workers included, and restarts when the code changes."

    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        server.run(server.get_ready(self.addr, int(self.port)))
