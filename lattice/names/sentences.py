"""What a rule says, worked out from its counts."""

from lattice.names import contrasts, traits
from lattice.names.contrasts import Contrast
from lattice.names.findings import Finding
from lattice.names.parallels import parallels
from lattice.names.reading import Reading
from lattice.names.terms import Cue
from lattice.names.words import counted, percent, sentences
from lattice.rules import Pattern, Term
from lattice.rules.patterns import CUES

LONG = 130  # characters; a sentence this long stands alone


def of_rule(reading: Reading) -> Finding:
    if not len(reading.counts.rows):
        run = counted(reading.pattern.n, reading.cast.unit)
        return Finding(sentences(f"this music never has {run} in a row without a rest"))
    if not reading.givens:
        if len(reading.targets) > 1:
            return _joined(reading)
        return Finding(reading.targets[0].summary(reading.tally(reading.within(None))))
    if reading.leaves_an_interval("relative") and (found := parallels(reading)):
        return found
    given = reading.pattern.given
    decider = given[contrasts.deciding(reading)]
    if found := _cued(reading, decider) if decider.cue else _dependent(reading):
        return found
    cause = f"the {decider.cue}" if decider.cue and len(given) == 1 else "the context"
    plain = of_rule(reading.given())
    return Finding(plain.sentence) + Finding(sentences(f"no one case depends clearly on {cause}"))


def _joined(reading: Reading) -> Finding:
    """A join says what its parts do not: how one depends on the others."""
    first, *others = reading.pattern.target
    split = Reading(reading.collection, Pattern((first,), tuple(others)), reading.cast)
    for contrast in contrasts.favoured(split):
        if contrast.hits < contrast.tries:  # what always holds is likely to be true by definition
            cell = split.cells[contrast.cell] + split.contexts[contrast.context]
            return Finding(_said(split, contrast).sentence, (((), cell),))
    counts = reading.counts.cells.counts
    event = reading.event(reading.cells[int(counts.argmax())])
    share = f"{percent(counts.max() / counts.sum())} of {reading.cast.unit}s"
    return Finding(sentences(f"most often {event} ({share})"))


def _dependent(reading: Reading) -> Finding | None:
    """What one context favours, and then what another avoids or favours."""
    if reading.follows_itself and reading.family == "order":
        return traits.lasting(reading) or of_rule(reading.given())
    best, target = contrasts.favoured(reading), reading.targets[0]
    # In other rules, what is missing is mostly just out of the scale or out of reach.
    roughly = target.alone and target.term.motion in ("steps", "direction")
    broad = target.family == "chord" or roughly
    if broad and len(reading.givens) == 1 and (avoided := contrasts.avoided(reading)):
        best = [*best[:1], avoided]
    first, second, *_ = [*(_said(reading, contrast) for contrast in best), None, None]
    return first + second if first and len(first.sentence) < LONG else first


def _cued(reading: Reading, cue: Term) -> Finding | None:
    """What the rule says without its cue, and then what the cue adds."""
    added = next((_said(reading, contrast) for contrast in contrasts.favoured(reading)), None)
    rest = [term for term in reading.pattern.given if term != cue]
    if not rest:
        return _beside(reading, traits.by_cue(reading), added)
    plain = reading.given(*rest)
    base = next((_said(plain, contrast) for contrast in contrasts.favoured(plain)), None)
    if base is None or (added and len(base.sentence) >= LONG):
        return added
    # The example stands here under whichever value of the cue it has most often.
    context, cell = base.about[0]
    at = reading.pattern.given.index(cue)
    options = [(*context[:at], (value,), *context[at:]) for value in range(CUES[cue.maps[0]])]
    best = max(options, key=lambda option: reading.count(option, cell))
    return Finding(base.sentence, ((best, cell),)) + (added or traits.by_cue(reading.given(cue)))


def _beside(reading: Reading, broad: Finding | None, narrow: Finding | None) -> Finding | None:
    """A class of cells, and then one cell, without saying anything twice."""
    if broad is None or narrow is None:
        return broad or narrow
    if reading.noun(narrow.about[0][1]) in broad.sentence:
        return Finding(broad.sentence, narrow.about)
    opening, _, rest = narrow.sentence.partition(", ")
    if broad.sentence.startswith(f"{opening}, "):
        return broad + Finding(f"There {rest}", narrow.about)
    return broad + narrow


def _said(reading: Reading, contrast: Contrast) -> Finding:
    context, cell = reading.contexts[contrast.context], reading.cells[contrast.cell]
    at = contrasts.deciding(reading)
    decider = reading.givens[at]
    if isinstance(decider, Cue):
        otherwise = decider.otherwise(context[at])
    elif len(context) > 1 and decider.term.back > 1:
        otherwise = f"when something other than {reading.mention(decider, context[at])} came first"
    elif len(context) > 1:
        otherwise = f"with any other {decider.topic}"
    else:
        otherwise = "otherwise"
    before, after = _glosses(reading, contrast)
    rare = contrast.hits < contrast.otherwise * contrast.tries
    often = reading.often(contrast.hits, contrast.tries, rare)
    event = reading.event(cell, reading.follows_itself, after)
    condition = reading.condition(context, before)
    if "the chord is" in condition:
        event = event.replace("the chord is", "it is")
    against = f"against {percent(contrast.otherwise)}" if contrast.otherwise else "and never"
    sentence = sentences(f"{condition}, {event} {often}, {against} {otherwise}")
    return Finding(sentence, ((context, cell),))


def _glosses(reading: Reading, contrast: Contrast) -> tuple[str, str]:
    """The degree or numeral of what came before and after, in the mode where they mostly occur."""
    context, cell = reading.contexts[contrast.context], reading.cells[contrast.cell]
    past = [term for term in zip(reading.givens, context, strict=True) if term[0].voices]
    if len(past) != 1 or len(cell) != 1 or past[0][0].term.back != 1:
        return "", ""
    (namer, numbers), target = past[0], reading.targets[0]
    mode = reading.usual_mode(reading.within(contrast.context))
    if not (namer.alone or namer.family == "chord") or not (role := namer.role(numbers, mode)):
        return "", ""
    where = f" in {mode}" * (len(reading.modes(context)) > 1)
    then = target.role(cell[0], mode) if target.family == "chord" else ""
    return f" ({role}{where})", f" ({then})" * bool(then)
