"""The brief of a recomposition: what was chosen, where each donor lies, and which wins."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lattice.fragments.drums import at_pulse, lay_drums
from lattice.fragments.frame import Frame
from lattice.fragments.kinds import Fragments
from lattice.fragments.order import KINDS, Kind
from lattice.fragments.plan import Plan
from lattice.fragments.style import Style
from lattice.fragments.table import Bools
from lattice.fragments.timing import Warp


@dataclass(frozen=True)
class Brief:
    chosen: Fragments
    plan: Plan
    ranking: tuple[Kind, ...]
    style: Style
    fixed_chords: bool = False

    @property
    def frame(self) -> Frame:
        return self.plan.frame

    def wins(self, one: Kind, other: Kind) -> bool:
        """Whether `other` gives way to `one`."""
        fixed = self.fixed_chords and other == "harmony"
        return not fixed and self.ranking.index(one) < self.ranking.index(other)

    def together(self, one: Kind, other: Kind) -> Bools:
        """The bars in which two fragments are from the same bar of one song, and so agree."""
        if one in self.warps and other in self.warps:
            return self.warps[one].meets(self.warps[other])
        return np.zeros(len(self.frame.bars), dtype=np.bool_)

    @cached_property
    def is_round_trip(self) -> bool:
        """Whether all that was chosen is one passage, in its own key."""
        base = self.plan.base
        frames = (fragment.frame for kind in KINDS if (fragment := getattr(self.chosen, kind)))
        return self.frame.key == base.key and all(f.origins == base.origins for f in frames)

    @cached_property
    def warps(self) -> dict[Kind, Warp]:
        """How the time of each chosen fragment is laid over the result's."""
        chosen, plan, frame = self.chosen, self.plan, self.frame
        warps: dict[Kind, Warp] = {}
        if melody := chosen.melody:
            warps["melody"] = Warp.between(melody.frame, frame, np.arange(len(frame.bars)), False)
        if contour := chosen.contour:
            times = contour.frame.beats[contour.notes.beat]
            matched = plan.match(contour.frame, times, times + 1)
            warps["contour"] = Warp.between(contour.frame, frame, matched, cut=False)
        if rhythm := chosen.rhythm:
            warps["rhythm"] = plan.over(rhythm.frame, rhythm.slots.onset, rhythm.slots.end)
        if harmony := chosen.harmony:
            # Chords that were written for these very bars stay in them, gaps and all.
            in_place = harmony.frame.full_bars == frame.full_bars
            chords = harmony.segments[harmony.segments.stated | in_place]
            warps["harmony"] = plan.over(harmony.frame, chords.start, chords.end)
        if bass := chosen.bass:
            warps["bass"] = plan.over(bass.frame, bass.notes.onset, bass.notes.end)
        if texture := chosen.texture:
            donor = at_pulse(texture.frame, plan)
            matched = plan.running(donor, texture.figures.onset, texture.figures.end)
            warps["texture"] = Warp.between(donor, frame, matched)
        if drums := chosen.drums:
            warps["drums"] = lay_drums(drums, plan)
        if dynamics := chosen.dynamics:
            onset = dynamics.touches.onset
            warps["dynamics"] = plan.over(dynamics.frame, onset, onset + 1)
        return warps
