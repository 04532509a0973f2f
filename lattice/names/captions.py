"""The sentence over a histogram. Each of its figures is the height of one bar."""

import numpy as np

from lattice.names.findings import Finding
from lattice.names.meets import Meet
from lattice.names.parallels import avoidance, resolution
from lattice.names.reading import Reading
from lattice.names.words import listing, percent, sentences
from lattice.rules.counting import Value, key_of

STRIKING = 2  # times its share over all contexts
LEAST_EXCESS = 5  # more cases than that share would give


def caption(reading: Reading, context: int | None, notable: list[Value]) -> Finding:
    """The tallest bars of one context, or of all together, and then the `notable` ones.

    The finding is about the bars whose figures it gives, in that order.
    """
    if context is not None and (found := resolution(reading, context)):
        return found
    given = () if context is None else reading.contexts[context]
    counts = reading.histogram(reading.within(context))
    total = int(counts.sum())
    overall = reading.counts.cells.counts / len(reading.counts.rows)
    places = {
        reading.cells[int(at)]: at for at in np.argsort(-counts, kind="stable")[:3] if counts[at]
    }
    avoided = avoidance(reading)
    # What two voices do instead of parallels is beside the point of that rule.
    best, *next_best = notable[:1] if avoided and notable else places
    others = [cell for cell in dict.fromkeys(notable) if cell not in (best, *next_best)]

    def told(cell: Value) -> str:
        at = reading.cells.index.get(key_of(cell))
        hits, usual = (0, 0.0) if at is None else (int(counts[at]), total * float(overall[at]))
        often = reading.often(hits, total, rare=STRIKING * hits < usual)
        striking = hits >= max(STRIKING * usual, usual + LEAST_EXCESS)
        more = ", far more than usual" * (striking and not reading.repeats(given, cell))
        return f"{reading.sequel(given, cell)} {often}{more}"

    runners_up = listing(
        f"{reading.noun(cell)}{' again' * reading.repeats(given, cell)} "
        f"({percent(counts[places[cell]] / total)})"
        for cell in next_best
    )
    gist, main = _gist(reading, context), told(best)
    if gist.startswith(reading.sequel(given, best)):
        gist = ""
    main = _with_pronoun(reading, main, after=avoided or gist)
    when = (
        f"{reading.condition(given)}, " if given else "over all contexts, " * bool(reading.givens)
    )
    sentence = sentences(
        avoided,
        *([when + gist, main] if gist else [when + main]),
        f"the {'runners-up are' if next_best[1:] else 'runner-up is'} {runners_up}"
        * bool(next_best),
        *map(told, others),
    )
    return Finding(sentence, tuple((given, cell) for cell in (best, *next_best, *others)))


def _with_pronoun(reading: Reading, clause: str, after: str) -> str:
    for subject in (reading.who, "the chord"):
        if after.startswith(f"{subject} ") and clause.startswith(f"{subject} "):
            several = subject == reading.who and not reading.targets[0].alone
            return ("they" if several else "it") + clause.removeprefix(subject)
    return clause


def _gist(reading: Reading, context: int | None) -> str:
    """What the bars add up to, in words alone."""
    target, *joined = reading.targets
    if joined or isinstance(reading, Meet) or any(given.voices for given in reading.givens):
        return ""
    tally = reading.tally(reading.within(context))
    return target.gist(tally) if context is None or reading.is_motion else target.habit(tally)
