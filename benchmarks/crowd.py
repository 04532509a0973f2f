"""Many editors on real sockets, each editing on a timetable that no slow answer can delay.

They share the machine with the site, so they read no more of a message than its number.
"""

import asyncio
import json
import random
import re
import time
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

import picows

from benchmarks.songwriter import KINDS, Json, Songwriter
from tests.support.person import Person, put

EVERY = 2  # seconds between one person's edits
NOTES_EACH = 16  # after which a person rubs one out for each that they write
PARTS = ("Riff", "Pad", "Answer", "Stabs", "Hook", "Line", "Echo", "Bells")

HEAD = re.compile(rb'\[?\{"type":"(\w+)"(?:,"seq":(\d+))?')
EDIT = re.compile(rb'"entry":\{"seq":(\d+)')


@dataclass
class Room:
    """What its members have been sent, and when the last of them had it."""

    id: str
    writer: Songwriter
    people: list[Person]
    sent: dict[str, float] = field(default_factory=dict)  # by the edit's id
    due: dict[int, float] = field(default_factory=dict)  # the same, by the number in its receipt
    copies: defaultdict[tuple[bytes, int], int] = field(default_factory=lambda: defaultdict(int))
    edits: dict[int, float] = field(default_factory=dict)
    mixes: dict[int, float] = field(default_factory=dict)
    received: int = 0  # bytes

    def arrived(self, kind: bytes, seq: int) -> None:
        self.copies[kind, seq] += 1
        if self.copies[kind, seq] == len(self.people):
            del self.copies[kind, seq]
            (self.edits if kind == b"edit" else self.mixes)[seq] = time.perf_counter()

    def delays(self) -> Iterator[tuple[float, float]]:
        """For each edit that everyone has: until they had it, and a score that includes it."""
        scored = float("inf")
        for seq in sorted(self.due, reverse=True):
            scored = self.mixes.get(seq, scored)
            if seq in self.edits:
                yield self.edits[seq] - self.due[seq], scored - self.due[seq]


class Editor(picows.WSListener):
    def __init__(self, room: Room, number: int, swaps: float) -> None:
        self.room, self.number, self.swaps = room, number, swaps
        self.rng, self.notes = random.Random(f"{room.id}{number}"), deque[Json]()
        sections = room.writer.sections
        self.section = sections[number % len(sections)]
        self.part = PARTS[number // len(sections) % len(PARTS)]

    async def connect(self) -> None:
        person = self.room.people[self.number]
        cookies = "; ".join(f"{name}={value}" for name, value in person.http.cookies.items())
        url = f"ws://127.0.0.1:{person.server.port}/rooms/{self.room.id}/socket"
        self.socket, _ = await picows.ws_connect(
            lambda: self, url, extra_headers={"Cookie": cookies}, websocket_handshake_timeout=60
        )

    def on_ws_frame(self, _: picows.WSTransport, frame: picows.WSFrame) -> None:
        self.room.received += frame.payload_size
        if not (head := HEAD.match(bytes(frame.get_payload_as_memoryview()[:48]))):
            return
        if head[1] == b"edit":
            for seq in EDIT.findall(frame.get_payload_as_bytes()):
                self.room.arrived(b"edit", int(seq))
        elif head[1] == b"mix":
            self.room.arrived(b"mix", int(head[2]))
        elif head[1] == b"receipt":
            receipt = json.loads(frame.get_payload_as_bytes())
            assert not receipt["refused"], receipt
            self.room.due[receipt["seq"]] = self.room.sent[receipt["id"]]

    async def edit_for(self, seconds: float) -> None:
        start = time.perf_counter()
        for turn in count():
            # Somewhere in each two seconds, so that edits bunch as people's do.
            due = start + (turn + self.rng.random()) * EVERY
            if due > start + seconds:
                return
            await asyncio.sleep(due - time.perf_counter())
            self.room.sent[name := f"{self.number}-{turn}"] = due
            self._send(type="edit", id=name, changes=[self._change()])

    def _change(self) -> Json:
        writer, luck = self.room.writer, self.rng.random()
        if luck < self.swaps:
            kind = self.rng.choice(KINDS)
            self._send(type="touch", at=f"sections/{self.section}/slots/{kind}")
            return writer.placing(self.section, kind)
        if luck < self.swaps + 0.1:
            return self.rng.choice([writer.chord, writer.lyric])(self.section)
        if len(self.notes) >= NOTES_EACH:
            return self.notes.popleft() | {"to": None}
        self.notes.append(writer.note(self.section, self.part))
        return self.notes[-1]

    def _send(self, **message: object) -> None:
        self.socket.send(picows.WSMsgType.TEXT, json.dumps(message).encode())


def opening(writer: Songwriter) -> list[Json]:
    """A whole song from fragments, with empty parts for the editors to write in."""
    return writer.opening() + [
        put(f"sections/{section}/parts/{name}", {"name": name, "role": "texture"})
        for section in writer.sections
        for name in PARTS
    ]
