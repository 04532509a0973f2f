"""The secret in a link that lets others in."""

import secrets


def next_key(key: str | None, shared: bool) -> str | None:
    """The key once sharing is turned on or off. After it has been off, the old one never works."""
    return (key or secrets.token_urlsafe(16)) if shared else None
