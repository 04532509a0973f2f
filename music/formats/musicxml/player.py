"""One part of a MusicXML document, read into a draft measure by measure."""

from dataclasses import dataclass, replace

from music.formats.changes import MODES
from music.formats.draft import Draft, WrittenPart
from music.formats.markup import Element
from music.formats.musicxml import marks
from music.formats.musicxml.cursor import Cursor, Fields, number
from music.formats.musicxml.instrument import Instrument
from music.formats.remarks import Remark
from music.formats.ties import WrittenNote
from music.pitch import Mode

FORTE = 90  # the velocity that MusicXML calls 100 per cent
# Whether the pedal is down after each of a mark's moves. Each new "Ped." lifts it first.
PEDAL_MOVES = {"start": [False, True], "change": [False, True], "stop": [False], "resume": [True]}


@dataclass(slots=True)
class Extent:
    """How much of a measure one part fills, in quarter notes."""

    implicit: bool  # the file says that it is not a whole bar
    sounds: bool = False
    written: float = 0  # by notes and ordinary rests
    idle: float = 0  # by a whole-bar rest or a <forward>


class Player:
    """It gives two parts of the song if it plays drums as well."""

    def __init__(self, draft: Draft, declaration: Element, measures: list[Element]) -> None:
        self.measures = measures
        self._draft, self._cursor = draft, Cursor()
        self._instrument = instrument = Instrument(declaration, draft.remarks)
        self.pitched = WrittenPart(instrument.name, instrument.program)
        self.drums = WrittenPart(instrument.name, instrument.stated or 0, drums=True)
        self.keys: dict[float, tuple[int, Mode | None]] = {}
        self.bar: float | None = None  # the length that the time signature gives this measure
        self.as_played = False  # whether notes keep the attack and release that the file gives
        self.transposes = False
        self.staves = 1
        self.repeats: set[float] = set()
        self.verses: dict[str, None] = {}
        self._next_bar: float | None = None
        self._start = self._onset = 0.0  # of the measure, and of its last chord or else -1
        self._fermata = False  # a chord's is written on its first note
        self._extent = Extent(False)
        # Each measure's start and notes by staff, and how far back each staff's % signs reach.
        self._played: list[tuple[float, dict[str, list[tuple[WrittenPart, WrittenNote]]]]] = []
        self._similes: dict[str, int] = {}

    @property
    def count(self) -> int:
        return len(self.pitched.notes) + len(self.drums.notes)

    def read(self, index: int, start: float) -> Extent:
        measure, cursor = self.measures[index], self._cursor
        self._start, self._onset, self.bar = start, -1, self._next_bar
        self._extent = extent = Extent(measure.get("implicit") == "yes")
        self._played.append((start, {}))
        cursor.start_bar()
        for item in measure:
            match item.tag:
                case "note":
                    self._note(item, {str(child.tag): child for child in item})
                case "backup":
                    self._onset = -1
                    cursor.move(-cursor.quarters(item.findtext("duration")))
                case "forward":
                    self._onset = -1
                    cursor.move(cursor.quarters(item.findtext("duration")))
                    extent.idle = max(extent.idle, cursor.now)
                case "attributes":
                    self._attributes(item)
                case "direction" | "sound":
                    self._direction(item)
                case "harmony":
                    self._harmony(item)
                case "barline":
                    self._bar_line(item)
        self._repeat_bars()
        return extent

    def _note(self, note: Element, fields: Fields) -> None:
        cursor, extent, remarks = self._cursor, self._extent, self._draft.remarks
        is_rest = "pitch" not in fields and "unpitched" not in fields
        if "grace" in fields or (length := cursor.length(note, fields)) <= 0:
            remarks[Remark.GRACE_NOTES if "grace" in fields else Remark.UNREADABLE] += not is_rest
            return
        # A chord lasts as long as its first note, though the others may be shorter.
        if "chord" not in fields or self._onset < 0:
            self._onset, self._fermata = cursor.now, False
            cursor.play(note, fields, length)
            end = cursor.now
        else:
            end = cursor.end_of(note, fields, self._onset, length)
        if is_rest and not self._onset and _is_whole_bar(fields):
            extent.idle = max(extent.idle, end)
        elif end > extent.written:
            extent.written = end
        if is_rest:
            return
        if "cue" in fields or _is_slash(fields) or _is_muted(note):
            remarks[Remark.CUE_NOTES] += 1
            return
        try:
            self._sound(note, fields, self._start + self._onset, self._start + end)
        except (KeyError, ValueError):
            remarks[Remark.UNREADABLE] += 1

    def _sound(self, note: Element, fields: Fields, onset: float, end: float) -> None:
        if self.as_played:
            onset += self._cursor.quarters(note.get("attack"))
            end += self._cursor.quarters(note.get("release"))
        written = WrittenNote(onset, end, 0)
        if "tie" in fields or "notations" in fields:
            found = {mark.get("type") for mark in note.iter("tie", "tied")}
            written.starts_tie = "let-ring" not in found and bool(found & {"start", "continue"})
            written.ends_tie = "stop" in found or "continue" in found
            self._fermata |= next(note.iter("fermata"), None) is not None
        written.fermata = self._fermata
        staff = (fields["staff"].text or "1").strip() if "staff" in fields else "1"
        sound = self._instrument.sound(fields, staff, written.starts_tie, written.ends_tie)
        if sound is None:
            return
        written.pitch, written.spelling, is_drum = sound
        written.voice = (fields["voice"].text or "1") if "voice" in fields else "1"
        if (dynamics := note.get("dynamics")) and (percent := number(dynamics)) > 0:
            written.velocity = min(max(round(percent * FORTE / 100), 1), 127)
        part = self.drums if is_drum else self.pitched
        part.notes.append(written)
        self._played[-1][1].setdefault(staff, []).append((part, written))
        self._extent.sounds = True
        for lyric in note.iterchildren("lyric") if "lyric" in fields else ():
            if words := marks.syllable(lyric):
                verse = lyric.get("number") or lyric.get("name") or "1"
                self.verses[verse] = None
                if verse == next(iter(self.verses)):
                    self.pitched.lyrics.setdefault(onset, words)

    def _attributes(self, attributes: Element) -> None:
        now = self._start + self._cursor.now
        self._instrument.set(attributes)
        if (divisions := number(attributes.findtext("divisions"))) > 0:
            self._cursor.divisions = divisions
        self.staves = max(self.staves, round(number(attributes.findtext("staves"))))
        if (key := attributes.find("key[fifths]")) is not None and key.get("number", "1") == "1":
            fifths = self._instrument.shift().fifths
            self.transposes |= bool(fifths)
            mode = MODES.get(key.findtext("mode", "").strip())
            self.keys[now] = round(number(key.findtext("fifths"))) + fifths, mode
        if (time := attributes.find("time")) is not None:
            metre = marks.metre(time)
            self._next_bar = 4 * metre[0] / metre[1] if metre else None
            self.bar = self.bar if self._cursor.now else self._next_bar
            if metre:
                self._draft.metres[now] = metre
        for style in attributes.iterfind("measure-style[measure-repeat]"):
            every = [str(staff) for staff in range(1, min(self.staves, 8) + 1)]
            reach = max(round(number(style.findtext("measure-repeat"))), 1)
            for staff in every:
                if style.get("number", staff) == staff:
                    starts = style.find("measure-repeat[@type='start']") is not None
                    self._similes[staff] = reach if starts else 0

    def _bar_line(self, line: Element) -> None:
        if line.find("repeat[@direction='backward']") is not None:
            self.repeats.add(self._start)
        ending = line.find("ending[@type='start']")
        if ending is not None and not ending.get("number", "1").startswith("1"):
            self._draft.later_endings.add(self._start)

    def _repeat_bars(self) -> None:
        """Write out each % sign, unless the file has done so already."""
        start, staves = self._played[-1]
        for staff, reach in self._similes.items():
            if 0 < reach < len(self._played) and staff not in staves:
                then, model = self._played[-1 - reach]
                for part, note in model.get(staff, ()):
                    again = replace(note, onset=note.onset + start - then)
                    again.end += start - then
                    part.notes.append(again)
                    staves.setdefault(staff, []).append((part, again))

    def _direction(self, direction: Element) -> None:
        now, draft = self._start + self._cursor.now, self._draft
        offset = self._cursor.quarters(direction.findtext("offset"))
        if qpm := marks.tempo(direction):
            sounds_late = offset and direction.find("offset[@sound='yes']") is not None
            draft.tempos[now + offset if sounds_late else now] = qpm
        for mark in direction.iter("rehearsal", "pedal", "sound"):
            if mark.tag == "rehearsal":
                draft.sections[self._start] = mark.text or ""
            elif mark.tag == "pedal":
                moves = PEDAL_MOVES.get(mark.get("type", ""), [])
                self.pitched.pedal += [(now + offset, down) for down in moves]
            elif mark.get("dacapo") == "yes" or mark.get("dalsegno"):
                self.repeats.add(self._start + 0.001)  # a bar may have a repeat sign as well
            elif damper := mark.get("damper-pedal"):
                self.pitched.pedal.append((now + offset, damper not in ("no", "0")))

    def _harmony(self, harmony: Element) -> None:
        at = self._start + self._cursor.now + self._cursor.quarters(harmony.findtext("offset"))
        chord = marks.chord(harmony, self._instrument.shift().semitones)
        self._draft.chords[at] = chord
        if chord is None and harmony.findtext("kind", "").strip() != "none":
            self._draft.remarks[Remark.CHORD_SYMBOLS] += 1


def _is_whole_bar(rest: Fields) -> bool:
    marked = "rest" in rest and rest["rest"].get("measure") == "yes"
    return marked or "type" not in rest or (rest["type"].text == "whole" and "dot" not in rest)


def _is_muted(note: Element) -> bool:
    dynamics = note.get("dynamics")
    return bool(dynamics and not dynamics.strip("0.,"))


def _is_slash(note: Fields) -> bool:
    """Whether it is one of the stemless slashes that say "keep playing", saved as a note."""
    return (
        "notehead" in note
        and "stem" in note
        and (note["notehead"].text, note["stem"].text) == ("slash", "none")
    )
