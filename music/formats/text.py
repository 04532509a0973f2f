"""Bytes as text, for formats that do not say how they are encoded."""


def decode(data: bytes) -> str:
    """The text in `data`, or an empty string if it is not text."""
    from charset_normalizer import from_bytes

    return str(from_bytes(data).best() or "")
