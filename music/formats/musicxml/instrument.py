"""What a part's written notes sound as: its program, its transposition and its drums."""

import re
from collections import defaultdict
from typing import NamedTuple

from music.formats.instruments import program_for
from music.formats.markup import Element
from music.formats.musicxml.cursor import Fields, number
from music.formats.remarks import Remark, Remarks
from music.notation import kit
from music.pitch import UNSPELLED, pitch_at, spelling_of

NATURALS = {step: (pitch_at(spelling_of(step), 0), spelling_of(step)) for step in "CDEFGAB"}
DRUMS = re.compile(r"drum|perc|kit|batter|bater|schlag", re.IGNORECASE)


class Shift(NamedTuple):
    """How far a part sounds from where it is written."""

    semitones: int
    fifths: int


class Sound(NamedTuple):
    pitch: int
    spelling: int
    is_drum: bool


class Instrument:
    def __init__(self, declaration: Element, remarks: Remarks) -> None:
        self._remarks = remarks
        self.name = declaration.findtext("part-name", "").strip()
        self._kind = declaration.findtext("score-instrument/instrument-name") or self.name
        if self.name == "MusicXML Part":  # what Finale calls a staff that has no name
            self.name = self._kind.strip()
        stated = declaration.findtext("midi-instrument/midi-program", "").strip()
        self.stated = min(max(int(stated) - 1, 0), 127) if stated.isdecimal() else None
        players = declaration.findall("midi-instrument")
        self._drum_keys = {
            player.get("id"): int(key) - 1
            for player in players
            if (key := player.findtext("midi-unpitched", "").strip()).isdecimal()
        }
        # Some programs count channels off part by part, and give the tenth to a violin.
        unknown = self.stated is None and not self.program
        self._drum_channel = any(
            player.findtext("midi-channel", "").strip() == "10" for player in players
        ) and bool(self._drum_keys or unknown or DRUMS.search(self.name + self._kind))
        self._clefs: dict[str, str] = {}
        self._doubled: set[str] = set()  # staves of tablature that repeat another staff
        self._shifts: dict[str, Shift] = {"": Shift(0, 0)}  # by staff, or "" for all
        self._tied: dict[tuple[str, int], set[int]] = defaultdict(set)  # open ties' accidentals

    @property
    def program(self) -> int:
        return program_for(self._kind) if self.stated is None else self.stated

    def shift(self, staff: str = "1") -> Shift:
        """The transposition now in force."""
        return self._shifts.get(staff) or self._shifts[""]

    def set(self, attributes: Element) -> None:
        for clef in attributes.iterchildren("clef"):
            if (staff := clef.get("number", "1")).isdecimal() and len(staff) < 3:
                self._clefs[staff] = clef.findtext("sign", "").strip()
        tablature = {staff for staff, sign in self._clefs.items() if sign == "TAB"}
        self._doubled = tablature if len(tablature) < len(self._clefs) else set()
        for transpose in attributes.iterchildren("transpose"):
            if staff := transpose.get("number", ""):
                self._shifts[staff] = _shift(transpose)
            else:
                self._shifts = {"": _shift(transpose)}

    def sound(self, fields: Fields, staff: str, starts_tie: bool, ends_tie: bool) -> Sound | None:
        """A note's sound, if it has one. Microtones go to the nearest semitone."""
        if staff in self._doubled:
            return None
        if "unpitched" in fields or self._clefs.get(staff) == "percussion":
            return Sound(self._named_drum(fields) or self._placed_drum(fields), UNSPELLED, True)
        given = {child.tag: child.text or "" for child in fields["pitch"]}
        place = step, octave = given["step"].strip().upper(), int(given["octave"])
        if "alter" in given:
            exact = number(given["alter"])
            if (alter := round(min(max(exact, -128), 128))) != exact:
                self._remarks[Remark.MICROTONES] += 1
        else:  # some programs leave the accidental off the end of a tie
            alter = min(self._tied[place], key=abs, default=0) if ends_tie else 0
        if starts_tie:
            self._tied[place].add(alter)
        elif ends_tie:
            self._tied[place].discard(alter)
        pitch, spelling = NATURALS[step]
        pitch += 12 * octave + alter
        if self._drum_channel:
            return Sound(self._named_drum(fields) or pitch, UNSPELLED, True)
        semitones, fifths = self.shift(staff)
        return Sound(pitch + semitones, spelling + 7 * alter + fifths, False)

    def _named_drum(self, fields: Fields) -> int | None:
        if len(self._drum_keys) == 1:
            return next(iter(self._drum_keys.values()))
        player = fields["instrument"].get("id") if "instrument" in fields else None
        return self._drum_keys.get(player)

    def _placed_drum(self, fields: Fields) -> int:
        self._remarks[Remark.GUESSED_DRUMS] += 1
        tag, prefix = ("unpitched", "display-") if "unpitched" in fields else ("pitch", "")
        step = fields[tag].findtext(f"{prefix}step", "C").strip()
        where = kit.place(step, int(fields[tag].findtext(f"{prefix}octave", "5")))
        head = fields["notehead"].text if "notehead" in fields else None
        return kit.key_at(where, head or "normal")


def _shift(transpose: Element) -> Shift:
    steps, semitones, octaves = (
        round(number(transpose.findtext(tag))) for tag in ("diatonic", "chromatic", "octave-change")
    )
    if abs(7 * semitones - 12 * steps) > 12:  # the steps are missing or wrong
        steps = round(semitones * 7 / 12)
    return Shift(semitones + 12 * octaves, 7 * semitones - 12 * steps)
