"""Prints, as JSON, every route and socket message that Django knows. It runs as its own process."""

import json
import os

import django
from django.urls import get_resolver
from pydantic import TypeAdapter


def addresses(patterns, prefix="/"):
    for each in patterns:
        route = prefix + str(each.pattern).strip("^$").removesuffix("/?")
        yield from addresses(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


def everything():
    from motet.api import api
    from motet.asgi import SOCKETS
    from motet.rooms.consumers import RoomConsumer
    from motet.rooms.messages import Request
    from motet.sockets import MemberConsumer

    paths = api.get_openapi_schema()["paths"]
    calls = [(verb.upper(), path) for path in paths for verb in paths[path]]
    for socket in SOCKETS:
        consumer, verbs = socket.callback.consumer_class, ["open", "hear"]
        if consumer is RoomConsumer:
            verbs += TypeAdapter(Request).json_schema()["discriminator"]["mapping"]
        elif consumer.answer is not MemberConsumer.answer:
            verbs += ["(its messages)"]
        calls += [(verb, f"/{socket.pattern}") for verb in verbs]
    return {"addresses": list(addresses(get_resolver().url_patterns)), "calls": calls}


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "motet.settings"
    django.setup()
    print(json.dumps(everything()))
