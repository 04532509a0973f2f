"""Thirty editors on bad lines. Each follows the protocol of docs/api.md, and no more."""

import json
import random
from collections import Counter

from composer import KINDS, Arrangement, Change
from composer.edits import document, replay
from tests.support.person import Person, messages_in, place, put, shelve, tempo

EDITORS, STEPS = 30, 450


def replayed(before, changes):
    return replay(before, [Change(**each) for each in changes])


class Editor:
    def __init__(self, person, room, rng):
        self.person, self.room, self.rng = person, room, rng
        self.seq, self.document, self.early, self.pending, self.stored = -1, None, {}, {}, set()
        self.mishaps = Counter()
        self.connect()
        self.settle()

    def connect(self):
        self.socket = self.person.socket(self.room).connection
        for request in self.pending.values():
            self.mishaps["resent"] += 1
            self.socket.send(json.dumps(request))

    def submit(self, **request):
        self.pending[request["id"]] = request
        self.socket.send(json.dumps(request))
        if self.rng.random() < 0.1:  # the line drops before the receipt
            self.mishaps["cut off"] += 1
            self.socket.close_socket()
            self.connect()

    def read(self, timeout=0):
        """Take in what has come, losing some of the broadcasts. Returns the last message's type."""
        return [self.take(message) for message in messages_in(self.socket.recv(timeout))][-1]

    def take(self, message):
        if message["type"] == "edit" and self.rng.random() < 0.05:
            self.mishaps["dropped"] += 1
        elif message["type"] == "edit":
            self.early[message["entry"]["seq"]] = message["changes"]
        elif message["type"] == "log" and message["seq"] > self.seq:
            self.seq, self.document = message["seq"], message["arrangement"]
        elif message["type"] == "receipt":
            del self.pending[message["id"]]
            if message["seq"]:
                self.stored.add(message["id"])
        while self.document and self.seq + 1 in self.early:
            self.seq += 1
            self.document = replayed(self.document, self.early.pop(self.seq))
        return message["type"]

    def settle(self):
        self.socket.send(json.dumps({"type": "sync", "seq": self.seq, "mix": 10**6}))
        while self.read(timeout=60) != "log":
            pass


def some_edit(seen, songs, rng, name):
    """An edit that suits the arrangement as this editor last saw it, which may be out of date."""
    section = rng.choice(sorted(seen["sections"]))
    at, song, onset = f"sections/{section}", rng.choice(songs), rng.randrange(16)
    part = f"{at}/parts/{rng.choice(sorted(seen['sections'][section]['parts']) or ['none'])}"
    kind = rng.choice([kind for kind in KINDS if kind in song["facts"]["kinds"]])
    note = put(f"{part}/notes/{onset}", rng.choice([None, [onset, 1, rng.randrange(48, 72), 90]]))
    return rng.choice(
        [
            [shelve(song), place(kind, song, [1, rng.randint(2, 4)], section)],
            [put(f"shelf/{song['song']}", None)],
            [put(f"sections/{name}", {"name": name, "position": rng.random()})],
            [put(at, None)],
            [put(f"{at}/position", rng.random())],
            [put(f"{at}/parts/{name}", {"name": "Riff", "role": rng.choice(["lead", "drums"])})],
            [put(f"{at}/chords/{rng.randint(1, 4)}", rng.choice(["I", "Am F", None]))],
            [put(f"{at}/lyrics/{rng.randint(1, 4)}", name)],
            [put("mixer/Melody/volume", rng.randint(10, 150)), tempo(rng.randint(60, 160))],
            *[[note]] * 3,
        ]
    )


def test_thirty_editors_on_bad_lines_end_on_a_replay_of_the_log(site, teacher):
    rng, room = random.Random(5), teacher.open_room(recipe=None)
    link, songs = teacher.share(room), [teacher.starter(slug) for slug in ("k545", "night-bus")]
    editors = [Editor(Person(site).join(link), room, random.Random(n)) for n in range(EDITORS)]
    for step in range(STEPS):
        editor, name, luck = rng.choice(editors), f"op{step}", rng.random()
        if rng.random() < 0.5:
            editor.settle()
        if luck < 0.25:
            editor.submit(type="undo" if luck < 0.18 else "redo", id=name)
        else:
            editor.submit(
                type="edit", id=name, changes=some_edit(editor.document, songs, rng, name)
            )
    for editor in [*editors, *editors]:  # once for the receipts, and once for the others' edits
        editor.settle()
    for editor in editors:
        editor.socket.close_socket()

    log = teacher.api("GET", f"/rooms/{room}/history")
    outcome = document(Arrangement())
    for edit in log:
        outcome = replayed(outcome, edit["changes"])
    assert [editor.document for editor in editors] == [outcome] * EDITORS
    assert teacher.arrangement(room) == outcome
    assert [edit["entry"]["seq"] for edit in log] == list(range(1, len(log) + 1))
    assert sorted(edit["entry"]["id"] for edit in log) == sorted(
        name for editor in editors for name in editor.stored
    )
    assert not any(editor.pending for editor in editors)
    mishaps = sum((editor.mishaps for editor in editors), Counter())
    assert min(mishaps[kind] for kind in ("cut off", "resent", "dropped")) > 20
    assert sum(edit["entry"]["words"].startswith("undid") for edit in log) > 10
    with teacher.socket(room) as socket:
        socket.sync()
        assert socket.expect("mix", seq=len(log))["mix"]
