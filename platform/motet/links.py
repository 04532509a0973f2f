"""The secret in a link that lets others in."""

import re
import secrets

# What names a thing in an address: its id for its owner, or its link's key for anyone.
ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
KEY = re.compile(r"[\w-]{22}")


def next_key(key: str | None, shared: bool) -> str | None:
    """The key once sharing is turned on or off. After it has been off, the old one never works."""
    return (key or secrets.token_urlsafe(16)) if shared else None
