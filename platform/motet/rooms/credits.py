"""Who did what in a room, from its log, and which songs the music came from."""

from collections import defaultdict

from django.db.models import Min

from composer import KINDS, Arrangement
from motet.accounts.models import Person
from motet.rooms.models import Room
from motet.rooms.sources import card
from motet.rooms.wording import PART, listed
from motet.schema import Schema

MACHINE = "Motet's composer"


class Credit(Schema):
    name: str
    words: str


class Credits(Schema):
    people: list[Credit]
    songs: list[Credit]

    def lines(self) -> str:
        songs = (f"From {each.name}: {each.words}" for each in self.songs)
        return "\n".join([*(f"{each.name}: {each.words}" for each in self.people), *songs])


def credits_of(room: Room, arrangement: Arrangement, seq: int) -> Credits:
    """Of the arrangement as it stood at `seq`. What was undone or removed earns nothing."""
    deeds = room.log.filter(seq__lte=seq, undone=False).exclude(credit="")
    firsts = deeds.values("author", "machine", "credit").annotate(at=Min("seq")).order_by("at")
    rows = list(firsts.values_list("author", "machine", "credit"))
    people = Person.objects.in_bulk({author for author, _, _ in rows if author})
    did: defaultdict[object, list[str]] = defaultdict(list)
    parts = {id: p.name for each in arrangement.sections.values() for id, p in each.parts.items()}
    for author, machine, deed in rows:
        words, of_part, id = deed.partition(PART)
        if of_part and id not in parts:
            continue
        credit = words + parts.get(id, "")
        person = people.get(author, "Someone")
        did[MACHINE if machine else person].append(f"{credit} for {person}" if machine else credit)

    gave: defaultdict[str, list[str]] = defaultdict(list)
    for section in map(arrangement.sections.__getitem__, arrangement.order):
        for kind in KINDS:
            source, typed = section.slots.get(kind), kind == "harmony" and section.chords
            if source and not typed:
                gave[source.song].append(kind)
    return Credits(
        people=[Credit(name=str(who), words=_deeds(what)) for who, what in did.items()],
        songs=[Credit(name=_named(song), words=listed(kinds)) for song, kinds in gave.items()],
    )


def _deeds(credits: list[str]) -> str:
    """Say each verb once: "chose the bass and the drums; wrote lyrics"."""
    objects: defaultdict[str, list[str]] = defaultdict(list)
    for verb, _, what in (credit.partition(" ") for credit in credits):
        objects[verb] += what.split(", ")
    return "; ".join(f"{verb} {listed(what)}".strip() for verb, what in objects.items())


def _named(song: str) -> str:
    title, composer = card(song).title, card(song).facts.composer
    return f"{title} ({composer})" if composer else title
