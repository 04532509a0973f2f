"""The passwords on login cards, such as `maple-otter-drum-417`.

None is stored. Each is worked out from the site's secret key and a random seed in the account, so a
teacher can print a card again, a copy of the database gives nothing to crack, and a whole class
signs in without the slow hashing that a chosen password needs.
"""

import hmac
import re

# Cards that have been printed depend on every word and its place.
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


def phrase(secret: str, seed: str) -> str:
    number = _number(secret, seed)
    words = []
    for _ in range(3):
        number, place = divmod(number, len(WORDS))
        words.append(WORDS[place])
    return "-".join([*words, str(100 + number % 900)])


def reseeded(seed: str, old_secret: str, new_secret: str) -> str:
    """A seed that gives the same phrase under another key, and still nothing without that key."""
    base = seed.partition("$")[0]
    return f"{base}${_number(old_secret, seed) ^ _number(new_secret, base):x}"


def _number(secret: str, seed: str) -> int:
    base, _, mask = seed.partition("$")
    digest = hmac.digest(secret.encode(), f"card:{base}".encode(), "sha256")
    return int.from_bytes(digest) ^ int(mask or "0", 16)


def same_phrase(typed: str, wanted: str) -> bool:
    """Capitals, spaces and hyphens do not matter: a tablet's keyboard has its own ideas."""
    letters = [re.sub("[^a-z0-9]", "", text.lower()) for text in (typed, wanted)]
    return hmac.compare_digest(*letters)
