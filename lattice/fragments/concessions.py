"""What a recomposition had to give up, bar by bar, in plain words."""

from dataclasses import dataclass

import numpy as np

from lattice.fragments.frame import Frame
from lattice.fragments.order import Kind
from music.time import Ints


@dataclass(frozen=True, order=True)
class Concession:
    bar: int  # numbered as in the recomposed song
    text: str
    kind: Kind  # the fragment that gave way


def concede(frame: Frame, times: Ints, kind: Kind, thing: str, fate: str) -> list[Concession]:
    """One sentence for each bar in which `times` fall, such as "2 melody notes were left out"."""
    bars, counts = np.unique(frame.bar_at(times), return_counts=True)
    return [
        Concession(
            frame.bars[bar].number, f"{n} {thing}{' was' if n == 1 else 's were'} {fate}", kind
        )
        for bar, n in zip(bars.tolist(), counts.tolist(), strict=True)
    ]
