"""Where the tune passes from the lead to another part."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Turn:
    """The notes that `part` starts from `start` and before `end` have the tune."""

    start: int
    end: int
    part: int
