"""Fingerprinting a stored song. This runs in a sandbox, so it knows no Django."""

from music import storage
from music.similarity import Fingerprint, fingerprint


def fingerprint_packed(data: bytes) -> Fingerprint:
    return fingerprint(*storage.unpack(data))
