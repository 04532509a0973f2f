"""Gathering alternatives that really differ."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from typing import Literal

from composer.partner.brief import Brief, Offer
from composer.partner.counterpoint import countermelodies
from composer.partner.harmonies import harmonies
from composer.partner.melodies import answers, continuations, variations
from music import Notes

Task = Literal["continue", "vary", "answer", "countermelody", "harmonise"]

TASKS: dict[Task, Callable[[Brief, Random], Iterator[Offer]]] = {
    "continue": continuations,
    "vary": variations,
    "answer": answers,
    "countermelody": countermelodies,
    "harmonise": harmonies,
}
FEWEST, MOST, ROUNDS = 3, 4, 12
ALIKE = 0.75  # two offers that share more of their notes than this are one offer
UNCHANGED = 0.9  # and so are an offer and what is there already


def offers(task: Task, brief: Brief) -> list[Offer]:
    """Three or four, unless the bars hold too little to allow so many. Raises ValueError."""
    found: list[Offer] = []
    there = brief.within(brief.own_line)
    for attempt in range(ROUNDS):
        # Later rounds are bolder, since cautious ones have come out alike.
        bolder = min(brief.settings.adventure + attempt / 4, 1)
        asked = replace(brief, settings=brief.settings.but(adventure=bolder))
        for offer in TASKS[task](asked, Random(f"{task} {brief.settings.take} {attempt}")):
            notes = _notes(offer)
            new = all(likeness(notes, _notes(other)) <= ALIKE for other in found)
            if new and len(notes) and likeness(notes, there) <= UNCHANGED:
                again = any(other.title == offer.title for other in found)
                found.append(
                    replace(offer, title=f"{offer.title}, another way") if again else offer
                )
            if len(found) == (FEWEST if attempt else MOST):
                return found
        if len(found) >= FEWEST:
            break
    return found


def likeness(a: Notes, b: Notes) -> float:
    """Of the notes in either, by onset and pitch, the share that is in both."""
    ours, theirs = (set(zip(n.onset.tolist(), n.pitch.tolist(), strict=True)) for n in (a, b))
    return len(ours & theirs) / max(len(ours | theirs), 1)


def _notes(offer: Offer) -> Notes:
    return Notes.join(part.notes for part in offer.parts)
