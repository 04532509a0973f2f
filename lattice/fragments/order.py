"""The kinds of fragment, the lattice that they form, and which wins where two conflict."""

from collections.abc import Sequence
from typing import Literal, get_args

Kind = Literal[
    "melody", "contour", "rhythm", "harmony", "bass", "texture", "drums", "dynamics", "form"
]
KINDS: tuple[Kind, ...] = get_args(Kind)

Join = Literal["lead", "chords", "accompaniment", "song"]

# What lies directly below each thing: all that can be worked out from it. A `Join` holds what lies
# below it and no more. Lower things are listed first.
BELOW: dict[Kind | Join, tuple[Kind | Join, ...]] = {
    "melody": ("contour",),
    "lead": ("melody", "rhythm"),
    "chords": ("harmony", "bass"),
    "accompaniment": ("chords", "texture"),
    "song": ("lead", "accompaniment", "drums", "dynamics", "form"),
}

# The pairs that can ask for different notes. No other order matters.
CONFLICTS: tuple[tuple[Kind, Kind], ...] = (
    ("melody", "rhythm"),
    ("melody", "harmony"),
    ("melody", "contour"),
    ("harmony", "bass"),
)

# A tune is what people know a song by, but a contour is chosen only in order to reshape one.
DEFAULT_PRIORITY: tuple[Kind, ...] = ("contour", "melody", "rhythm", "harmony", "bass")


def ranked(priority: Sequence[Kind] = ()) -> tuple[Kind, ...]:
    """Every kind, winners first: those in `priority`, then the others in their default order."""
    if unknown := [kind for kind in priority if kind not in KINDS]:
        raise ValueError(f"{unknown[0]!r} is not a kind of fragment: use {', '.join(KINDS)}")
    return tuple(dict.fromkeys([*priority, *DEFAULT_PRIORITY, *KINDS]))
