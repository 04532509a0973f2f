"""The whole site as one ASGI application: pages, sockets and, when embedded, the workers."""

import os
from importlib.metadata import version
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "motet.settings")
pages = get_asgi_application()  # it loads the apps, so it comes before their modules

from channels.db import database_sync_to_async
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import SessionMiddlewareStack
from django.conf import settings
from django.db import connection

from motet import audit
from motet.classes import urls as classes
from motet.library.starters import prepare_starters
from motet.rooms import urls as rooms
from motet.runtime import guards, outages, workers
from motet.sockets import hub
from music.formats import MAX_BYTES

FORM_OVERHEAD = 64 * 1024
SOCKETS = [*rooms.sockets, *classes.sockets]


def start_up() -> None:
    workers.start_threads()
    prepare_starters()
    audit.note(
        "started",
        version=version("motet"),
        database=connection.vendor,
        workers="separate" if settings.REDIS_URL else "embedded",
        url=settings.SITE_URL or None,
        proxies=settings.PROXIES or None,
        school=settings.SCHOOL_NAME or None,
    )


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    hub.start()
    await database_sync_to_async(start_up)()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await send({"type": "lifespan.shutdown.complete"})


router = ProtocolTypeRouter(
    {
        "http": guards.limit_body(outages.explain(pages), MAX_BYTES + FORM_OVERHEAD),
        "websocket": outages.explain(
            guards.same_origin(SessionMiddlewareStack(URLRouter(SOCKETS)))
        ),
        "lifespan": lifespan,
    }
)
application = guards.behind_proxies(router)
