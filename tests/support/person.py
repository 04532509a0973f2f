"""Someone using a running site through its pages, API and sockets."""

import json
import re
import uuid

import httpx
from websockets.sync.client import connect

from tests.support.server import TLS, eventually

PASSWORD = "a quiet alto line"


class Person:
    def __init__(self, server, **options):
        self.server = server
        options = {"timeout": 60, "follow_redirects": True, "verify": TLS} | options
        self.http = httpx.Client(base_url=server.url, **options)
        self.http.event_hooks["request"] = [self._add_csrf_token]
        self.http.get("/")

    def _add_csrf_token(self, request):
        request.headers.setdefault("X-CSRFToken", self.http.cookies.get("motet_csrf", ""))

    def api(self, method, path, **options):
        response = self.http.request(method, f"/api{path}", **options)
        assert response.is_success, response.text
        return response.json()

    def post_patiently(self, path, **options):
        """For someone whom many tests share, and who may so reach a limit of rate on a fast day."""

        def answered():
            response = self.http.post(path, **options)
            return response.status_code != 429 and response

        return eventually(answered, pause=1)

    # Accounts

    def sign_up(self, link, name):
        self.http.get(link)
        self.username = f"{name.lower()}-{uuid.uuid4().hex[:6]}"
        passwords = {"password1": PASSWORD, "password2": PASSWORD}
        self.http.post(
            "/account/signup/", data={"name": name, "username": self.username, **passwords}
        )
        return self

    def sign_in(self, username, password=PASSWORD):
        return self.http.post("/account/login/", data={"login": username, "password": password})

    def forget(self):
        """Become a visitor again, as by clearing the browser's cookies."""
        self.http.cookies.delete("motet_session")

    @property
    def signed_in(self):
        return "Sign out" in self.http.get("/rooms/").text

    def invite(self, kind):
        page = self.post_patiently("/account/invite/", data={"kind": kind, "label": "Year 8"})
        return re.search(r"/account/code/\w+/", page.text)[0]

    # Library

    def starter(self, slug):
        return next(p for p in self.api("GET", "/library")["pieces"] if p["slug"] == slug)

    def send_file(self, name, content):
        """Upload a file, and return its job once that has ended."""
        job = self.api("POST", "/library", files={"file": (name, content)})

        def ended():
            now = self.api("GET", f"/jobs/{job['id']}")
            return now["state"] != "waiting" and now

        return eventually(ended)

    def upload(self, name, content):
        job = self.send_file(name, content)
        assert job["state"] == "done", job
        return self.api("GET", f"/library/{job['result']}")

    # Rankings

    def start_ranking(self, piece, files=None, **body):
        """Returns the ranking's path in the API."""
        ref = self.api("POST", "/rankings", json={"song": piece["song"], **body})["ref"]
        if files:
            self.add_files(f"/rankings/{ref}", files)
        return f"/rankings/{ref}"

    def add_files(self, ranking, files):
        return self.api("POST", f"{ranking}/files", files=[("files", f) for f in files.items()])

    def scored(self, ranking):
        """The ranking, once nothing in it is waiting."""
        return eventually(lambda: not (now := self.api("GET", ranking))["busy"] and now)

    def rows(self, ranking):
        return {row["name"]: row for row in self.scored(ranking)["rows"]}

    # Styles

    def start_style(self, files=None, **form):
        """Returns the style's path in the API."""
        sent = [("files", file) for file in (files or {}).items()]
        style = self.api(
            "POST", "/styles", data={"title": "Hymns", "sequence_rules": 3} | form, files=sent
        )
        return f"/styles/{style['ref']}"

    def learned(self, style):
        """The style, once its learning has ended."""

        def ended():
            now = self.http.get(f"/api{style}").json()
            return now.get("state", "learning") != "learning" and now

        return eventually(ended, seconds=400, pause=0.2)

    # Rooms

    def open_room(self, **body):
        return self.api("POST", "/rooms", json={"recipe": {}} | body)["id"]

    def edit(self, room, *changes, **request):
        edit = {"type": "edit", "id": uuid.uuid4().hex, "changes": changes} | request
        return self.api("POST", f"/rooms/{room}/log", json=edit)

    def arrangement(self, room):
        return self.api("GET", f"/rooms/{room}/log")["arrangement"]

    def share(self, room):
        return self.api("PATCH", f"/rooms/{room}", json={"shared": True})["link"]

    def join(self, link, name="Guest"):
        self.http.get(link)
        self.http.post(link, data={"name": name})
        return self

    def socket(self, room, **options):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        url = f"ws://127.0.0.1:{self.server.port}/rooms/{room}/socket"
        headers = {"Cookie": cookies}
        return Socket(
            connect(
                url,
                additional_headers=headers,
                proxy=None,
                max_size=None,
                max_queue=None,
                **options,
            )
        )


class Socket:
    def __init__(self, opening):
        self.connection = opening.__enter__()
        self.unread = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.close()

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def expect(self, kind, **fields):
        """The first message, not yet taken, of this type and with these fields."""
        wanted = {"type": kind, **fields}.items()
        while not (found := [message for message in self.unread if wanted <= message.items()]):
            self.unread += messages_in(self.connection.recv(timeout=60))
        self.unread.remove(found[0])
        return found[0]

    def change(self, **request):
        """Send a change. Returns why it was refused, or None."""
        request = {"id": uuid.uuid4().hex} | request
        self.send(**request)
        return self.expect("receipt", id=request["id"])["refused"]

    def edit(self, *changes, **request):
        return self.change(type="edit", changes=changes, **request)

    def undo(self):
        return self.change(type="undo")

    def redo(self):
        return self.change(type="redo")

    def sync(self, seq=-1):
        self.send(type="sync", seq=seq, mix=-1)


def messages_in(frame):
    held = json.loads(frame)
    return held if isinstance(held, list) else [held]


def put(path, value):
    """A change to an arrangement, at a path such as "sections/a/name"."""
    return {"at": path.split("/"), "to": value}


def shelve(piece):
    return put(f"shelf/{piece['song']}", 99)


def place(kind, piece, bars=None, section="a"):
    return put(f"sections/{section}/slots/{kind}", piece and {"song": piece["song"], "bars": bars})


def tempo(qpm):
    return put("tempo", qpm)
