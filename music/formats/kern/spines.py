"""The columns of a kern file: how they split and join, and which make one part."""

import re
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import groupby, pairwise

from music.formats.draft import WrittenPart
from music.formats.instruments import program_for

MAX_SPINES = 1024

# The commoner of Humdrum's instrument codes. Any other is shown as it stands.
KEYBOARDS = {"piano": "Piano", "forte": "Fortepiano", "cemba": "Harpsichord", "organ": "Organ"}
KEYBOARDS |= {"porta": "Organ", "clavi": "Clavichord", "arpa": "Harp"}
KEYBOARD_NAME = re.compile("|".join([*KEYBOARDS.values(), "Pianoforte", "Klavier"]), re.IGNORECASE)
INSTRUMENTS = KEYBOARDS | {"violn": "Violin", "cello": "Cello", "cbass": "Contrabass"}
INSTRUMENTS |= {"flt": "Flute", "clars": "Clarinet", "clar": "Clarinet", "fagot": "Bassoon"}
INSTRUMENTS |= {"cor": "Horn", "tromp": "Trumpet", "tromb": "Trombone", "guitr": "Guitar"}
INSTRUMENTS |= {"vox": "Voice", "soprn": "Soprano", "cant": "Cantus", "calto": "Alto"}
INSTRUMENTS |= {"barit": "Baritone"}


@dataclass
class Staff:
    """A spine of notes, with every spine that splits from it."""

    labels: dict[str, str] = field(default_factory=dict)  # its part, staff, name and instrument
    part: WrittenPart = field(default_factory=WrittenPart)
    has_words: bool = False


@dataclass
class Spine:
    staff: Staff | None = None  # None for dynamics, lyrics and the like
    now: Fraction = Fraction(0)  # when its last note or rest ends
    singer: Staff | None = None  # whose words it holds
    ossia: bool = False  # it holds an alternative to the notes beside it


def rearranged(spines: list[Spine], tokens: list[str]) -> list[Spine]:
    """The spines after a line that may split, join, exchange, add or end some."""
    spines = list(spines)
    swapped = [index for index, token in enumerate(tokens) if token == "*x"]
    for a, b in zip(swapped[::2], swapped[1::2], strict=False):
        spines[a], spines[b] = spines[b], spines[a]
    result: list[Spine] = []
    for spine, token, before in zip(spines, tokens, ["", *tokens], strict=False):
        if token == before == "*v":
            result[-1].now = max(result[-1].now, spine.now)
            result[-1].ossia &= spine.ossia
        elif token != "*-":
            result.append(spine)
        if token in ("*^", "*+"):
            result.append(replace(spine) if token == "*^" else Spine())
    return result


def parts(staves: list[Staff]) -> list[WrittenPart]:
    """From the top of the score down. Neighbouring staves of one player make one part."""

    def player(staff: Staff) -> object:
        labels = staff.labels
        shared = "staff" in labels and (labels["staff"], labels.get("I"))
        return labels.get("part") or _keyboard(labels) or shared or id(staff)

    for lower, upper in pairwise(staves):  # a keyboard is often named on its top staff alone
        if _keyboard(upper.labels) and not lower.labels.keys() - {"staff"}:
            lower.labels = upper.labels
    found = []
    for _, group in groupby(reversed(staves), player):
        own = list(group)
        labels = {name: value for staff in own[::-1] for name, value in staff.labels.items()}
        instrument = INSTRUMENTS.get(code := labels.get("I", ""), code.title())
        part = own[0].part
        part.name = labels.get('I"', instrument or labels.get("I:", "").strip("[]").title())
        part.program = program_for(instrument or part.name)
        for staff in own[1:]:
            part.absorb(staff.part)
        found.append(part)
    return found


def _keyboard(labels: dict[str, str]) -> str:
    named = KEYBOARD_NAME.fullmatch(labels.get('I"', ""))
    unnamed = "Keyboard" if "I" not in labels and labels.get("IC") == "klav" else ""
    return KEYBOARDS.get(labels.get("I", ""), named[0].title() if named else unnamed)
