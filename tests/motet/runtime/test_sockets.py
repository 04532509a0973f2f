"""A socket under timings that a real network gives only by chance."""

import subprocess

from tests.support.server import MOTET, own_environment

# Someone loses their place while a message to them is stuck, and then sends one of their own.
SLOW_READER = """
import asyncio
from motet.sockets import MemberConsumer

async def main():
    incoming, sent = asyncio.Queue(), asyncio.Queue()
    reading, groups = asyncio.Event(), ["room"]

    class Consumer(MemberConsumer):
        def _standing(self):
            return list(groups)

    async def send(message):
        sent.put_nowait(message.get("text") or message["type"])
        if message.get("text"):
            await reading.wait()

    socket = Consumer()
    running = asyncio.create_task(socket({"type": "websocket"}, incoming.get, send))
    incoming.put_nowait({"type": "websocket.connect"})
    print(await sent.get())
    socket.hear({"text": "before"})
    print(await sent.get())
    groups.clear()
    socket.hear({"text": "after", "recheck": True})
    asking = asyncio.create_task(socket.receive("hello"))
    reading.set()
    print(await sent.get())

asyncio.run(asyncio.wait_for(main(), 60))
"""


def test_a_slow_reader_hears_nothing_from_after_they_lost_their_place(tmp_path):
    command = [MOTET, "manage", "shell", "-v0", "-c", SLOW_READER]
    done = subprocess.run(command, env=own_environment(tmp_path), capture_output=True, text=True)
    assert done.stdout.split() == ["websocket.accept", "before", "websocket.close"], done.stderr
