"""The outline of a recomposition: its lead, chords and bass, once every conflict is settled."""

from dataclasses import dataclass, field

import numpy as np

from lattice.fragments.brief import Brief
from lattice.fragments.cadence import Ending, close_chords, close_line, find_ending
from lattice.fragments.clashes import bend, give_way
from lattice.fragments.concessions import Concession, concede
from lattice.fragments.contour import ANY_WAY, directions, follow, strays
from lattice.fragments.fill import EMPTY, Line, fill
from lattice.fragments.harmony import (
    bass_under,
    fit_bass,
    implied_harmony,
    place_bass,
    place_harmony,
)
from lattice.fragments.lead import time_lead
from lattice.fragments.order import Kind
from lattice.fragments.segments import NO_BASS, Segments
from lattice.fragments.table import Bools
from music import Notes
from music.pitch import UNSPELLED
from music.time import Ints


@dataclass
class Outline:
    """It is worked out in steps, each of which may change it and add to its concessions."""

    brief: Brief
    line: Line
    chords: Segments  # also cut wherever the bass moves
    bass_line: Notes  # as it was given
    concessions: list[Concession]
    bass: Ints = field(init=False)  # the pitch under each chord, or `NO_BASS`
    ending: Ending | None = None

    @staticmethod
    def of(brief: Brief) -> "Outline":
        chosen, warps = brief.chosen, brief.warps
        chords = place_harmony(chosen.harmony, warps["harmony"]) if chosen.harmony else None
        line, concessions = time_lead(brief, chords)
        bass = place_bass(chosen.bass, warps["bass"], chords) if chosen.bass else Notes()
        chords = chords or implied_harmony(line.melody_notes(), bass, brief.frame)
        outline = Outline(brief, line, chords.cut_at(bass.onset), bass, concessions)
        outline._settle()
        return outline

    def untouched(self, kind: Kind) -> Bools:
        """The bars in which a fragment has not given way."""
        numbers = [concession.bar for concession in self.concessions if concession.kind == kind]
        return ~np.isin([bar.number for bar in self.brief.frame.bars], numbers)

    def _settle(self) -> None:
        brief = self.brief
        if brief.chosen.melody and brief.wins("contour", "melody"):
            self._reshape_melody()
        cadence = self._close_chords() if brief.frame.closes else brief.frame.end
        self._change_chords(until=cadence)
        if brief.frame.closes:
            self._close_line()
        if brief.chosen.melody and brief.chosen.harmony and brief.wins("harmony", "melody"):
            free = self._apart("melody", "harmony", self.line.onset) & ~self.line.new
            self._change_melody(
                bend(self.line, self.chords, free, brief.frame), "bent to fit the chord"
            )
        self._make_up_notes()
        self._fit_bass()

    def _apart(self, one: Kind, other: Kind, times: Ints) -> Bools:
        return ~self.brief.together(one, other)[self.brief.frame.bar_at(times)]

    def _directions(self, line: Line) -> Ints:
        """Which way the contour asks each note to go. Of its own melody it asks nothing."""
        if not (contour := self.brief.chosen.contour) or not len(line):
            return np.full(len(line), ANY_WAY)
        wanted = directions(contour, self.brief.warps["contour"], line.onset)
        return np.where(self._apart("melody", "contour", line.onset), wanted, ANY_WAY)

    def _reshape_melody(self) -> None:
        line, brief = self.line, self.brief
        if ((wanted := self._directions(line)) != ANY_WAY).any():
            fixed = ~line.new & ~self._apart("melody", "contour", line.onset)
            fixed[np.flatnonzero(~line.new)[-1:]] |= brief.frame.closes
            pitch = follow(line, wanted, fixed, self.chords, brief.style, brief.frame)
            self._change_melody(np.where(line.new, EMPTY, pitch), "moved to follow the contour")

    def _change_melody(self, pitch: Ints, fate: str) -> None:
        line, moved = self.line, pitch != self.line.pitch
        self.line = line.replace(pitch=pitch, spelling=np.where(moved, UNSPELLED, line.spelling))
        self.concessions += concede(
            self.brief.frame, line.onset[moved], "melody", "melody note", fate
        )

    def _change_chords(self, until: int) -> None:
        """Let the chords give way to the bass, and `until` a time to the tune, if outranked."""
        brief, chords, chosen = self.brief, self.chords, self.brief.chosen
        free = self._apart("melody", "harmony", chords.start) & (chords.start < until)
        free &= bool(chosen.melody and chosen.harmony) and brief.wins("melody", "harmony")
        bass = bass_under(self.bass_line, chords)
        if chosen.harmony:
            leads = self._apart("harmony", "bass", chords.start) & brief.wins("bass", "harmony")
            bass = np.where(leads, bass, NO_BASS)
        if free.any() or (bass != NO_BASS).any():
            self.chords, changes = give_way(
                chords, self.line.melody_notes(), bass, free, brief.frame
            )
            self.concessions += changes if chosen.harmony else []

    def _close_chords(self) -> int:
        """Lead the chords home, if they may give way to the tune. Gives when the cadence starts."""
        brief, chosen, tune = self.brief, self.brief.chosen, self.line.melody_notes()
        yields = brief.wins("melody", "harmony") and not brief.together("melody", "harmony")[-1]
        held_by_bass = chosen.bass and (not chosen.harmony or brief.wins("bass", "harmony"))
        if chosen.melody and (yields or not chosen.harmony) and not held_by_bass:
            self.chords, changes = close_chords(self.chords, tune, brief.frame)
            self.concessions += changes if chosen.harmony else []
        ending = find_ending(self.chords, tune, brief.frame)
        return ending.approach if ending else brief.frame.end

    def _close_line(self) -> None:
        brief, chosen = self.brief, self.brief.chosen
        self.ending = find_ending(self.chords, self.line.melody_notes(), brief.frame)
        own_ending = chosen.rhythm and brief.warps["rhythm"].origins[-1] == brief.frame.origins[-1]
        if self.ending and len(self.line):
            hold = bool(chosen.rhythm) and not own_ending and brief.wins("melody", "rhythm")
            self.line, left_out = close_line(self.line, self.ending.stop, hold, brief.frame)
            self.concessions += left_out

    def _make_up_notes(self) -> None:
        line, brief, frame = self.line, self.brief, self.brief.frame
        wanted, known = self._directions(line), line.pitch != EMPTY
        if known.all():
            pitch = line.pitch
        elif (wanted != ANY_WAY).any():
            pitch = follow(line, wanted, known, self.chords, brief.style, frame)
        else:
            pitch = fill(line, self.chords, brief.style, frame)
        self.line, missed = line.replace(pitch=pitch), line.onset[strays(pitch, wanted)]
        self.concessions += concede(
            frame, missed, "contour", "move", "not made as the contour asks"
        )

    def _fit_bass(self) -> None:
        brief, chords = self.brief, self.chords
        rooted = np.zeros(len(chords), dtype=np.bool_)
        if self.ending and brief.chosen.harmony and brief.wins("harmony", "bass"):
            at_home = brief.together("harmony", "bass") & self.untouched("harmony")
            rooted = self.ending.covers(chords) & ~at_home[brief.frame.bar_at(chords.start)]
        self.bass, moved = fit_bass(bass_under(self.bass_line, chords), chords, rooted, brief.frame)
        self.concessions += moved
