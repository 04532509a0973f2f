"""One voice of an ABC tune: where it has got to, and what is in force there."""

import re
from dataclasses import dataclass, field
from math import prod
from typing import NamedTuple

from music.formats import limits
from music.formats.abc import fields
from music.formats.abc.lyrics import Slot
from music.formats.abc.tokens import NOTE
from music.formats.draft import WrittenPart
from music.formats.remarks import Remark, Remarks
from music.formats.ties import WrittenNote
from music.notation import kit
from music.pitch import UNSPELLED, pitch_at, spelling_of

HEAD = re.compile(NOTE)
DYNAMICS = {"ppp": 30, "pp": 45, "p": 56, "mp": 68, "mf": 80, "f": 96, "ff": 110, "fff": 122}
DYNAMICS |= {"pppp": 20, "ffff": 127}
ACCENT = 20
MAX_LAYERS = 16
MAX_OUTER_TUPLETS = 3
ORNAMENT = re.compile(r"[MPT~]$|trill|roll|turn|invertedturn|.*mordent|pralltriller|trem|/")
JUMP = re.compile(r"D\.[CS]\.|dacapo")


class Tuplet(NamedTuple):
    ratio: float
    left: int  # how many notes
    counted: bool  # whether the tune says how many it has


@dataclass
class Voice:
    """Times and lengths are in quarter notes."""

    part: WrittenPart = field(default_factory=WrittenPart)
    remarks: Remarks = field(default_factory=Remarks)
    unsung: list[list[Slot]] = field(default_factory=list)  # the lines of notes since the last w:
    repeats: int = 0
    unit: float | None = None
    metre: tuple[int, int] = (4, 4)
    signature: dict[str, int] = field(default_factory=dict)
    accidental_reach: str = "pitch"  # or "octave", or "not"
    octaves: int = 0
    clef_octaves: int = 0
    semitones: int = 0
    drum_staff: bool = False
    drum_keys: dict[int, int] = field(default_factory=dict)  # by place on the staff
    has_program: bool = False
    declaration: str = ""  # the properties in its V: field
    now: float = 0
    bar_lines: list[float] = field(default_factory=lambda: [0])

    _accidentals: dict[str | int, int] = field(default_factory=dict)
    _marks: set[str] = field(default_factory=set)
    _velocity: int = 80
    _tuplets: list[Tuplet] = field(default_factory=list)
    _stretch: float = 1
    _last: dict[int, WrittenNote] = field(default_factory=dict)  # by place on the staff
    _last_length: float = 0
    _layer: int = 0
    _overlay_start: float | None = None  # after a (&, whose layers may last several bars
    _layer_ends: dict[int, tuple[float, dict[int, WrittenNote]]] = field(default_factory=dict)

    @property
    def unit_length(self) -> float:
        return self.unit or (0.25 if self.metre[0] / self.metre[1] < 0.75 else 0.5)

    def set_properties(self, text: str) -> None:
        given = fields.properties(text)
        self.part.name = given.get("name") or given.get("nm") or self.part.name
        self.octaves = int(given.get("octave", self.octaves))
        if shifts := fields.transpositions(given):
            self.semitones = sum(shifts)
        unquoted = re.sub(r'"[^"]*"', "", text)
        if clef := fields.CLEF.search(unquoted):
            self.clef_octaves = int(clef[2] or 0) // 8
            self.drum_staff = clef[1] == "perc"
            self.part.drums |= self.drum_staff

    def map_drum(self, note: str, key: int) -> None:
        if found := HEAD.match(note):
            self.drum_keys[_place(found[2], found[3])] = key

    def mark(self, name: str) -> None:
        self._velocity = DYNAMICS.get(name, self._velocity)
        self._marks.add(name)
        self.remarks[Remark.ORNAMENTS] += bool(ORNAMENT.match(name))
        self.repeats += bool(JUMP.match(name))
        if name in ("ped", "ped-up"):
            self.part.pedal += [(self.now, False), (self.now, name == "ped")]

    def tuplet(self, count: int, time: int, notes: int) -> None:
        """`count` notes in the time of `time`, for the next `notes`. Zero means the usual."""
        compound = self.metre[0] in (6, 9, 12)
        usual = {2: 3, 3: 2, 4: 3, 6: 2, 8: 3}.get(count, 3 if compound else 2)
        # People write (3C2D (3E2F for two triplets, so only a counted one can hold another.
        outer = [each for each in self._tuplets if each.counted][-MAX_OUTER_TUPLETS:]
        self._tuplets = [*outer, Tuplet((time or usual) / count, notes or count, bool(notes))]

    def graces(self, heads: str) -> None:
        """They are left out, but their accidentals hold."""
        for sign, name, commas, _, _ in HEAD.findall(heads):
            self.remarks[Remark.GRACE_NOTES] += 1
            if sign and not self.part.drums:
                self._pitch(sign, name.upper(), _place(name, commas))

    def play(self, heads: str, times: float = 1) -> None:
        """A note, or the notes of a chord, which all last as long as its first."""
        found = HEAD.findall(heads)
        if not found or not (units := times * fields.length(found[0][3])):
            self.remarks[Remark.UNREADABLE] += 1
            return
        onset, before, marks = self.now, self._last, self._marks
        self.rest(units)
        self.unsung[-1].append((onset, len(self.bar_lines)))
        accented = marks & {"L", ">", "accent", "emphasis"}
        for sign, name, commas, _, tie in found:
            where = _place(name, commas)
            held = before.get(where)
            if held and held.starts_tie and not sign:  # a tie carries its accidental over a bar
                pitch, spelling = held.pitch, held.spelling
            else:
                pitch, spelling = self._pitch(sign, name.upper(), where)
            note = WrittenNote(onset, self.now, pitch, spelling, voice=f"{id(self)} {self._layer}")
            note.velocity = min(self._velocity + ACCENT * bool(accented), 127)
            note.fermata = bool(marks & {"H", "fermata", "invertedfermata"})
            note.starts_tie = bool(tie)
            self._last[where] = note
            self.part.notes.append(note)

    def rest(self, units: float) -> None:
        if self._tuplets:
            units *= prod(each.ratio for each in self._tuplets)
            self._tuplets = [t._replace(left=t.left - 1) for t in self._tuplets if t.left > 1]
        self._last_length = units * self.unit_length * self._stretch
        self.now += self._last_length
        limits.check(self.now, limits.MAX_QUARTERS, "beats")
        self._stretch, self._last, self._marks = 1, {}, set()

    def rest_bars(self, count: int) -> None:
        for _ in range(count):
            self.bar_line()
            self.now += 4 * self.metre[0] / self.metre[1]

    def tie(self) -> None:
        for note in self._last.values():
            note.starts_tie = True

    def dot(self, signs: str) -> None:
        """Broken rhythm: ">" moves half of the next note's time to the last, and "<" back."""
        moved = (1 - 0.5 ** len(signs)) * (1 if signs[0] == ">" else -1)
        self.now += self._last_length * moved
        for note in self._last.values():
            note.end = self.now
        self._stretch, self._last_length = 1 - moved, 0

    def overlay(self, sign: str) -> None:
        """An & goes back to the bar line or to a (&, for another layer of notes."""
        if sign == "&":
            limits.check(self._layer + 1, MAX_LAYERS, "overlays in a bar")
            self._switch_layer(self._layer + 1)
            self.now = self.bar_lines[-1] if self._overlay_start is None else self._overlay_start
        else:
            self._end_layers()
            self._overlay_start = self.now if sign == "(&" else None

    def bar_line(self) -> None:
        if self._overlay_start is None:
            self._end_layers()
        self._accidentals = {}
        if self.now > self.bar_lines[-1]:
            self.bar_lines.append(self.now)

    def _end_layers(self) -> None:
        self._switch_layer(0)
        self.now = max(end for end, _ in self._layer_ends.values())

    def _switch_layer(self, layer: int) -> None:
        self._layer_ends[self._layer] = (self.now, self._last)
        self._layer, self._last = layer, self._layer_ends.get(layer, (0, {}))[1]

    def _pitch(self, sign: str, name: str, where: int) -> tuple[int, int]:
        if where in self.drum_keys or self.drum_staff:
            self.remarks[Remark.GUESSED_DRUMS] += where not in self.drum_keys
            return self.drum_keys.get(where) or kit.key_at(where), UNSPELLED
        reach = name if self.accidental_reach == "pitch" else where
        alter = self._accidentals.get(reach, self.signature.get(name, 0))
        if sign:
            alter = round(exact := fields.alteration(sign))
            self.remarks[Remark.MICROTONES] += alter != exact
            if self.accidental_reach != "not":
                self._accidentals[reach] = alter
        octave = where // 7 + self.octaves + self.clef_octaves
        pitch = pitch_at(spelling_of(name, alter), octave) + self.semitones
        return pitch, spelling_of(name, alter) + self.fifths

    @property
    def fifths(self) -> int:
        """How far the voice's transposition moves a spelling."""
        return (self.semitones * 7 + 6) % 12 - 6


def _place(name: str, commas: str) -> int:
    return kit.place(name.upper(), fields.octave(name, commas))
