"""Settings, rules and the trace that holds them. Information is in bits per chord."""

import json
import zlib
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from numbers import Integral
from typing import Any, Literal, TypeVar, get_args

from lattice.rules.collection import Collection
from lattice.rules.patterns import Pattern, parse
from music.versions import NewerFormatError, check_format

VERSION = 1
MOST_RULES = 100

Stored = TypeVar("Stored")
Teacher = Literal["balanced", "staircase"]
Lifting = Literal["shannon", "least-squares"]

LIMITS = {
    "rules": (1, MOST_RULES),
    "n": (1, 4),
    "difficulty": (0.5, 12),
    "satisfaction": (0, 1),
    "deviation": (0, 1),
    "tolerance": (0, 64),
    "seed": (0, 2**32),
}


@dataclass(frozen=True)
class Settings:
    """The first three are the paper's knobs."""

    difficulty: float = 6  # the most entropy that a rule may have
    satisfaction: float = 1  # how faithful the student must become
    deviation: float = 0  # how far rules are bent when the student writes
    rules: int = 20  # the most that the teacher chooses
    n: int = 1  # the most chords in a row that a rule looks at
    teacher: Teacher = "balanced"
    lifting: Lifting = "shannon"
    transitions: bool = True  # for n > 1: rules about motion, and prohibitions
    cues: bool = True  # for n > 1: rules may depend on the beat, a fermata or the mode
    tolerance: float | None = None  # in place of satisfaction: the gap that is left alone
    seed: int = 0  # for bending and writing; learning uses no chance

    def __post_init__(self) -> None:
        for name, (low, high) in LIMITS.items():
            if (value := getattr(self, name)) is not None and not low <= value <= high:
                raise ValueError(f"{name} must lie between {low} and {high}, not {value}")
        for name in ("rules", "n", "seed"):
            if not isinstance(value := getattr(self, name), Integral):
                raise ValueError(f"{name} must be a whole number, not {value}")
        for name, choices in (("teacher", get_args(Teacher)), ("lifting", get_args(Lifting))):
            if getattr(self, name) not in choices:
                raise ValueError(f"the {name} must be {' or '.join(choices)}")
        if self.n > 1 and self.lifting != "shannon":
            raise ValueError("least-squares lifting is for single chords (n = 1) only")

    @property
    def least_gap(self) -> float:
        """From 1 bit with no satisfaction down to a thousandth (two, for sequences) with full."""
        if self.tolerance is not None:
            return self.tolerance
        return float((0.001 if self.n == 1 else 0.002) ** self.satisfaction)


@dataclass(frozen=True)
class Rule:
    """One step of a trace. Its histogram comes from the collection, by its id."""

    id: str
    entropy: float  # of its histogram, given its context: how hard it is
    gap: float  # how far the student was from it
    explains: float  # how much it lowered `bits`
    bits: float  # what the student needs to spell out a chord of the collection, after it
    kl: float | None = None  # KL(collection ‖ student) after it; for single chords only
    retires: tuple[str, ...] = ()  # earlier rules that it implies
    prohibition: bool = False  # added by the pass for what music avoids, not by the teacher
    faint: bool = False  # its gap is no wider than luck could make it

    @property
    def pattern(self) -> Pattern:
        return parse(self.id)


@dataclass(frozen=True)
class Corpus:
    """What a trace was learned from."""

    name: str
    digest: str
    voices: str
    pieces: int
    slices: int

    @classmethod
    def of(cls, music: Collection) -> "Corpus":
        return cls(music.name, music.digest, music.voices, len(music.pieces), len(music))


@dataclass(frozen=True)
class Trace:
    corpus: Corpus
    settings: Settings
    rules: tuple[Rule, ...] = ()

    @classmethod
    def start(cls, collection: Collection, settings: Settings) -> "Trace":
        return cls(Corpus.of(collection), settings)

    def add(self, rule: Rule) -> "Trace":
        return replace(self, rules=(*self.rules, rule))

    def require_from(self, collection: Collection) -> None:
        if self.corpus.digest != collection.digest:
            raise ValueError("this trace was learned from another collection")

    def to_json(self) -> str:
        return json.dumps({"version": VERSION} | asdict(self))

    @staticmethod
    def from_json(text: str | bytes) -> "Trace":
        return load(text, "trace", Trace.from_dict)

    @staticmethod
    def from_dict(stored: dict[str, Any]) -> "Trace":
        rules = (Rule(**rule | {"retires": tuple(rule["retires"])}) for rule in stored["rules"])
        return Trace(Corpus(**stored["corpus"]), Settings(**stored["settings"]), tuple(rules))


def load(text: str | bytes, kind: str, build: Callable[[dict[str, Any]], Stored]) -> Stored:
    try:
        stored = json.loads(text)
        check_format(kind, stored["version"], VERSION)
        return build(stored)
    except NewerFormatError:
        raise
    except (ValueError, LookupError, TypeError, zlib.error):
        raise ValueError(f"this is not a stored {kind}") from None
