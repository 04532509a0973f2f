from collections.abc import Iterator
from contextlib import contextmanager

FAULT = "Something went wrong inside Motet. The server's log says what."


class RefusedError(Exception):
    """A request that cannot be met. The message tells the person why, and what to do."""

    def __init__(self, message: str, status: int = 422) -> None:
        super().__init__(message)
        self.status = status


@contextmanager
def refusing() -> Iterator[None]:
    """Pass on a library's objection to its input, as a sentence."""
    try:
        yield
    except ValueError as error:
        words = str(error).rstrip(".")
        raise RefusedError(f"{words[:1].upper()}{words[1:]}.") from None
