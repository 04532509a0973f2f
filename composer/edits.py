"""Changing an arrangement, in the form that is stored and sent: its JSON document.

There is one kind of change: put a value at a path, or with no value take away what is there. An
edit is a list of changes that happen together. The difference between two documents is such a
list too, which gives every edit its inverse, and any moment a way back to it.

>>> start = Draft.of(Arrangement())
>>> difference(start.edited([Change(at=("tempo",), to=90)]).document, start.document)
[Change(at=('tempo',), to=None)]
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, ValidationError
from pydantic_core import ErrorDetails

from composer.arrangement import Arrangement, Name, Source, Value
from lattice.fragments import Kind

Document = dict[str, Any]
Path = tuple[Name, ...]

NESTING = "sections", "parts"


class EditError(ValueError):
    """The edit does not fit the arrangement. The message is for the person who made it."""


class Change(Value):
    at: Annotated[Path, Field(min_length=1, max_length=6)]
    to: Any = None


def document(arrangement: Arrangement) -> Document:
    return arrangement.model_dump(mode="json")


@dataclass(frozen=True)
class Draft:
    """An arrangement with its document. Later drafts share its pieces, so alter neither."""

    arrangement: Arrangement
    document: Document

    @classmethod
    def of(cls, arrangement: Arrangement) -> "Draft":
        return cls(arrangement, document(arrangement))

    def edited(self, changes: Iterable[Change]) -> "Draft":
        """Checked, and with its defaults filled in. Only the parts that it touches cost time."""
        raw = _reusing(replay(self.document, changes), self.document, self.arrangement, NESTING)
        try:
            after = Arrangement.model_validate(raw)
        except ValidationError as error:
            raise EditError(_complaint(error.errors()[0], self.document)) from None
        return Draft(after, _dumped(after, self.document, self.arrangement, NESTING))


def edited(arrangement: Arrangement, *changes: Change) -> Arrangement:
    return Draft.of(arrangement).edited(changes).arrangement


def replay(before: Document, changes: Iterable[Change]) -> Document:
    """Make changes without checking them. Only what lies on their paths is copied, and once."""
    after = dict(before)
    copies = {id(after): after}
    for change in changes:
        *way, last = change.at
        holder = after
        for step in way:
            inner = holder.get(step)
            if inner is None and change.to is None:
                break
            if id(inner) not in copies:
                inner = holder[step] = dict(inner) if isinstance(inner, dict) else {}
                copies[id(inner)] = inner
            holder = holder[step]
        else:
            holder[last] = change.to
            if change.to is None:
                del holder[last]
    return after


def difference(before: Document, after: Document) -> list[Change]:
    """The fewest changes that turn one document into the other."""
    return list(_differences(before, after, ()))


def value_at(within: Any, path: Sequence[str]) -> Any:
    for step in path:
        within = within.get(step) if isinstance(within, dict) else None
    return within


def stands(changes: Iterable[Change], now: Document) -> bool:
    """Whether all that the changes set is still so, and taking them back erases nobody's work."""
    return all(value_at(now, change.at) == change.to for change in changes)


def shelving(song: str, position: float = 0) -> Change:
    return Change(at=("shelf", song), to=position)


def placing(section: str, kind: Kind, source: Source | None) -> Change:
    value = source and source.model_dump(mode="json")
    return Change(at=("sections", section, "slots", kind), to=value)


def _reusing(raw: Any, was: Any, value: Any, nesting: Sequence[str]) -> Any:
    """`raw`, with the values already made in place of its untouched sections and parts."""
    if raw is was:
        return value
    if not (value and nesting and isinstance(inner := value_at(raw, nesting[:1]), dict)):
        return raw
    name, *deeper = nesting
    olds, values = was[name], getattr(value, name)
    reused = {id: _reusing(new, olds.get(id), values.get(id), deeper) for id, new in inner.items()}
    return raw | {name: reused}


def _dumped(new: Value, was: Any, value: Any, nesting: Sequence[str]) -> Any:
    """The reverse: `new` as JSON, with `was` standing for whatever is still `value`."""
    if new is value:
        return was
    if not (value and nesting):
        return new.model_dump(mode="json")
    name, *deeper = nesting
    olds, values, inner = was[name], getattr(value, name), getattr(new, name)
    dumped = {id: _dumped(each, olds.get(id), values.get(id), deeper) for id, each in inner.items()}
    return new.model_dump(mode="json", exclude={name}) | {name: dumped}


def _differences(before: Any, after: Any, at: Path) -> Iterator[Change]:
    if before == after:
        return
    # Half of a source or a key means nothing alone.
    whole = at[2:-1] == ("slots",) or (at[-1:] == ("key",) and len(at) in (1, 3))
    if whole or not isinstance(before, dict) or not isinstance(after, dict):
        yield Change(at=at, to=after)
    else:
        for name in before | after:
            yield from _differences(before.get(name), after.get(name), (*at, name))


def _complaint(error: ErrorDetails, before: Document) -> str:
    place = [str(step) for step in error["loc"]]
    match error["type"], place:
        case "value_error", _:
            return str(error["ctx"]["error"])
        case "missing", ["sections", *_] if len(place) in (3, 5) and place[2:3] != ["slots"]:
            thing = "part" if value_at(before, place[:2]) else "section"
            return f"That {thing} has been removed."
        case "too_long", [*_, "shelf" | "sections" | "parts" as things]:
            most = error["ctx"]["max_length"]
            return f"There is room for {most} {things.replace('shelf', 'songs on the shelf')}."
    return f"{'.'.join(place)[:80]}: {error['msg']}"
