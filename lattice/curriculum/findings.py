"""Put one topic to the test, and say what came of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from lattice.curriculum import lift
from lattice.curriculum.discovery import held_by
from lattice.curriculum.examples import Example, Pointer, examples, pointer
from lattice.curriculum.lift import Measure
from lattice.curriculum.score import SATB, Bools
from lattice.curriculum.topic import Definition, Topic
from lattice.curriculum.topics import DEFINITIONS
from lattice.memory import remembered
from lattice.names.words import percent, sentences
from lattice.rules import Collection, Rule, split, tunes
from music.time import Ints

VERSION = 2

Verdict = Literal["discovered", "confirmed", "not recovered"]


@dataclass(frozen=True)
class Finding:
    topic: Topic
    definition: str
    verdict: Verdict
    reason: str
    evidence: str
    measure: Measure
    held_out: Measure
    shuffles_passed: int
    pointer: Pointer | None
    taught_by: str | None  # the id of the teacher's rule, when it is discovered
    examples: tuple[Example, ...]  # exceptions, when the topic says that its event is rare


@dataclass(frozen=True)
class Tally:
    topics: int
    confirmed: int  # the discovered included
    discovered: int
    in_paper: int
    both: int  # confirmed here, and recovered in the paper


def examine(number: int, music: Collection, rules: Sequence[Rule] = ()) -> Finding:
    """Test a topic on the collection of its source. `rules` are those learned from the chorales."""
    if not 1 <= number <= len(DEFINITIONS):
        raise ValueError(f"topics are numbered from 1 to {len(DEFINITIONS)}, not {number}")
    definition = DEFINITIONS[number - 1]
    topic = definition.topic
    if music.voices != (needed := SATB if topic.source == "chorales" else "S"):
        raise ValueError(f"topic {number} needs the voices {needed}, as in the {topic.source}")
    sample = definition.sample(music)
    tune, unseen = (column[sample.first[0]] for column in _tunes(music))

    def table(chosen: Bools | slice) -> Ints:
        return lift.tabulate(tune[chosen], sample.given[chosen], sample.event[chosen])

    def teaches(rule: Rule) -> bool:
        held = held_by(rule.pattern, sample, music, definition.chance)
        return bool(held.any()) and not lift.measure(table(held & unseen), topic.more).failure

    whole = table(slice(None))
    measure, held_out = lift.measure(whole, topic.more), lift.measure(table(unseen), topic.more)
    shuffles = lift.shuffles_passed(whole, topic.more)
    verdict: Verdict = "confirmed"
    taught_by = None
    if measure.failure:
        verdict, reason = "not recovered", measure.failure
    elif shuffles:
        verdict = "not recovered"
        reason = f"It passes, but so did {shuffles} of {lift.SHUFFLES} shuffled controls: none may."
    elif topic.source != "chorales":
        reason = "It passes, but spans more than the four chords that a rule can see."
    elif held_out.failure:
        reason = "It passes on all the music, but not on the held-out fifth alone."
    elif taught_by := next((r.id for r in rules if not r.prohibition and teaches(r)), None):
        verdict = "discovered"
        reason = "The teacher chose a rule that holds it, and it passes on held-out tunes."
    else:
        reason = "It passes on held-out tunes too, but no rule that the teacher chose holds it."
    return Finding(
        topic,
        topic.definition,
        verdict,
        reason,
        _evidence(definition, measure),
        measure,
        held_out,
        shuffles,
        pointer(topic.rule, sample, music) if topic.rule else None,
        taught_by,
        examples(sample, music, tune),
    )


def tally(findings: Iterable[Finding]) -> Tally:
    found = list(findings)
    passed = [finding for finding in found if finding.verdict != "not recovered"]
    return Tally(
        topics=len(found),
        confirmed=len(passed),
        discovered=sum(finding.verdict == "discovered" for finding in found),
        in_paper=sum(finding.topic.in_paper for finding in found),
        both=sum(finding.topic.in_paper for finding in passed),
    )


@remembered
def _tunes(music: Collection) -> tuple[Ints, Bools]:
    """Each slice's tune, and whether that is held out."""
    held = set(split(music)[1].pieces)
    return tunes(music)[music.piece], np.array([p in held for p in music.pieces])[music.piece]


def _evidence(definition: Definition, found: Measure) -> str:
    """It names what was counted, since for something avoided that is the claim's opposite."""
    topic = definition.topic
    if not found.cases:
        return sentences(f"among {topic.among}, the test looks for {topic.given}, and finds none")
    counted = definition.counted.format(f"{found.observed:,} of {found.cases:,}")
    seen, usual = (_percent(count / found.cases) for count in (found.observed, found.expected))
    exceptions = "" if topic.more else "counting the exceptions: "
    return sentences(f"{exceptions}{counted} ({seen}), against {usual} {definition.otherwise}")


def _percent(share: float) -> str:
    """Small shares keep two digits, so that their ratio can be seen."""
    return percent(share) if share >= 0.1 or share == 0 else f"{100 * share:.2g}%"
