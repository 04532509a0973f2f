FAULT = "Something went wrong inside Motet. The server's log says what."


class RefusedError(Exception):
    """A request that cannot be met. The message tells the person why, and what to do."""

    def __init__(self, message: str, status: int = 422) -> None:
        super().__init__(message)
        self.status = status
