"""People who go on working through any outage, as their browsers would.

Each remembers what was acknowledged. Afterwards, `problems` names whatever the site has lost,
doubled or left hanging.
"""

import random
import uuid
from collections import Counter
from contextlib import suppress

import httpx
from websockets.exceptions import WebSocketException

import music
from tests.support.person import put
from tests.support.server import eventually
from tests.support.songs import hymn_files

PASSING = 429, 503, 507
PATIENCE = 240  # seconds
UNHEARD = 0.2  # A kill seldom falls between a commit and its reply, so some replies are dropped.


def new_tune(title, format):
    """Its notes are its own, or the library would take it for a duplicate."""
    pitches = random.Random(title).choices([60, 62, 64, 65, 67, 69, 71, 72], k=32)
    notes = music.Notes([beat * music.QUARTER for beat in range(32)], music.QUARTER, pitches)
    return music.encode(music.Song((music.Part("Flute", notes),), title=title), format)


class Actor:
    pause = 1  # the most seconds between two acts

    def __init__(self, scene, person):
        self.scene, self.person = scene, person
        self.chance = random.Random(scene.chance.random())
        self.acknowledged = []
        self.held_up = Counter()  # by status, where 0 is no answer at all

    def insist(self, method, path, **options):
        """Send a request to any web process until one answers it."""
        headers = {} if method in ("GET", "PUT") else {"Idempotency-Key": uuid.uuid4().hex}
        headers["X-CSRFToken"] = self.person.http.cookies["motet_csrf"]

        def answered():
            url = f"{self.chance.choice(self.scene.webs).url}/api{path}"
            try:
                response = self.person.http.request(method, url, headers=headers, **options)
            except httpx.TransportError:
                self.held_up[0] += 1
                return None
            if response.status_code in PASSING:
                assert response.json()["detail"]
                self.held_up[response.status_code] += 1
                return None
            assert response.is_success, f"{method} {path}: {response.status_code} {response.text}"
            return response if method == "GET" or self.chance.random() > UNHEARD else None

        return eventually(answered, PATIENCE, pause=0.2).json()

    def settled(self, path, waiting):
        return eventually(lambda: not waiting(now := self.insist("GET", path)) and now, PATIENCE, 1)

    def compare(self, found, failed=()):
        """Each acknowledged thing must be there once, or else have failed where it can be seen."""
        counts, kind = Counter([*found, *failed]), type(self).__name__
        self.scene.failed += len(failed)
        if failed and not found:
            yield f"{kind}: everything failed"
        for name in self.acknowledged:
            if counts[name] != 1:
                yield f"{kind}: {name} was {'doubled' if counts[name] else 'lost'}"

    def fresh_name(self):
        return f"{type(self).__name__} {len(self.acknowledged)}"


class Editor(Actor):
    """Renames a section over a socket, in a room with others."""

    pause = 0.5

    def __init__(self, scene, person, room):
        super().__init__(scene, person)
        self.room, self.socket = room, None
        self.told = {}  # which edit has which number, by every receipt and broadcast

    def act(self):
        id = uuid.uuid4().hex[:12]
        edit = {"type": "edit", "id": id, "changes": [put("sections/a/name", id)]}
        receipt = eventually(lambda: self._send(edit), PATIENCE, pause=0.2)
        assert not receipt["refused"], receipt
        self._note(receipt["seq"], id)
        self.acknowledged.append(id)

    def _send(self, edit):
        try:
            if not self.socket:
                self.person.server = self.chance.choice(self.scene.webs)
                self.socket = self.person.socket(self.room, close_timeout=1)
            self.socket.send(**edit)
            receipt = self.socket.expect("receipt", id=edit["id"])
        except (OSError, WebSocketException) as error:
            if self.socket and isinstance(error, TimeoutError):
                raise AssertionError("a socket fell silent") from error
            self.held_up[0] += 1
            self.leave()
            return None
        self._listen()
        return receipt if not receipt["retry"] and self.chance.random() > UNHEARD else None

    def _listen(self):
        while self.socket and self.socket.unread:
            if (message := self.socket.unread.pop())["type"] == "edit":
                self._note(message["entry"]["seq"], message["entry"]["id"])

    def _note(self, seq, id):
        assert self.told.setdefault(seq, id) == id, f"two edits were told to be number {seq}"

    def leave(self):
        self._listen()
        if self.socket:
            self.socket.connection.close()
        self.socket = None

    def problems(self):
        path, log = f"/rooms/{self.room}", []
        while page := self.insist("GET", f"{path}/history", params={"after": len(log)}):
            log += [edit["entry"] for edit in page]
        yield from self.compare([entry["id"] for entry in log])
        stored = {entry["seq"]: entry["id"] for entry in log}
        if list(stored) != list(range(1, len(log) + 1)) or self.told.items() - stored.items():
            yield "Editor: the log is not what the room was told"
        section = self.insist("GET", f"{path}/log")["arrangement"]["sections"]["a"]
        if section["name"] != log[-1]["id"]:
            yield "Editor: the arrangement is not what its log makes"
        with self.person.socket(self.room) as socket:
            socket.sync()
            with suppress(TimeoutError):
                if socket.expect("mix", seq=len(log))["mix"]:
                    return
        yield "Editor: the last edit was never scored"


class Uploader(Actor):
    pause = 3

    def __init__(self, scene, person):
        super().__init__(scene, person)
        self.jobs = {}

    def act(self):
        name = self.fresh_name()
        file = f"{name}.musicxml", new_tune(name, "musicxml")
        self.jobs[name] = self.insist("POST", "/library", files={"file": file})["id"]
        self.acknowledged.append(name)

    def problems(self):
        ended = {
            name: self.settled(f"/jobs/{job}", lambda job: job["state"] == "waiting")
            for name, job in self.jobs.items()
        }
        failed = [name for name, job in ended.items() if job["state"] == "failed" and job["result"]]
        pieces, page = [], {"whose": "mine", "limit": 100}
        while more := self.insist("GET", "/search", params=page | {"offset": len(pieces)})[
            "pieces"
        ]:
            pieces += more
        yield from self.compare([piece["title"] for piece in pieces], failed)


class Ranker(Actor):
    pause = 5

    def __init__(self, scene, person):
        super().__init__(scene, person)
        self.path = person.start_ranking(person.starter("slow-tide"))

    def act(self):
        name = f"{self.fresh_name()}.mid"
        file = name, new_tune(name, "midi")
        self.insist("POST", f"{self.path}/files", files={"files": file})
        self.acknowledged.append(name)

    def problems(self):
        rows = self.settled(self.path, lambda ranking: ranking["busy"])["rows"]
        failed = [row["name"] for row in rows if row["problem"]]
        yield from self.compare([row["name"] for row in rows if row["score"]], failed)


class Host(Actor):
    """Opens rooms, which nothing but the request's key could tell apart from a second copy."""

    pause = 5

    def act(self):
        self.acknowledged.append(self.insist("POST", "/rooms", json={"title": "Twin"})["id"])

    def problems(self):
        found = [room["id"] for room in self.insist("GET", "/rooms") if room["title"] == "Twin"]
        yield from self.compare(found)
        yield from (f"Host: {room} was doubled" for room in set(found) - set(self.acknowledged))


class Pupil(Actor):
    """Saves drafts, and now and then hands in and takes it back."""

    MOST_HAND_INS = 20

    def __init__(self, scene, person, assignment):
        super().__init__(scene, person)
        self.path, self.item = assignment.path, str(assignment.items[0]["id"])
        self.handed_in = []

    def act(self):
        words, version = self.fresh_name(), len(self.acknowledged)
        draft = {"known": words, "new": "", "version": version}
        saved = self.insist("PUT", f"{self.path}/drafts/{self.item}", json=draft)
        assert (saved["saved"], saved["version"]) == (True, version + 1), f"{words} met {saved}"
        self.acknowledged.append(words)
        if version % self.scene.drafts_a_hand_in == 0 and len(self.handed_in) < self.MOST_HAND_INS:
            body = {"key": uuid.uuid4().hex, "versions": {self.item: version + 1}}
            self.insist("POST", f"{self.path}/hand-ins", json=body)
            self.handed_in.append(words)
            self.insist("POST", f"{self.path}/revise")

    def problems(self):
        paper = self.insist("GET", f"{self.path}/paper")
        if paper["drafts"][self.item]["known"] != self.acknowledged[-1]:
            yield f"Pupil: the draft {self.acknowledged[-1]} was lost"
        copies = [self.insist("GET", f"{self.path}/hand-ins/{r['id']}") for r in paper["receipts"]]
        if sorted(copy["answers"][0]["known"] for copy in copies) != sorted(self.handed_in):
            yield f"Pupil: {len(self.handed_in)} hand-ins became {len(copies)}"


class Learner(Actor):
    """Starts a long job, whose outcome must be that of one that nothing interrupted."""

    pause = 4

    def __init__(self, scene, person):
        super().__init__(scene, person)
        self.path = person.start_style(hymn_files(), rules=2, n=2)

    def act(self):
        self.insist("GET", self.path)

    def problems(self):
        style = self.settled(self.path, lambda style: style["state"] == "learning")
        if style["state"] == "failed" and style["problem"]:
            self.scene.failed += 1
        elif (rules := self._rules()) != self.scene.kept["survey"]["rules"]:
            yield f"Learner: it learned {rules}"

    def _rules(self):
        return [step["id"] for step in self.insist("GET", f"{self.path}/trace")["steps"]]
