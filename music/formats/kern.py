"""Read Humdrum's **kern (Huron, "Music Information Processing Using the Humdrum Toolkit", 2002).

Each column is a spine, the lowest part on the left, and what shares a line starts together. Pitches
are as they sound. Repeats are not played out, and grace notes are left out. music21 misreads
spines that split and join, which nearly all keyboard music has.
"""

import html
import re
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import groupby
from typing import Any

from music.formats import limits
from music.formats.draft import Draft, WrittenNote, WrittenPart
from music.formats.errors import ReadError
from music.formats.instruments import program_for
from music.notation import kit
from music.pitch import UNSPELLED, pitch_at, spelling_of
from music.song import Song

PITCH = re.compile(r"([A-Ga-g])\1*")
LENGTH = re.compile(r"(\d{1,6})(?:%(\d{1,6}))?")

# The commoner of Humdrum's instrument codes. Any other is shown as it stands.
KEYBOARDS = {"piano": "Piano", "forte": "Fortepiano", "cemba": "Harpsichord", "organ": "Organ"}
KEYBOARDS |= {"porta": "Organ", "clavi": "Clavichord", "arpa": "Harp"}
INSTRUMENTS = KEYBOARDS | {"violn": "Violin", "cello": "Cello", "cbass": "Contrabass"}
INSTRUMENTS |= {"flt": "Flute", "clars": "Clarinet", "clar": "Clarinet", "fagot": "Bassoon"}
INSTRUMENTS |= {"cor": "Horn", "tromp": "Trumpet", "tromb": "Trombone", "guitr": "Guitar"}
INSTRUMENTS |= {"vox": "Voice", "soprn": "Soprano", "cant": "Cantus", "calto": "Alto"}
INSTRUMENTS |= {"barit": "Baritone"}


@dataclass
class Staff:
    """A spine of notes, with every spine that splits from it."""

    labels: dict[str, str] = field(default_factory=dict)  # its part, staff, name and instrument
    notes: list[WrittenNote] = field(default_factory=list)
    drums: bool = False


@dataclass
class Spine:
    staff: Staff | None = None  # None for dynamics, lyrics and the like
    now: Fraction = Fraction(0)  # when its last note or rest ends


def read(text: str) -> Song:
    limits.check(sum(map(text.count, "\t\n ")), 8 * limits.MAX_SYMBOLS, "symbols")
    limits.check(len(re.findall(r"[\d.][A-Ga-g]", text)), limits.MAX_NOTES, "notes")
    score = _Score()
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line.startswith("!!"):
            score.reference(line)
        elif line.startswith("**") and not score.staves:
            score.spines = [Spine() for _ in re.findall(r"\*\*", line)]
        if not (line and score.spines) or line.startswith("!"):
            continue
        tokens = [token.strip() for token in re.split(r"\t+", line)]
        if len(tokens) != len(score.spines):
            raise ReadError(
                f"Line {number} of this kern file should have {len(score.spines)} columns, "
                f"separated by tabs, but has {len(tokens)}."
            )
        score.read_line(tokens)
    return score.finish()


class _Score:
    def __init__(self) -> None:
        self.draft = Draft()
        self.staves: list[Staff] = []
        self.spines: list[Spine] = []
        self.now = Fraction(-1)  # when the last line of notes began
        self.end = Fraction(0)
        # Bar lines and signatures take their time from the next line of notes.
        self.bar_line = False
        self.marks: dict[str, Any] = {}
        self.symbols = 0

    def reference(self, line: str) -> None:
        if found := re.match(r"!!!(OTL|COM)[^:]*:(.*)", line):
            name = "title" if found[1] == "OTL" else "composer"
            setattr(self.draft, name, getattr(self.draft, name) or html.unescape(found[2].strip()))

    def read_line(self, tokens: list[str]) -> None:
        if tokens[0].startswith("*"):
            for spine, token in zip(self.spines, tokens, strict=True):
                self._interpret(spine, token)
            self.spines = _rearranged(self.spines, tokens)
            limits.check(len(self.spines), 4 * limits.MAX_PARTS, "parts")
        elif tokens[0].startswith("="):
            self.bar_line = True
        else:
            self._play(tokens)

    def finish(self) -> Song:
        self.bar_line = True
        self._place_marks(self.end)
        self.draft.parts = _parts(self.staves)
        return self.draft.finish()

    def _interpret(self, spine: Spine, token: str) -> None:
        if token == "**kern":
            spine.staff = Staff()
            self.staves.append(spine.staff)
        elif spine.staff is None:
            return
        elif found := re.fullmatch(r'\*(part|staff|I"|I(?=[a-z]))(.+)', token):
            spine.staff.labels.setdefault(found[1], found[2])
        elif token.startswith("*clefX"):
            spine.staff.drums = True
        elif found := re.fullmatch(r"\*M(\d{1,3})/(\d{1,3})", token):
            self.marks["metre"] = int(found[1]), int(found[2])
        elif found := re.match(r"\*MM(\d{1,4}(\.\d+)?)", token):
            self.marks["tempo"] = float(found[1])
        elif token.startswith("*k["):
            self.marks["fifths"] = token.count("#") - token.count("-")
        elif found := re.fullmatch(r"\*([A-Ga-g])([#-]?):", token):
            tonic = spelling_of(found[1].upper(), token.count("#") - token.count("-"))
            self.marks["key"] = (tonic, "major") if found[1].isupper() else (tonic - 3, "minor")

    def _place_marks(self, at: Fraction) -> None:
        draft, marks = self.draft, self.marks
        if self.bar_line:
            draft.bar_lines.append(at)
        if "metre" in marks:
            draft.metres[at] = marks["metre"]
        if "tempo" in marks:
            draft.tempos[at] = marks["tempo"]
        if (fifths := marks.get("fifths")) is not None:
            named = marks.get("key", (None,))[0] == fifths
            draft.keys[at] = marks["key"] if named else (fifths, None)
        self.bar_line, self.marks = False, {}

    def _play(self, tokens: list[str]) -> None:
        starting = [
            (spine, spine.staff, heads)
            for spine, token in zip(self.spines, tokens, strict=True)
            if spine.staff and (heads := _heads(token))
        ]
        if not starting:
            return
        onset = max(spine.now for spine, _, _ in starting)
        if onset <= self.now:  # only spines that have lain idle: they enter when another moves
            ends = (spine.now for spine in self.spines if spine.now > self.now)
            onset = min(ends, default=self.end)
        self.now = onset
        self._place_marks(onset)
        for spine, staff, heads in starting:
            length = _length(heads[0]) or Fraction(1)  # chant has no lengths
            spine.now = onset + length
            self.end = max(self.end, spine.now)
            self.symbols += len(heads)
            for head in heads:
                if note := _note(head, onset, onset + (_length(head) or length), staff.drums):
                    staff.notes.append(note)
        limits.check(self.symbols, limits.MAX_SYMBOLS, "symbols")
        limits.check_time(self.end)


def _rearranged(spines: list[Spine], tokens: list[str]) -> list[Spine]:
    """The spines after a line that may split, join, exchange, add or end some."""
    spines = list(spines)
    swapped = [index for index, token in enumerate(tokens) if token == "*x"]
    for a, b in zip(swapped[::2], swapped[1::2], strict=False):
        spines[a], spines[b] = spines[b], spines[a]
    result: list[Spine] = []
    for spine, token, before in zip(spines, tokens, ["", *tokens], strict=False):
        if token == before == "*v":
            result[-1].now = max(result[-1].now, spine.now)
        elif token != "*-":
            result.append(spine)
        if token in ("*^", "*+"):
            result.append(replace(spine) if token == "*^" else Spine())
    return result


def _heads(token: str) -> list[str]:
    """The notes and rests in a token that take time."""
    return [
        head for head in token.split() if re.search(r"[A-Ga-gr\d]", head) and not _is_grace(head)
    ]


def _is_grace(head: str) -> bool:
    return "q" in head or "Q" in head


def _length(head: str) -> Fraction | None:
    """In quarter notes. 4 is a quarter, 0 a breve, 00 a long, and 3%2 two thirds of a whole."""
    if not (found := LENGTH.search(head)):
        return None
    count = int(found[1])
    wholes = Fraction(int(found[2] or 1), count) if count else Fraction(2 ** len(found[1]))
    return 4 * wholes * (2 - Fraction(1, 2 ** min(head.count("."), 8)))


def _note(head: str, onset: Fraction, end: Fraction, drums: bool) -> WrittenNote | None:
    if "r" in head or not (found := PITCH.search(head)):
        return None
    letter = found[1].upper()
    octave = 3 + len(found[0]) if found[1].islower() else 4 - len(found[0])
    spelling = spelling_of(letter, head.count("#") - head.count("-"))
    return WrittenNote(
        onset,
        end,
        kit.key_at(kit.place(letter, octave)) if drums else pitch_at(spelling, octave),
        UNSPELLED if drums else spelling,
        fermata=";" in head,
        starts_tie="[" in head or "_" in head,
        ends_tie="]" in head or "_" in head,
    )


def _parts(staves: list[Staff]) -> list[WrittenPart]:
    """From the top of the score down. Neighbouring staves of one player make one part."""

    def player(staff: Staff) -> object:
        labels = staff.labels
        instrument = KEYBOARDS.get(labels.get("I", ""), labels.get('I"'))
        keyboard = instrument if instrument in KEYBOARDS.values() else None
        return labels.get("part") or keyboard or labels.get("staff") or id(staff)

    parts = []
    for _, group in groupby(reversed(staves), player):
        own = list(group)
        labels = {name: value for staff in own[::-1] for name, value in staff.labels.items()}
        instrument = INSTRUMENTS.get(code := labels.get("I", ""), code.title())
        name = labels.get('I"', instrument)
        program = program_for(instrument or name) if name else 0
        notes = [note for staff in own for note in staff.notes]
        parts.append(WrittenPart(name, program, own[0].drums, notes))
    return parts
