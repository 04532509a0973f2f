"""People's names: tidying them, and telling when two are the same."""

import re
import unicodedata

from motet.schema import one_line

LONGEST = 40

BULLET = re.compile(r"^(\d{1,3}[.)]\s*|\d{1,3}\s+|[-–•*·]\s+)(?=[^\W\d])")
E_MAIL = re.compile(r"\s+<[^<>\s]*@[^<>\s]*>$")
INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
SUFFIX = re.compile(r"(jn?r|sn?r|ii|iii|iv)\.?", re.IGNORECASE)


def tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", one_line(INVISIBLE.sub("", cell).replace("’", "'")))


def whole_name(given: str, family: str = "") -> str:
    """As it is said. With no `family`, `given` may be "Lovelace, Ada"."""
    given, family = (E_MAIL.sub("", BULLET.sub("", part)).strip(" ,;") for part in (given, family))
    if set(plain(given).split()) < set(plain(family).split()):
        given, family = family, ""  # that column has the whole name
    if not family and "," in given:
        parts = [part.strip() for part in given.split(",")]
        suffixes = [part for part in parts[1:] if SUFFIX.fullmatch(part)]
        family, *rest = (part for part in parts if part not in suffixes)
        return one_line(" ".join([*rest, family, *suffixes]))
    return one_line(f"{given} {family}")


def shortened(name: str, room: int = LONGEST) -> str:
    """Middle names go first."""
    words = name.split()
    while len(" ".join(words)) > room and len(words) > 2:
        del words[1]
    return " ".join(words)[:room].strip()


def plain(text: str) -> str:
    """Its words alone, without capitals, accents or apostrophes."""
    bare = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text.casefold()))
    return one_line("".join(" " if unicodedata.category(c)[0] == "P" else c for c in bare))


def likeness(name: str) -> str:
    """What "Zoë O'Neil" and "ONEIL, Zoe" have in common."""
    return " ".join(sorted(plain(name).split()))
