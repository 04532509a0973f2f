"""Live connections, for rooms and classes alike."""

from motet.sockets.consumer import MemberConsumer, recheck_person
from motet.sockets.hub import announce, hub

__all__ = ["MemberConsumer", "announce", "hub", "recheck_person"]
