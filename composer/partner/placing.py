"""From a section to a brief, and from an offer to the edits that would take it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Literal, NamedTuple
from uuid import uuid4

from composer.arrangement import MOST_PARTS, Arrangement, Channel, Note, Tonality, Written
from composer.art.mind import Extra
from composer.art.settings import DEFAULTS, Settings
from composer.edits import Change, edited, placing
from composer.partner.brief import Brief, Offer
from composer.rendering import channel_of
from composer.sections import Library, Passage, render_section
from lattice.fragments import Kind, Role
from music import QUARTER, Notes, Part
from music.time import ticks

NEW = "new"  # in place of a part's id, for one that does not exist yet
How = Literal["into", "beside", "replace"]

# The slots that make a part which can be written out and so changed.
MAKERS: dict[Role, tuple[Kind, ...]] = {"lead": ("melody", "rhythm", "contour"), "bass": ("bass",)}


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
        player, (start, end) = self.players[part], self.ticks(offer.bars)
        there = player.part.notes
        busy = bool(((there.onset >= start) & (there.onset < end)).any())
        ways = []
        if offer.own and player.written:
            ways.append(Way("replace" if busy else "into", [*self._rewriting(player, offer)]))
        elif offer.own and busy and player.role in MAKERS:
            ways.append(Way("replace", self._writing_out(player, offer)))
        if not ways or busy:
            # A written bass or tune would displace one that was made up, so these are texture.
            role = player.role if offer.own and not busy and player.role == "lead" else "texture"
            parts = [
                replace(p, name=f"{p.name[:40]} idea") if offer.own and busy else p
                for p in offer.parts
            ]
            ways.append(Way("beside", [*self._adding(parts, role)]))
        room = MOST_PARTS - len(self.arrangement.sections[self.section].parts)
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
        at = "sections", self.section, "parts", player.id, "notes"
        start, end = (tick - self.passage.start for tick in self.ticks(offer.bars))
        for id, note in self.arrangement.sections[self.section].parts[player.id].notes.items():
            if start <= ticks(note[0]) < end:
                yield Change(at=(*at, id))
        for id, note in self.notes(offer.parts[0].notes).items():
            yield Change(at=(*at, id), to=note)

    def _writing_out(self, player: Player, offer: Offer) -> list[Change]:
        """A part that comes from fragments becomes a written one, with the offer in its bars."""
        (start, end), there, made = self.ticks(offer.bars), player.part.notes, self.passage
        kept = there[(there.onset < start) | (there.onset >= end)]
        whole = replace(player.part, notes=Notes.join([kept, offer.parts[0].notes]))
        emptied = (placing(self.section, kind, None) for kind in MAKERS[player.role])
        changes = [*emptied, *self._adding([whole], player.role)]
        if len(self.arrangement.sections[self.section].parts) == MOST_PARTS:
            return changes  # which `ways` leaves out
        # Those slots may have been deciding the section's length, metre or key.
        after = replace(self, arrangement=edited(self.arrangement, *changes)).passage
        metre, at = made.song.main_metre, ("sections", self.section)
        if (after.bars, after.song.main_metre) != (made.bars, metre):
            changes.append(Change(at=(*at, "bars"), to=made.bars))
            changes.append(Change(at=(*at, "metre"), to=(metre.numerator, metre.denominator)))
        if after.key != made.key:
            changes.append(Change(at=(*at, "key"), to=Tonality.of(made.key).model_dump()))
        return changes

    def _adding(self, parts: list[Part], role: Role) -> Iterator[Change]:
        others = self.arrangement.sections[self.section].parts.values()
        taken, last = {each.name for each in others}, max((p.position for p in others), default=0)
        for place, part in enumerate(parts, 1):
            plain = "".join(filter(str.isprintable, part.name))[:44] or "Part"
            name = next(
                n for i in count(1) if (n := f"{plain} {i}" if i > 1 else plain) not in taken
            )
            notes = self.notes(part.notes)
            new = Written(
                name=name, role=role, program=part.program, position=last + place, notes=notes
            )
            at = "sections", self.section, "parts", uuid4().hex[:12]
            yield Change(at=at, to=new.model_dump(mode="json"))
