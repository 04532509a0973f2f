"""Bytes as text, for formats that do not say how they are encoded."""

from collections.abc import Sequence

# A score has too few accented letters to tell a hundred code pages apart, so few are considered.
WESTERN = ("utf_8", "cp1252", "latin_1")
IN_SCORES = (*WESTERN, "utf_16", "utf_16_le", "utf_16_be", "utf_32")
IN_MIDI = (*WESTERN, "cp932")  # keyboards and sequencers from Japan write Shift JIS


def decode(data: bytes, likely: Sequence[str] = IN_SCORES) -> str:
    """The text in `data`, in the encoding that it declares or the best of the `likely` ones."""
    from charset_normalizer import from_bytes
    from charset_normalizer.utils import any_specified_encoding

    encodings = [*likely, any_specified_encoding(data) or "ascii"]
    # Notation is mostly punctuation, so no text is too messy to be a score.
    return str(from_bytes(data, cp_isolation=encodings, threshold=100).best() or "")
