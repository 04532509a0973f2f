"""Read one staff of a MuseScore file.

Version 3 nests each voice in a bar, and tuplets and lines end where an element says so. Earlier
versions move a cursor with <tick>, and refer to tuplets and lines by id.
"""

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import prod
from typing import cast

from music.formats import limits
from music.formats.changes import MODES
from music.formats.chord_symbols import quality_of
from music.formats.draft import Draft, WrittenPart
from music.formats.markup import Element
from music.formats.remarks import Remark
from music.formats.ties import WrittenNote
from music.pitch import pitch_class

VALUES = ["long", "breve", "whole", "half", "quarter", "eighth", "16th", "32nd", "64th", "128th"]
VALUES += ["256th", "512th", "1024th"]
OTTAVAS = {"8va": 12, "8vb": -12, "15ma": 24, "15mb": -24, "22ma": 36, "22mb": -36}
OTTAVAS |= dict(zip("012345", OTTAVAS.values(), strict=True))  # some files number them
TPC_OF_C = 14  # MuseScore's line of fifths is ours, moved by this
PEDAL_SIGNS = ("keyboardPedalPed", "keyboardPedalUp")
GRACES = ("grace", "acciacc", "appogg")


@dataclass
class Line:
    """An octave line, or a pedal line, which shifts nothing."""

    start: Fraction
    end: Fraction
    semitones: int | None


@dataclass
class Staff:
    draft: Draft
    lines: list[Fraction]
    division: int
    states_keys: bool = False
    transposition: int = 0  # from what the staff shows to what sounds
    part: WrittenPart = field(default_factory=WrittenPart)
    bar: int = 0
    now: Fraction = Fraction(0)
    velocity: int = 80
    stretch: Fraction = Fraction(1)  # how many of its own beats fit into one of the score's
    fermata: bool = False
    open_tuplets: list[Fraction] = field(default_factory=list)
    tuplets: dict[str | None, Fraction] = field(default_factory=dict)  # by id
    spans: dict[str, Line] = field(default_factory=dict)  # by id

    def read(self, bars: list[Element], semitones: int) -> WrittenPart:
        """`semitones` is how far the stored pitches are from sounding."""
        notes = self.part.notes
        bar_before = 0  # where its notes begin in the list
        for index, bar in enumerate(bars[: len(self.lines) - 1]):
            self.bar, first = index, len(notes)
            if (time := time_signature(bar)) is not None:
                self.stretch = ratio(time, "stretchN", "stretchD")
            for number, voice in enumerate(bar.findall("voice") or [bar]):
                self.now, self.open_tuplets = self.lines[index], []
                for item in voice:
                    self._item(item, str(number))
            if index and next(bar.iter("RepeatMeasure"), None) is not None:
                later = float(self.lines[index] - self.lines[index - 1])
                notes += [
                    replace(note, onset=note.onset + later, end=note.end + later)
                    for note in notes[bar_before:first]
                ]
            bar_before = first
            limits.check(len(notes), limits.MAX_NOTES, "notes")
        self._apply_lines()
        for note in notes:
            note.pitch += semitones
            note.spelling += (semitones * 7 + 6) % 12 - 6
        return self.part

    def _apply_lines(self) -> None:
        """Notes under an 8va line are stored where they are written."""
        spans = [
            (float(line.start), float(line.end), line.semitones) for line in self.spans.values()
        ]
        for start, end, shift in spans:
            self.part.pedal += [(start, True), (end, False)] if shift is None else []
        ottavas = sorted((start, end, shift) for start, end, shift in spans if shift)
        starts = [start for start, _, _ in ottavas]
        for note in self.part.notes if ottavas else ():
            latest = bisect_right(starts, note.onset + 1e-6) - 1
            if latest >= 0 and note.onset + 1e-6 < ottavas[latest][1]:
                note.pitch += ottavas[latest][2]

    def _item(self, item: Element, voice: str) -> None:
        if tick := item.text if item.tag == "tick" else item.findtext("tick"):
            self.now = Fraction(int(tick), self.division)
        limits.check_time(self.now)
        match item.tag:
            case "Chord" | "Rest":
                self._chord(item, item.findtext("track", voice))
            case "location":
                self.now += 4 * fraction(item.findtext("fractions"))
            case "Tuplet" if item.get("id"):
                outer = self.tuplets.get(item.findtext("Tuplet"), 1)
                self.tuplets[item.get("id")] = outer * ratio(item, "normalNotes", "actualNotes")
                limits.check_time(self.tuplets[item.get("id")])
            case "Tuplet":
                limits.check(len(self.open_tuplets), 8, "nested tuplets")
                self.open_tuplets.append(ratio(item, "normalNotes", "actualNotes"))
            case "endTuplet":
                del self.open_tuplets[-1:]
            case "Spanner" | "Volta" if (endings := item.findtext(".//endings")) is not None:
                if not endings.startswith("1"):
                    self.draft.later_endings.add(float(self.now))
            case "Spanner" | "Ottava" | "Pedal" | "endSpanner":
                self._line(item)
            case _:
                self._mark(item)

    def _mark(self, item: Element) -> None:
        now = float(self.now)
        match item.tag:
            case "Tempo":
                self.draft.tempos[now] = round(60 * float(item.findtext("tempo", "2")), 2)
            case "KeySig" if self.states_keys and (written := item.findtext("accidental")):
                self.draft.keys[now] = int(written), MODES.get(item.findtext("mode", ""))
            case "Dynamic" if 0 < (velocity := int(item.findtext("velocity", "0"))) < 128:
                self.velocity = velocity
            case "Fermata":
                self.fermata = True
            case "Symbol" if (sign := item.findtext("name")) in PEDAL_SIGNS:
                self.part.pedal += [(now, False), (now, sign == PEDAL_SIGNS[0])]
            case "RehearsalMark":
                self.draft.sections[now] = text_of(item.find("text"))
            case "Harmony":
                root, bass = (
                    (pitch_class(int(text) - TPC_OF_C) + self.transposition) % 12 if text else None
                    for text in map(item.findtext, ("root", "base"))
                )
                name = item.findtext("name", "?" if item.find("extension") is not None else "")
                if root is not None and (quality := quality_of(name)):
                    self.draft.chords[now] = root, quality, bass
                else:
                    self.draft.chords[now] = None
                    self.draft.remarks[Remark.CHORD_SYMBOLS] += name != "N.C."

    def _line(self, item: Element) -> None:
        line = next(item.iter("Ottava", "Pedal"), None)
        name = item.get("id", f"number {len(self.spans)}")
        if item.tag == "endSpanner" and name in self.spans:
            self.spans[name].end = self.now
        elif line is not None:
            end = self.lines[-1]
            if (reach := item.find("next/location")) is not None:
                bar = min(self.bar + int(reach.findtext("measures", "0")), len(self.lines) - 1)
                within = self.now - self.lines[self.bar] + 4 * fraction(reach.findtext("fractions"))
                end = self.lines[bar] + within
            shift = OTTAVAS.get(line.findtext("subtype", "8va"), 0)
            self.spans[name] = Line(self.now, end, shift if line.tag == "Ottava" else None)

    def _chord(self, item: Element, voice: str) -> None:
        if any(str(child.tag).startswith(GRACES) for child in item):
            self.draft.remarks[Remark.GRACE_NOTES] += len(item.findall("Note"))
            return
        onset, value = float(self.now), item.findtext("durationType", "measure")
        if value == "measure":
            self.now = self.lines[self.bar + 1]
        else:
            dots = 2 - Fraction(1, 2 ** min(int(item.findtext("dots", "0")), 8))
            tuplet = prod(self.open_tuplets, start=self.tuplets.get(item.findtext("Tuplet"), 1))
            length = Fraction(16, 2 ** VALUES.index(value)) * dots
            # The two notes of a tremolo each show the length of both.
            self.now += (4 * fraction(item.findtext("duration")) or length) * tuplet / self.stretch
        limits.check_time(self.now)
        marks = (mark.text or "" for mark in item.iterfind("Articulation/subtype"))
        fermata, self.fermata = self.fermata or any("fermata" in mark for mark in marks), False
        for head in item.iterfind("Note"):
            if head.findtext("play") == "0":
                self.draft.remarks[Remark.CUE_NOTES] += 1
                continue
            note = WrittenNote(onset, float(self.now), int(head.findtext("pitch", "")), voice=voice)
            note.spelling = int(head.findtext("tpc", "0")) - TPC_OF_C
            note.velocity, note.fermata = self.velocity, fermata
            note.starts_tie = head.find(".//Tie") is not None
            ends = ("endSpanner", "Spanner[@type='Tie']/prev")
            note.ends_tie = any(head.find(path) is not None for path in ends)
            self.part.notes.append(note)
        for lyric in item.iterfind("Lyrics"):
            if lyric.findtext("no", "0") == "0" and (words := text_of(lyric.find("text"))):
                runs_on = lyric.findtext("syllabic") in ("begin", "middle")
                self.part.lyrics.setdefault(onset, words + "-" * runs_on)


def time_signature(bar: Element) -> Element | None:
    """The one that a bar starts with. One after its notes only warns of the next bar's."""
    first = next(bar.iter("TimeSig", "Chord", "Rest", "RepeatMeasure"), None)
    return first if first is not None and first.tag == "TimeSig" else None


def text_of(element: Element | None) -> str:
    """Its words, without the tags that set their font or draw a symbol."""
    if element is None:
        return ""
    words = element.xpath(".//text()[not(parent::sym or parent::style)]")
    return "".join(cast("list[str]", words)).strip()


def ratio(element: Element, top: str, bottom: str) -> Fraction:
    return Fraction(int(element.findtext(top, "1")), int(element.findtext(bottom, "1")))


def fraction(text: str | None) -> Fraction:
    top, _, bottom = (text or "0").partition("/")
    return Fraction(int(top), int(bottom or 1))
