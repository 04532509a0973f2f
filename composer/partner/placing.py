"""From a section to a brief, and from an offer to the edits that would take it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, count
from typing import Literal, NamedTuple
from uuid import uuid4

import numpy as np

from composer.arrangement import MOST_PARTS, Arrangement, Channel, Note, Written
from composer.art.mind import Extra
from composer.art.settings import DEFAULTS, Settings
from composer.edits import Change
from composer.partner.brief import Brief, Offer
from composer.rendering import channel_of
from composer.sections import Library, Passage, meant_for, render_section
from lattice.fragments import Role
from music import QUARTER, Notes, Part
from music.time import ticks

NEW = "new"  # in place of a part's id, for one that does not exist yet
How = Literal["into", "beside", "replace"]


class Player(NamedTuple):
    id: str
    part: Part
    role: Role
    written: bool


class Way(NamedTuple):
    how: How
    changes: list[Change]


@dataclass(frozen=True)
class Site:
    """One section, as the partner finds it."""

    arrangement: Arrangement
    section: str
    library: Library

    def __post_init__(self) -> None:
        if self.section not in self.arrangement.sections:
            raise ValueError("that section has been removed")

    @cached_property
    def passage(self) -> Passage:
        last = self.section == self.arrangement.order[-1]
        return render_section(self.arrangement, self.section, self.library, ending=last)

    @property
    def _written(self) -> dict[str, Written]:
        return self.arrangement.sections[self.section].parts

    @cached_property
    def players(self) -> dict[str, Player]:
        """Its pitched parts on the instruments that the mixer gives them, and then a new one."""
        made, found = self.passage, []
        for part, role, id in zip(made.song.parts, made.roles, made.written, strict=True):
            chosen = self.arrangement.mixer.get(channel_of(part, role), Channel()).program
            if not part.drums:
                part = part if chosen is None else replace(part, program=chosen)
                found.append(Player(id or f"{role} {part.name}", part, role, id is not None))
        has_tune = any(each.role == "lead" and len(each.part.notes) for each in found)
        new = Part("New part" if has_tune else "Tune", Notes())
        found.append(Player(NEW, new, "texture" if has_tune else "lead", False))
        return {each.id: each for each in found}

    def brief(
        self, part: str, bars: tuple[int, int], settings: Settings = DEFAULTS, extra: Extra = ()
    ) -> Brief:
        if part not in self.players:
            raise ValueError("that part is no longer in this section")
        if not 1 <= bars[0] <= bars[1] <= self.passage.bars:
            raise ValueError(f"this section has bars 1 to {self.passage.bars}. Choose among those")
        players = list(self.players.values())
        song = replace(self.passage.song, parts=tuple(each.part for each in players))
        lead = next((at for at, p in enumerate(players) if p.role == "lead" and p.part.notes), None)
        index = list(self.players).index(part)
        return Brief(song, self.passage.key, index, *bars, settings, extra, lead)

    def ways(self, part: str, offer: Offer) -> list[Way]:
        """Only "replace" takes anything away. The first is the way in which to hear the offer."""
        player = self.players[part]
        busy = bool(meant_for(_bars(offer), player.part.notes.onset, self.passage.song).any())
        ways = []
        if offer.own and player.written:
            ways.append(Way("replace" if busy else "into", [*self._rewriting(player, offer)]))
        elif offer.own and busy and player.role in ("lead", "bass"):
            # With the name and instrument that the fragments gave, so that it keeps their track.
            own = self.passage.song.parts[self.passage.roles.index(player.role)]
            patch = replace(own, notes=offer.parts[0].notes)
            ways.append(Way("replace", [*self._adding([patch], player.role, _bars(offer))]))
        if not ways or busy:
            # A written bass or tune would displace one that was made up, so these are texture.
            role = player.role if offer.own and not busy and player.role == "lead" else "texture"
            parts = [
                replace(p, name=f"{p.name[:40]} idea") if offer.own and busy else p
                for p in offer.parts
            ]
            ways.append(Way("beside", [*self._adding(parts, role)]))
        room = MOST_PARTS - len(self._written)
        return [way for way in ways if sum(c.at[2:-1] == ("parts",) for c in way.changes) <= room]

    def notes(self, notes: Notes) -> dict[str, Note]:
        """As a written part holds them."""
        onsets = ((notes.onset - self.passage.start) / QUARTER).round(6).tolist()
        durations = (notes.duration / QUARTER).round(6).tolist()
        rows = zip(onsets, durations, notes.pitch.tolist(), notes.velocity.tolist(), strict=True)
        return {f"{row[0]:.9g}:{row[2]}": row for row in rows if row[0] >= 0}

    def ticks(self, bars: tuple[int, int]) -> tuple[int, int]:
        start, end = self.passage.song.span(*bars)
        return max(start, self.passage.start), end

    def _rewriting(self, player: Player, offer: Offer) -> Iterator[Change]:
        at, own = ("sections", self.section, "parts", player.id), self._written[player.id]
        onsets = self.passage.start + ticks(np.array([note[0] for note in own.notes.values()]))
        gone = list(compress(own.notes, meant_for(_bars(offer), onsets, self.passage.song)))
        yield from (Change(at=(*at, "notes", id)) for id in gone)
        staying = own.notes.keys() - gone
        for id, note in self.notes(offer.parts[0].notes).items():
            while id in staying:  # a note's id says nothing of where it is
                id += "_"
            yield Change(at=(*at, "notes", id), to=note)
        if own.instead:
            yield Change(at=(*at, "instead"), to=sorted({*own.instead, *_bars(offer)}))

    def _adding(
        self, parts: list[Part], role: Role, instead: tuple[int, ...] | None = None
    ) -> Iterator[Change]:
        others = self._written.values()
        taken, last = {each.name for each in others}, max((p.position for p in others), default=0)
        for place, part in enumerate(parts, 1):
            plain = "".join(filter(str.isprintable, part.name))[:44] or "Part"
            name = next(
                n for i in count(1) if (n := f"{plain} {i}" if i > 1 else plain) not in taken
            )
            notes = self.notes(part.notes)
            new = Written(
                name=name,
                role=role,
                program=part.program,
                position=last + place,
                notes=notes,
                instead=instead,
            )
            at = "sections", self.section, "parts", uuid4().hex[:12]
            yield Change(at=at, to=new.model_dump(mode="json"))


def _bars(offer: Offer) -> tuple[int, ...]:
    return tuple(range(offer.bars[0], offer.bars[1] + 1))
