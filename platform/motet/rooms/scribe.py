"""Storing the edits that arrive on sockets. Those that come together share a transaction."""

import asyncio
import time

from channels.db import database_sync_to_async

from motet.errors import outage
from motet.rooms.editing import Submission, change_all
from motet.rooms.messages import Receipt

LARGEST_BATCH = 100
# A batch costs little more than one edit, so with a crowd it pays to let a few gather.
PAUSE_PER_EDITOR, LONGEST_PAUSE = 0.0002, 0.025  # seconds
LATELY = 3


class Scribe:
    def __init__(self) -> None:
        self._waiting: list[tuple[Submission, asyncio.Future[Receipt]]] = []
        self._editors: dict[int, float] = {}  # when each last edited
        self._writing: asyncio.Task[None] | None = None

    async def take(self, submission: Submission) -> Receipt:
        """As `editing.change`: it returns once the edit is safe, or raises."""
        receipt = asyncio.Future[Receipt]()
        self._waiting.append((submission, receipt))
        self._editors[submission.person.pk] = time.monotonic()
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write())
        return await asyncio.shield(receipt)

    async def _write(self) -> None:
        while self._waiting:
            began = time.monotonic()
            batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
            outcomes = await _outcomes([submission for submission, _ in batch])
            for (_, receipt), outcome in zip(batch, outcomes, strict=True):
                if isinstance(outcome, Exception):
                    receipt.set_exception(outcome)
                else:
                    receipt.set_result(outcome)
            self._editors = {who: at for who, at in self._editors.items() if at > began - LATELY}
            pause = min(len(self._editors) * PAUSE_PER_EDITOR, LONGEST_PAUSE)
            await asyncio.sleep(began + pause - time.monotonic())


async def _outcomes(batch: list[Submission]) -> list[Receipt | Exception]:
    try:
        return await database_sync_to_async(change_all)(batch)
    except Exception as error:
        if len(batch) == 1 or outage(error):
            return [error] * len(batch)
    # One edit's fault must not take the others with it.
    return [outcome for each in batch for outcome in await _outcomes([each])]


scribe = Scribe()
