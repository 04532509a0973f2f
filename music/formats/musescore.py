"""Read the files of MuseScore 1, 2 and 3. Repeats are not played out; grace notes are left out.

Version 3 nests each voice in a bar, and tuplets and lines end where an element says so. Earlier
versions move a cursor with <tick>, and refer to tuplets and lines by id. MusPy reads these files
too, but gives wrong times after dotted rests, tuplets and second voices.
"""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import prod

from music.formats import limits
from music.formats.chord_symbols import quality_of
from music.formats.draft import Draft, WrittenNote, WrittenPart
from music.formats.errors import ReadError
from music.formats.instruments import program_for
from music.formats.markup import Element
from music.pitch import UNSPELLED, Mode, pitch_class
from music.song import Song

VALUES = ["long", "breve", "whole", "half", "quarter", "eighth", "16th", "32nd", "64th", "128th"]
VALUES += ["256th", "512th", "1024th"]
OTTAVAS = {"8va": 12, "8vb": -12, "15ma": 24, "15mb": -24, "22ma": 36, "22mb": -36}
MODES: dict[str | None, Mode] = {"major": "major", "minor": "minor"}
TPC_OF_C = 14  # MuseScore's line of fifths is ours, moved by this


def read(root: Element) -> Song:
    version = int(root.get("version", "0").partition(".")[0])
    if not 1 <= version <= 3:
        raise ReadError(
            f"This is a MuseScore {version} file, which Motet cannot read. "
            "In MuseScore, choose File, Export, MusicXML."
        )
    score = next(root.iterfind("Score"), root)
    limits.check(len(score.findall("Staff/Measure//Note")), limits.MAX_NOTES, "notes")
    limits.check(len(score.findall("Staff/Measure//Rest")), limits.MAX_SYMBOLS, "symbols")
    bars_by_staff = [
        [bar for bar in staff.iterfind("Measure") if bar.find("multiMeasureRest") is None]
        for staff in score.iterfind("Staff")
    ]
    draft = Draft(_heading(score, "workTitle", "Title"), _heading(score, "composer", "Composer"))
    lines = _bar_lines(score, next(iter(bars_by_staff), []), draft)
    draft.bar_lines += lines
    concert = score.findtext("Style/concertPitch") == "1"
    staves = iter(bars_by_staff)
    for declared in score.iterfind("Part"):
        draft.parts.append(part := _part(declared))
        shift = 0 if concert else int(declared.findtext("Instrument/transposeChromatic", "0"))
        for staff, bars in zip(declared.iterfind("Staff"), staves, strict=False):
            if staff.find("linkedTo") is not None:  # tablature that repeats another staff
                continue
            part.drums |= any(bar.findtext(".//concertClefType") == "PERC" for bar in bars[:1])
            reader = _Staff(draft, lines, int(score.findtext("Division", "480")))
            reader.states_keys = not (draft.keys or part.drums or shift % 12)
            # Only version 1 stores a transposing instrument's notes as they are written.
            notes = reader.read(bars, shift if version == 1 else 0)
            part.notes += (
                [replace(note, spelling=UNSPELLED) for note in notes] if part.drums else notes
            )
    return draft.finish()


def _heading(score: Element, tag: str, style: str) -> str:
    """From the score's properties, or else from the top of its first page."""
    paths = (f"metaTag[@name='{tag}']", tag, f"Staff/VBox/Text[style='{style}']/text")
    texts = (
        "".join(map(str, found.itertext())) for path in paths for found in score.iterfind(path)
    )
    return next(filter(None, map(str.strip, texts)), "")


def _part(declared: Element) -> WrittenPart:
    paths = ("Instrument/longName", "trackName", "Instrument/trackName")
    name = next((text for path in paths if (text := declared.findtext(path, "").strip())), "")
    stated = declared.find("Instrument/Channel/program")
    program = program_for(name) if stated is None else int(stated.get("value", "0")) % 128
    drums = declared.findtext("Instrument/useDrumset", "0") != "0"
    return WrittenPart(" ".join(name.split()), program, drums)


def _bar_lines(score: Element, bars: list[Element], draft: Draft) -> list[Fraction]:
    """The first staff's bar lines. Its time signatures go into the draft."""
    limits.check(len(bars), limits.MAX_BARS, "bars")
    whole = 4 * int(score.findtext("Division", "480"))
    listed = {  # version 1 lists the bars' true lengths apart
        Fraction(4 * int(sig.get("tick", "0")), whole): _ratio(sig, "nom", "denom")
        for sig in score.iterfind("siglist/sig")
    }
    lines, length = [Fraction(0)], Fraction(1)
    for bar in bars:
        if (time := bar.find(".//TimeSig")) is not None:
            counts = time.iterchildren("sigN", "nom1", "nom2", "nom3", "nom4")
            count = sum(int(each.text or 0) for each in counts)
            unit = int(time.findtext("sigD") or time.findtext("den", "4"))
            draft.metres[lines[-1]], length = (count, unit), Fraction(count, unit)
        length = listed.get(lines[-1], length)
        lines.append(lines[-1] + 4 * (_fraction(bar.get("len")) or length))
        limits.check_time(lines[-1])
    return lines


@dataclass
class _Staff:
    draft: Draft
    lines: list[Fraction]
    division: int
    states_keys: bool = False
    notes: list[WrittenNote] = field(default_factory=list)
    bar: int = 0
    now: Fraction = Fraction(0)
    velocity: int = 80
    fermata: bool = False
    open_tuplets: list[Fraction] = field(default_factory=list)
    tuplets: dict[str | None, Fraction] = field(default_factory=dict)  # by id
    ottavas: dict[str, tuple[Fraction, Fraction, int]] = field(default_factory=dict)

    def read(self, bars: list[Element], semitones: int) -> list[WrittenNote]:
        bar_before = 0  # where its notes begin in the list
        for index, bar in enumerate(bars[: len(self.lines) - 1]):
            self.bar, first = index, len(self.notes)
            for number, voice in enumerate(bar.findall("voice") or [bar]):
                self.now, self.open_tuplets = self.lines[index], []
                for item in voice:
                    self._item(item, str(number))
            if index and bar.find(".//RepeatMeasure") is not None:
                later = self.lines[index] - self.lines[index - 1]
                self.notes += [
                    replace(note, onset=note.onset + later, end=note.end + later)
                    for note in self.notes[bar_before:first]
                ]
            bar_before = first
            limits.check(len(self.notes), limits.MAX_NOTES, "notes")
        limits.check(len(self.ottavas), 2000, "octave lines on a staff")
        for note in self.notes:
            note.pitch += semitones
            note.pitch += sum(n for a, b, n in self.ottavas.values() if a <= note.onset < b)
            note.spelling += (semitones * 7 + 6) % 12 - 6
        return self.notes

    def _item(self, item: Element, voice: str) -> None:
        if tick := item.text if item.tag == "tick" else item.findtext("tick"):
            self.now = Fraction(int(tick), self.division)
        match item.tag:
            case "Chord" | "Rest":
                self._chord(item, item.findtext("track", voice))
            case "location":
                self.now += 4 * _fraction(item.findtext("fractions"))
            case "Tuplet" if item.get("id"):
                outer = self.tuplets.get(item.findtext("Tuplet"), 1)
                self.tuplets[item.get("id")] = outer * _ratio(item, "normalNotes", "actualNotes")
            case "Tuplet":
                limits.check(len(self.open_tuplets), 8, "nested tuplets")
                self.open_tuplets.append(_ratio(item, "normalNotes", "actualNotes"))
            case "endTuplet":
                del self.open_tuplets[-1:]
            case "Spanner" | "Ottava" | "endSpanner":
                self._ottava(item)
            case _:
                self._mark(item)

    def _mark(self, item: Element) -> None:
        match item.tag:
            case "Tempo":
                self.draft.tempos[self.now] = round(60 * float(item.findtext("tempo", "2")), 2)
            case "KeySig" if self.states_keys and (fifths := item.findtext("accidental")):
                self.draft.keys.setdefault(0, (0, None))
                self.draft.keys[self.now] = int(fifths), MODES.get(item.findtext("mode"))
            case "Dynamic" if 0 < (velocity := int(item.findtext("velocity", "0"))) < 128:
                self.velocity = velocity
            case "Fermata":
                self.fermata = True
            case "Harmony" if item.find("extension") is None or item.find("name") is not None:
                root, bass = (
                    pitch_class(int(text) - TPC_OF_C) if (text := item.findtext(tag)) else None
                    for tag in ("root", "base")
                )
                quality = quality_of(item.findtext("name", ""))
                known = root is not None and quality
                self.draft.chords[self.now] = (
                    (root or 0, quality, bass) if known and quality else None
                )

    def _ottava(self, item: Element) -> None:
        """Notes under an 8va line are stored where they are written."""
        line = item if item.tag == "Ottava" else item.find("Ottava")
        name = item.get("id", f"at {self.now}")
        if item.tag == "endSpanner" and name in self.ottavas:
            self.ottavas[name] = (self.ottavas[name][0], self.now, self.ottavas[name][2])
        elif line is not None:
            end = self.lines[-1]
            if (reach := item.find("next/location")) is not None:
                bar = min(self.bar + int(reach.findtext("measures", "0")), len(self.lines) - 1)
                within = (
                    self.now - self.lines[self.bar] + 4 * _fraction(reach.findtext("fractions"))
                )
                end = self.lines[bar] + within
            self.ottavas[name] = (self.now, end, OTTAVAS.get(line.findtext("subtype", "8va"), 0))

    def _chord(self, item: Element, voice: str) -> None:
        if any(str(child.tag).startswith(("grace", "acciacc", "appogg")) for child in item):
            return
        onset, value = self.now, item.findtext("durationType", "measure")
        if value == "measure":
            self.now = self.lines[self.bar + 1]
        else:
            dots = 2 - Fraction(1, 2 ** min(int(item.findtext("dots", "0")), 8))
            tuplet = prod(self.open_tuplets, start=self.tuplets.get(item.findtext("Tuplet"), 1))
            self.now += Fraction(16, 2 ** VALUES.index(value)) * dots * tuplet
        limits.check_time(self.now)
        marks = (mark.text or "" for mark in item.iterfind("Articulation/subtype"))
        fermata, self.fermata = self.fermata or any("fermata" in mark for mark in marks), False
        for head in item.iterfind("Note"):
            if head.findtext("play") != "0":
                note = WrittenNote(onset, self.now, int(head.findtext("pitch", "")), voice=voice)
                note.spelling = int(head.findtext("tpc", "0")) - TPC_OF_C
                note.velocity, note.fermata = self.velocity, fermata
                note.starts_tie = head.find(".//Tie") is not None
                note.ends_tie = any(head.find(p) is not None for p in ("endSpanner", "*/prev"))
                self.notes.append(note)


def _ratio(element: Element, top: str, bottom: str) -> Fraction:
    return Fraction(int(element.findtext(top, "1")), int(element.findtext(bottom, "1")))


def _fraction(text: str | None) -> Fraction:
    top, _, bottom = (text or "0").partition("/")
    return Fraction(int(top), int(bottom or 1))
