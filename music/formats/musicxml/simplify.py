"""Reduce a part's measures to what sounds, before music21 reads them.

Layout, lyrics and ornaments take most of music21's time and cause most of its failures. Also
mended here: grace and cue notes, transposition, drums, tablature that repeats a staff, and marks
inside chords.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple
from xml.etree import ElementTree as Plain

from music.formats.changes import is_metre
from music.formats.markup import Element
from music.notation import kit
from music.pitch import Key, letter, pitch_at, sharps, spelling_of

DRUM = "drum "  # starts the id of a drum note; the rest of any note's id is its voice


class Shift(NamedTuple):
    """How far a part sounds from where it is written."""

    semitones: int
    fifths: int


class Simplifier:
    """Simplifies one part's measures, which must be given in order."""

    def __init__(self, declaration: Element) -> None:
        players = declaration.findall("midi-instrument")
        self._drum_keys = {
            player.get("id"): int(key) - 1
            for player in players
            if (key := player.findtext("midi-unpitched", "").strip()).isdigit()
        }
        self._drum_channel = any(p.findtext("midi-channel", "").strip() == "10" for p in players)
        self._clefs: dict[str, str] = {}
        self._shifts: dict[str, Shift] = {"": Shift(0, 0)}  # by staff, or "" for all

    def shift(self, staff: str = "1") -> Shift:
        """The transposition now in force."""
        return self._shifts.get(staff, self._shifts[""])

    def measure(self, source: Element) -> Plain.Element:
        result = Plain.Element("measure", number="1")
        marks: list[Plain.Element] = []  # held back so that none comes between a chord's notes
        for child in source:
            if child.tag in ("direction", "sound", "harmony"):
                marks += _marks(child)
            elif child.tag == "attributes":
                marks.append(self._attributes(child))
            elif child.tag in ("note", "forward", "backup"):
                if child.find("grace") is not None or not _lasts(child):
                    continue
                item = _copy(child, "duration") if child.tag == "backup" else self._note(child)
                if child.find("chord") is None:
                    result.extend(marks)
                    marks = []
                elif item.find("rest") is not None:
                    continue
                elif len(result) and result[-1].find("pitch") is not None:
                    Plain.SubElement(item, "chord")
                elif len(result) and result[-1].find("rest") is not None:
                    result.remove(result[-1])  # the chord's first note was silent
                result.append(item)
        result.extend(marks)
        return result

    def _attributes(self, source: Element) -> Plain.Element:
        for clef in source.iterfind("clef"):
            self._clefs[clef.get("number", "1")] = clef.findtext("sign", "")
        result = _copy(source, "divisions")
        if (key := source.find("key[fifths]")) is not None:
            result.append(_copy(key, "fifths", "mode"))
        if (time := source.find("time")) is not None and (metre := _metre(time)):
            result.append(_element("time", {"beats": metre[0], "beat-type": metre[1]}))
        for shift in source.iterfind("transpose"):
            if staff := shift.get("number"):
                self._shifts[staff] = _shift(shift)
            else:
                self._shifts = {"": _shift(shift)}
        return result

    def _note(self, source: Element) -> Plain.Element:
        result = _copy(source, "duration")
        result.tag = "note"
        fields = {child.tag: child for child in source}
        staff = source.findtext("staff", "1")
        clef = self._clefs.get(staff)
        doubled = clef == "TAB" and any(other != "TAB" for other in self._clefs.values())
        if doubled or "cue" in fields or not ("pitch" in fields or "unpitched" in fields):
            Plain.SubElement(result, "rest")
            return result
        key = self._drum_key(fields, clef)
        if key is None:
            result.append(_sounding(fields["pitch"], self.shift(staff)))
        else:
            result.append(_pitch(key, Key(0).spell(key)))
        result.set("id", ("" if key is None else DRUM) + f"voice {source.findtext('voice', '1')}")
        if dynamics := source.get("dynamics"):
            result.set("dynamics", dynamics)
        ties = {tie.get("type") for tie in source.iter("tie", "tied")}
        for end in ("stop", "start"):
            if ties & {end, "continue"}:
                Plain.SubElement(result, "tie", type=end)
        if source.find("notations/fermata") is not None:
            Plain.SubElement(Plain.SubElement(result, "notations"), "fermata")
        return result

    def _drum_key(self, fields: dict[str, Element], clef: str | None) -> int | None:
        """The General MIDI key of a drum note, or None for a pitched one."""
        if "unpitched" in fields:
            head, prefix = fields["unpitched"], "display-"
        elif clef == "percussion" or self._drum_channel:
            head, prefix = fields["pitch"], ""
        else:
            return None
        player = fields["instrument"].get("id") if "instrument" in fields else None
        if player in self._drum_keys:
            return self._drum_keys[player]
        if len(self._drum_keys) == 1:
            return next(iter(self._drum_keys.values()))
        step = head.findtext(f"{prefix}step", "C").strip()
        where = kit.place(step, int(head.findtext(f"{prefix}octave", "5")))
        return kit.key_at(
            where, fields["notehead"].text or "" if "notehead" in fields else "normal"
        )


def _shift(transpose: Element) -> Shift:
    steps, semitones, octaves = (
        round(float(transpose.findtext(tag) or 0))
        for tag in ("diatonic", "chromatic", "octave-change")
    )
    if abs(7 * semitones - 12 * steps) > 12:  # the steps are missing or wrong
        steps = round(semitones * 7 / 12)
    return Shift(semitones + 12 * octaves, 7 * semitones - 12 * steps)


def _sounding(written: Element, shift: Shift) -> Plain.Element:
    """Microtones go to the nearest semitone."""
    alter = round(float(written.findtext("alter") or 0))
    spelling = spelling_of(written.findtext("step", "?").strip().upper(), alter)
    pitch = pitch_at(spelling, int(written.findtext("octave", ""))) + shift.semitones
    spelling += shift.fifths
    return _pitch(pitch, spelling if abs(sharps(spelling)) <= 3 else Key(0).spell(pitch))


def _pitch(pitch: int, spelling: int) -> Plain.Element:
    alter = sharps(spelling)
    octave = (pitch - alter) // 12 - 1
    return _element("pitch", {"step": letter(spelling), "alter": alter or None, "octave": octave})


def _lasts(source: Element) -> bool:
    return float(source.findtext("duration") or 0) > 0


def _metre(time: Element) -> tuple[int, int] | None:
    """A time signature as one fraction: 3+2/8 is 5/8, and 3/8 + 2/4 is 7/8."""
    try:
        counts = [sum(map(int, (beats.text or "").split("+"))) for beats in time.iter("beats")]
        units = [int(unit.text or "") for unit in time.iter("beat-type")]
        count = sum(n * max(units) // unit for n, unit in zip(counts, units, strict=True))
        return (count, max(units)) if is_metre(count, max(units)) else None
    except (ValueError, ZeroDivisionError):
        return None


def _marks(source: Element) -> list[Plain.Element]:
    """A chord symbol or a tempo. The tempo to play wins over the one that is printed."""
    if source.tag == "harmony":
        steps = [source.findtext("root/root-step", ""), source.findtext("bass/bass-step", "C")]
        if not all(re.fullmatch("[A-G]", step.strip()) for step in steps):
            return [_element("harmony", {"kind": "none"})] if source.findtext("kind") else []
        return [_copy(source, "root", "kind", "bass", "offset")]
    direction = Plain.Element("direction")
    direction.extend([_copy(offset) for offset in source.iterfind("offset[@sound='yes']")])
    for sound in source.iter("sound"):
        if re.fullmatch(r"[1-9]\d*(\.\d*)?", sound.get("tempo", "")):
            Plain.SubElement(direction, "sound", tempo=sound.get("tempo", ""))
            return [direction]
    for metronome in source.iterfind("direction-type/metronome[per-minute]"):
        kept = _copy(metronome, "beat-unit", "beat-unit-dot", "per-minute")
        Plain.SubElement(direction, "direction-type").append(kept)
        return [direction]
    return []


def _copy(source: Element, *tags: str) -> Plain.Element:
    """An element without its attributes, and with only these children if any are named."""
    result = Plain.Element(source.tag)
    result.text = source.text and source.text.strip()
    result.extend([_copy(child) for child in source.iterchildren(*tags)])
    return result


def _element(tag: str, children: Mapping[str, object]) -> Plain.Element:
    result = Plain.Element(tag)
    for name, value in children.items():
        if value is not None:
            Plain.SubElement(result, name).text = str(value)
    return result
