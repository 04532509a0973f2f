"""The changes that can be made to an arrangement.

Each edit sets one thing, addressed by id and never by position, so it means the same whatever
others did meanwhile. `edit.invert(before)` is the edit that takes it back.
"""

from typing import Annotated, Literal

from pydantic import Field

from composer.arrangement import Arrangement, Kind, Priority, Qpm, Section, Source, Value


class EditError(ValueError):
    """The edit does not fit the arrangement. The message is for the person who made it."""


class Shelve(Value):
    """Put a song on the shelf, ahead of the song `before` or else last."""

    type: Literal["shelve"] = "shelve"
    song: str
    before: str | None = None

    def apply(self, to: Arrangement) -> Arrangement:
        if self.song in to.shelf:
            raise EditError("That song is already on the shelf.")
        at = to.shelf.index(self.before) if self.before in to.shelf else len(to.shelf)
        return to.model_copy(update={"shelf": (*to.shelf[:at], self.song, *to.shelf[at:])})

    def invert(self, before: Arrangement) -> "Unshelve":
        return Unshelve(song=self.song)


class Unshelve(Value):
    type: Literal["unshelve"] = "unshelve"
    song: str

    def apply(self, to: Arrangement) -> Arrangement:
        _require_shelved(self.song, to)
        for section in to.sections:
            for kind, source in section.slots.items():
                if source.song == self.song:
                    raise EditError(f"The mix is using that song's {kind}. Take it out first.")
        return to.model_copy(update={"shelf": tuple(s for s in to.shelf if s != self.song)})

    def invert(self, before: Arrangement) -> Shelve:
        following = before.shelf[before.shelf.index(self.song) + 1 :]
        return Shelve(song=self.song, before=following[0] if following else None)


class Place(Value):
    """Fill a slot from a song on the shelf, or empty it."""

    type: Literal["place"] = "place"
    section: str
    kind: Kind
    source: Source | None

    def apply(self, to: Arrangement) -> Arrangement:
        slots = dict(_section(self.section, to).slots)
        if self.source:
            _require_shelved(self.source.song, to)
            slots[self.kind] = self.source
        else:
            slots.pop(self.kind, None)
        return _update_section(self.section, to, slots=slots)

    def invert(self, before: Arrangement) -> "Place":
        source = _section(self.section, before).slots.get(self.kind)
        return Place(section=self.section, kind=self.kind, source=source)


class Prefer(Value):
    type: Literal["prefer"] = "prefer"
    section: str
    first: Priority

    def apply(self, to: Arrangement) -> Arrangement:
        return _update_section(self.section, to, first=self.first)

    def invert(self, before: Arrangement) -> "Prefer":
        return Prefer(section=self.section, first=_section(self.section, before).first)


class SetTempo(Value):
    type: Literal["tempo"] = "tempo"
    tempo: Qpm | None

    def apply(self, to: Arrangement) -> Arrangement:
        return to.model_copy(update={"tempo": self.tempo})

    def invert(self, before: Arrangement) -> "SetTempo":
        return SetTempo(tempo=before.tempo)


Edit = Annotated[Shelve | Unshelve | Place | Prefer | SetTempo, Field(discriminator="type")]


def still_stands(edit: Edit, arrangement: Arrangement) -> bool:
    """Whether what the edit set is still so, and taking it back would erase nobody's work."""
    if isinstance(edit, Shelve | Unshelve):
        return (edit.song in arrangement.shelf) == isinstance(edit, Shelve)
    return edit.invert(arrangement) == edit


def _require_shelved(song: str, arrangement: Arrangement) -> None:
    if song not in arrangement.shelf:
        raise EditError("That song is not on the shelf.")


def _section(section_id: str, arrangement: Arrangement) -> Section:
    for section in arrangement.sections:
        if section.id == section_id:
            return section
    raise EditError("There is no such section.")


def _update_section(section_id: str, arrangement: Arrangement, **changes: object) -> Arrangement:
    changed = _section(section_id, arrangement).model_copy(update=changes)
    sections = tuple(changed if s.id == section_id else s for s in arrangement.sections)
    return arrangement.model_copy(update={"sections": sections})
