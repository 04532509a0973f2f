"""An edit in plain words, and what it adds to its author's credits."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from composer import Change, Channel, Tonality
from composer.edits import Document, value_at
from motet.rooms.models import KeptStyle
from motet.rooms.sources import card

ARRANGING, MIXING = "arranged", "mixed"
PART = "part:"  # before an id, since the part may yet be renamed or removed


class Told(NamedTuple):
    words: str
    credit: str = ""


def tell(changes: Sequence[Change], before: Document, after: Document) -> Told:
    """An edit is told by its most particular change. The others only prepare for that one."""
    notes = [change for change in changes if change.at[4:5] == ("notes",)]
    if notes:
        return _notes(notes, after)
    if filled := [change for change in changes if change.at[2:3] == ("slots",) and change.to]:
        return _slots(filled, after)
    return _change(max(changes, key=_weight), before, after) if changes else Told("")


def _weight(change: Change) -> tuple[bool, bool, int]:
    in_section = change.at[0] == "sections"
    return in_section and change.to is not None, in_section, len(change.at)


def listed(things: Iterable[str]) -> str:
    *others, last = dict.fromkeys(things)
    return f"{', '.join(others)} and {last}" if others else last


def _slots(changes: Sequence[Change], after: Document) -> Told:
    kinds, source = [change.at[3] for change in changes], changes[0].to
    section = value_at(after, changes[0].at[:2])["name"]
    songs = listed(card(change.to["song"]).title for change in changes)
    bars = ", bars {}–{}".format(*source["bars"]) if "bars" in source else ""
    credit = "chose " + ", ".join(f"the {kind}" for kind in dict.fromkeys(kinds))
    return Told(f"took the {listed(kinds)} of {section} from {songs}{bars}", credit)


def _notes(changes: Sequence[Change], after: Document) -> Told:
    at = changes[0].at
    part, section = value_at(after, at[:4])["name"], value_at(after, at[:2])["name"]
    added = sum(change.to is not None for change in changes)
    removed = len(changes) - added
    verb = "changed" if added and removed else "wrote" if added else "rubbed out"
    count = added or removed
    notes = "a note" if count == 1 else f"{count} notes"
    return Told(f"{verb} {notes} in {part} ({section})", f"wrote {PART}{at[3]}" if added else "")


def _change(change: Change, before: Document, after: Document) -> Told:
    to = change.to
    match change.at:
        case ("shelf", song):
            title = card(song).title
            return Told(f"took {title} off the shelf" if to is None else f"added {title}")
        case ("sections", _):
            name = (to or value_at(before, change.at))["name"]
            return Told(f"{'added' if to else 'removed'} the section {name}", ARRANGING)
        case ("sections", section, *_):
            return _in_section(change, after["sections"][section]["name"], before, after)
        case ("mixer", track, *_):
            return Told(_channel(track, value_at(before, change.at[:2]), after), MIXING)
        case ("tempo",):
            return Told(f"set the tempo to {to}" if to else "reset the tempo", ARRANGING)
        case ("key",):
            return Told(f"set the key to {_key(to)}", ARRANGING)
        case ("one_mode",):
            return Told("put every section in one mode" if to else "gave each section its mode")
        case ("swing",):
            return Told(f"set the swing to {to}%" if to else "turned the swing off", ARRANGING)
        case _:
            style = KeptStyle.objects.only("title").filter(pk=to).first()
            return Told(f"chose the style {style}" if to else "turned the style off", ARRANGING)


def _in_section(change: Change, name: str, before: Document, after: Document) -> Told:
    to = change.to
    match change.at[2:]:
        case ("slots", kind):
            return Told(f"took the {kind} out of {name}", ARRANGING)
        case ("parts", id) if to and to["notes"]:
            return Told(f"wrote {to['name']} in {name}", f"wrote {PART}{id}")
        case ("parts", _) if to:
            return Told(f"started {to['name']} in {name}", ARRANGING)
        case ("parts", _):
            return Told(f"removed {value_at(before, change.at)['name']} from {name}", ARRANGING)
        case ("parts", *_):
            return Told(f"changed {value_at(after, change.at[:4])['name']} in {name}", ARRANGING)
        case ("chords" | "lyrics" as what, bar) if to:
            return Told(f"wrote “{to}” in bar {bar} of {name}", f"wrote {what}")
        case ("chords" | "lyrics" as what, bar):
            return Told(f"cleared the {what} in bar {bar} of {name}")
        case ("name",):
            words = f"renamed {value_at(before, change.at)} to {name}"
        case ("position",):
            words = f"moved {name}"
        case ("repeats",):
            words = f"set {name} to play {'once' if to == 1 else f'{to} times'}"
        case ("bars",) if to:
            words = f"made {name} {to} {'bar' if to == 1 else 'bars'} long"
        case ("metre",) if to:
            words = f"put {name} in {to[0]}/{to[1]}"
        case ("key",):
            words = f"set the key of {name} to {_key(to)}"
        case ("mode",) if to:
            words = f"made {name} {to}"
        case ("priority",):
            words = f"changed which fragment wins in {name}"
        case _:
            words = f"let the fragments decide the {change.at[2]} of {name}"
    return Told(words, ARRANGING)


def _channel(channel: str, was: Document | None, after: Document) -> str:
    old, new = Channel(**was or {}), Channel(**after["mixer"].get(channel, {}))
    track = channel.partition(" #")[0]
    if new.muted != old.muted:
        return f"{'muted' if new.muted else 'unmuted'} {track}"
    if new.volume != old.volume:
        return f"turned {track} {'up' if new.volume > old.volume else 'down'}"
    return f"changed the instrument of {track}"


def _key(value: Any) -> str:
    return str(Tonality.model_validate(value).key) if value else "automatic"
