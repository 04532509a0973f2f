"""Login cards: the usernames and passwords that the site makes up for pupils."""

import secrets
from collections.abc import Sequence
from itertools import count

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.utils.text import slugify

from motet.accounts.models import Person
from motet.schema import Schema

# Slow hashing protects passwords that people choose and use elsewhere. These are random and open
# nothing else, so 300 are hashed in the time of three. Django hashes each in full at its first use.
ITERATIONS = 10_000

WORDS = """
acorn alto amber anchor apple apron arrow atlas badge bagel bamboo banjo barn basket beach bell
bench bird biscuit boat book boot bottle branch brick bridge brook brush bubble bucket bugle button
cabin cactus cake camel camera candle canoe canyon carpet carrot castle cave cello chair chalk chess
chime choir circle city cliff clock cloud clover coast coat cocoa comet compass copper coral cotton
crab crayon cricket crown cube daisy dance desk dolphin door dragon dream drum duet eagle earth echo
engine falcon farm feather fern ferry fiddle field flag flute forest fossil fox frog frost galaxy
garden gate gecko glass globe glove gold gong grape grass guitar harp hat hazel hedge heron hill
honey hoop house igloo island ivy jacket jam jazz jelly jigsaw jungle kayak kettle kite kitten
kiwi koala ladder lagoon lake lamp lantern leaf lemon letter lily lime lion lizard llama lunar
magnet mango map maple marble meadow medal mint mirror mitten moon moss music nest noodle north
oak oasis oboe ocean olive opera orange orbit otter owl paddle paint panda paper park parrot pasta
pebble pencil penguin pepper piano picnic pillow pilot pine pizza planet plum pocket polka pond
poppy puffin pumpkin puzzle quilt rabbit radio rain raven reef ribbon rice river robin robot rocket
roof rose ruby saddle salad salsa samba sand scarf seal seed shell ship silver sky snow sofa
solo song soup spark spoon spring star stone storm stream summer sun swan table tango tempo tent
thunder ticket tiger toast tomato torch tower train tree trumpet tuba tulip tunnel turtle valley
velvet village violin waffle wagon walnut water wave wheel willow window winter wizard wolf zebra
""".split()  # noqa: SIM905


class LoginCard(Schema):
    name: str
    username: str
    password: str


def new_password(person: Person) -> LoginCard:
    """Give someone a random password, unsaved. The card is the only record of it."""
    words = [secrets.choice(WORDS) for _ in range(3)]
    password = "-".join([*words, str(100 + secrets.randbelow(900))])
    hasher = PBKDF2PasswordHasher()
    person.password = hasher.encode(password, hasher.salt(), ITERATIONS)
    return LoginCard(name=str(person), username=person.username, password=password)


def new_pupils(names: Sequence[str]) -> list[tuple[Person, LoginCard]]:
    """Unsaved accounts, with usernames such as `ada417`."""
    pupils = [
        Person(name=name, username=username, role=Person.Role.PUPIL)
        for name, username in zip(names, _free_usernames(names), strict=True)
    ]
    return [(pupil, new_password(pupil)) for pupil in pupils]


def _free_usernames(names: Sequence[str]) -> list[str]:
    # The number is random, so that nobody can lock a classmate out by guessing at their username.
    stems = [slugify(name).split("-")[0][:12] or "pupil" for name in names]
    chosen: dict[int, str] = {}
    for attempt in count():
        wanted = {
            f"{stem}{100 + secrets.randbelow(900 * 10 ** (attempt // 3))}": place
            for place, stem in enumerate(stems)
            if place not in chosen
        }
        if not wanted:
            break
        taken = Person.objects.filter(username__in=wanted).values_list("username", flat=True)
        chosen |= {wanted[name]: name for name in wanted.keys() - {*taken, *chosen.values()}}
    return [chosen[place] for place in range(len(stems))]
