"""Small pieces of English."""

from collections.abc import Iterable

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
HOW_OFTEN = (
    (0.9, "nearly all the time"),
    (0.6, "most of the time"),
    (0.4, "about half the time"),
    (0.1, "only some of the time"),
    (0, "only rarely"),
)


def percent(share: float) -> str:
    """A share that is never rounded to none or to all. Halves go up, as on the site's charts."""
    if 0 < share < 0.0005:
        return "under 0.1%"
    if 0.999 < share < 1:
        return "over 99.9%"
    return f"{share:.1%}" if 0 < min(share, 1 - share) < 0.0095 else f"{int(100 * share + 0.5)}%"


def roughly(share: float) -> str:
    """How often, without a figure."""
    if share in (0, 1):
        return "all the time" if share else "at no point"
    return next(words for least, words in HOW_OFTEN if share >= least)


def listing(items: Iterable[str], last: str = "and") -> str:
    *others, final = [*items] or [""]
    if not others:
        return final
    comma = "," if any(" and " in item for item in (*others, final)) else ""
    return f"{', '.join(others)}{comma} {last} {final}"


def spelled(number: int) -> str:
    return NUMBERS[number] if number < len(NUMBERS) else f"{number:,}"


def counted(number: int, thing: str) -> str:
    return f"{spelled(number)} {thing}{'s' * (number != 1)}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def a(thing: str) -> str:
    return f"an {thing}" if thing[0] in "aeio" else f"a {thing}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentences(*clauses: str) -> str:
    """Each clause that is not empty, as a sentence."""
    return " ".join(f"{capital(clause)}." for clause in clauses if clause)
