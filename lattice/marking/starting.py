"""A rubric for any rule, worked out from its histogram, for a teacher to improve."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from lattice.explore import Bar, Histogram
from lattice.marking.rubric import Idea, Keyword, read_keyword
from lattice.marking.terms import read_terms
from lattice.names import Label
from lattice.names.description import read
from lattice.names.reading import Reading
from lattice.names.words import capital
from lattice.rules import Collection
from lattice.rules.counting import Value

MOSTLY, SELDOM, HARDLY = 0.6, 0.25, 0.02  # shares

# By a word in a trait's clause: the keywords for when it mostly holds, and when it seldom does.
TRAITS = {
    "consonant": (("consonant", "dissonance is rare"), ("dissonant", "consonance is rare")),
    "triad": (("triads",), ("triads are rare",)),
    "crossed": (("crossing",), ("no crossing",)),
    "leaps": (("leaps",), ("leaps are rare", "steps are common")),
    "scale": (("diatonic",), ("chromatic",)),
}


def starting_ideas(collection: Collection, found: Histogram) -> tuple[Idea, ...]:
    """The two plainest things to say: what the bars have in common, and which stand out."""
    reading = read(collection, found.rule.id)
    given = reading.contexts[reading.context_at(found.context.key)] if found.context else ()
    opening = f"{reading.condition(given)}, " if given else ""
    ideas = (
        Idea(f"{capital(opening + claim)}.", usable)
        for claim, keywords in _claims(reading, found, given)
        if (usable := _usable(keywords))
    )
    return tuple(islice(ideas, 2)) or (Idea(found.sentence, (), 2),)


def given_names(found: Histogram) -> tuple[str, ...]:
    """Only one chord's note, interval or harmony is named plainly enough to be read backwards."""
    context, earlier = found.context, found.rule.id.partition("_given_")[2]
    plain = earlier.endswith(".back1") and found.rule.n == 2 and "order" not in earlier
    return tuple(_names(context)) if context and plain and len(context.parts) == 1 else ()


def _claims(reading: Reading, found: Histogram, given: Value) -> Iterator[tuple[str, list[str]]]:
    """With their keywords, the most telling first."""
    term = reading.pattern.target[0]
    bars = sorted((bar for bar in found.bars if bar.count), key=lambda bar: -bar.share)
    cells = {bar: reading.cells[reading.cells.index[bar.label.key]] for bar in bars}
    # A note that only stays where it is says more about the other voices' rhythm.
    moving = [
        bar
        for bar, cell in cells.items()
        if not reading.repeats(given, cell) and (any(cell[0]) or not reading.is_motion)
    ] or bars
    moves = sum(bar.share for bar in moving)
    opening = "if anything changes, " * (moving[0] is not bars[0])

    def standing_out(bar: Bar, how: str) -> tuple[str, list[str]]:
        clause = reading.sequel(given, cells[bar])
        return f"{opening}{how} {clause}", _keywords(reading, bar.label, cells[bar], given)

    if term.motion == "relative" and found.bars[-1].share < HARDLY:
        yield "parallel motion is avoided", ["no parallel motion"]
    if not given and not term.maps and len(term.voices) == 1:
        yield f"{reading.who} keeps to a limited range", ["range", "extremes are rare"]
    if given:
        yield standing_out(moving[0], "most often")
    if trait := reading.targets[0].trait:
        share = sum(bar.share for bar in moving if trait.test(cells[bar][0])) / moves
        for word, (usual, unusual) in TRAITS.items():
            if word in trait.clause and share >= MOSTLY:
                yield f"{opening}{trait.clause} most of the time", list(usual)
            elif word in trait.clause and share <= SELDOM:
                yield f"it is rare that {trait.clause}", list(unusual)
    if not given:
        yield standing_out(moving[0], "most often")
    yield from (standing_out(bar, "quite often") for bar in moving[1:2])


def _keywords(reading: Reading, label: Label, cell: Value, given: Value) -> list[str]:
    """Short ways to say that a bar stands out. Nobody would write all of a long name."""
    noun = reading.noun(cell).replace("–", " and ")
    if reading.is_motion:
        alone = reading.targets[0].alone or reading.pattern.target[0].motion == "relative"
        return [noun if alone else reading.event(cell).split(" while ")[0]]
    _, *details = re.split(r" with (?:its )?| in (?=\w+ (?:position|inversion))", noun)
    names = details if details and reading.family == "chord" else [noun, *_names(label)]
    form = "to {}" if given and reading.follows_itself else "mostly {}"
    return [form.format(name) for name in names]


def _names(label: Label) -> list[str]:
    """Its name on the chart, and what it is in the key: "G♯", "the leading note"."""
    roles = re.findall(r"(?:: |, )((?:the )?[^ ,]+(?: note)?) in m(?:ajor|inor)", label.detail)
    return [label.text.replace("–", " and "), *roles[:1]]


def _usable(keywords: Iterable[str]) -> tuple[str, ...]:
    """Those that the marker can look for, without any that mean the same as an earlier one."""
    found: dict[Keyword, str] = {}
    for text in keywords:
        if any(term.topic for term in read_terms(text)):
            found.setdefault(read_keyword(text), text)
    return tuple(found.values())
