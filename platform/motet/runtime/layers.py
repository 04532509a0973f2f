"""The channel layer of the embedded server."""

from channels.layers import InMemoryChannelLayer


class LastingLayer(InMemoryChannelLayer):
    """One channel carries every broadcast, and stays in a group until it leaves."""

    def __init__(self) -> None:
        super().__init__(capacity=100_000)

    def _clean_expired(self) -> None:
        """Nothing expires. The base class would scan every group at every message."""
