"""A rubric for any rule, worked out from its histogram, for a teacher to improve."""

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

MOSTLY = 0.6
HARDLY = 0.02

# By a word in a trait's clause: the keywords for when it mostly holds, and when it mostly fails.
TRAITS = {
    "consonant": (("consonant", "dissonance is rare"), ("dissonant",)),
    "triad": (("triads",), ("triads are rare",)),
    "crossed": (("crossing",), ("no crossing",)),
    "leaps": (("leaps",), ("steps", "leaps are rare")),
    "scale": (("diatonic",), ("chromatic",)),
}


def starting_ideas(collection: Collection, found: Histogram) -> tuple[Idea, ...]:
    """The two plainest things to say: what the bars have in common, and which stand out."""
    reading = read(collection, found.rule.id)
    ideas = (idea for idea in _ideas(reading, found) if idea.keywords)
    return tuple(islice(ideas, 2)) or (Idea(found.sentence, ()),)


def given_names(found: Histogram) -> tuple[str, ...]:
    """Only a single thing that came earlier can be read backwards."""
    context = found.context
    if not context or len(context.parts) > 1 or ".back" not in found.rule.id:
        return ()
    return tuple(_names(context))


def _ideas(reading: Reading, found: Histogram) -> Iterator[Idea]:
    bars = sorted((bar for bar in found.bars if bar.count), key=lambda bar: -bar.share)
    given = reading.contexts[reading.context_at(found.context.key)] if found.context else ()
    opening = f"{reading.condition(given)}, " if given else ""

    def cell(bar: Bar) -> Value:
        return reading.cells[reading.cells.index[bar.label.key]]

    def idea(claim: str, keywords: Iterable[str]) -> Idea:
        return Idea(f"{capital(opening + claim)}.", _usable(keywords))

    def standing_out(bar: Bar, how: str) -> Idea:
        form = "to {}" if given and reading.follows_itself else "{} is common"
        names = dict.fromkeys([reading.noun(cell(bar)), *_names(bar.label)])
        return idea(f"{how} {reading.event(cell(bar))}", map(form.format, names))

    def shunned(bar: Bar) -> Idea:
        names = _names(bar.label)
        return idea(f"{bar.label.text} is rare", (f"{name} is rare" for name in names))

    yield from (shunned(bar) for bar in found.bars if bar.notable and bar.share < HARDLY)

    # A note that only stays where it is says more about the other voices' rhythm.
    moving = [
        bar
        for bar in bars
        if not reading.repeats(given, cell(bar)) and (any(cell(bar)[0]) or not reading.is_motion)
    ]
    first, *others = moving or bars
    if given:
        yield standing_out(first, "most often" if first is bars[0] else "if anything moves,")
    if trait := reading.targets[0].trait:
        counted = moving or bars
        holds = sum(bar.share for bar in counted if trait.test(cell(bar)[0]))
        share = holds / sum(bar.share for bar in counted)
        for word, (usual, unusual) in TRAITS.items():
            if word in trait.clause and share >= MOSTLY:
                yield idea(f"{trait.clause} most of the time", usual)
            elif word in trait.clause and share <= 1 - MOSTLY:
                yield idea(f"{trait.clause} only now and then", unusual)
    if not given:
        yield standing_out(first, "most often")
    yield from (standing_out(bar, "quite often") for bar in others[:1])


def _names(label: Label) -> list[str]:
    """Its name on the chart, and what it is in the key: "G♯", "the leading note"."""
    name, _, roles = label.detail.partition(": ")
    in_key = [role.rpartition(" in ")[0] for role in roles.split(", ") if " in m" in role]
    text = label.text.replace("↑", "up ").replace("↓", "down ")
    return [text, *in_key[:1]] if in_key or len(text) <= len(name) else [name]


def _usable(keywords: Iterable[str]) -> tuple[str, ...]:
    """Those that the marker can look for, without any that mean the same as an earlier one."""
    found: dict[Keyword, str] = {}
    for text in keywords:
        if any(term.topic for term in read_terms(text)):
            found.setdefault(read_keyword(text), text)
    return tuple(found.values())
