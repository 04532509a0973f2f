"""The notes and rests of a part's bars as MusicXML. The schema fixes the order of elements."""

from dataclasses import dataclass

from music.notation import kit
from music.notation.layout import Line, Staff
from music.notation.lyrics import Syllable
from music.notation.rhythm import Symbol
from music.notation.spelling import octave
from music.notation.tags import Element, add, add_all, clean
from music.notation.voices import Head
from music.pitch import letter, sharps

TYPES = {-3: "breve", -2: "whole", -1: "half", 0: "quarter", 1: "eighth", 3: "32nd"}
TYPES |= {halvings: f"{4 << halvings}th" for halvings in (2, 4, 5, 6, 7, 8)}
ACCIDENTALS = {-2: "flat-flat", -1: "flat", 0: "natural", 1: "sharp", 2: "double-sharp"}

USUAL_VELOCITY = 80
FORTE = 90  # the velocity that MusicXML calls 100 per cent

Source = tuple[int, Head]  # a printed note's part, and the note of the song that it shows


@dataclass
class NoteWriter:
    part: int
    drums: bool
    tick: int  # our ticks in each of the document's divisions
    sources: list[Source] | None
    unsung: dict[int, Syllable]  # by start; each is taken by the first note written there
    in_word: bool = False

    def write_bar(self, measure: Element, staves: list[Staff], index: int, length: int) -> None:
        duration = length // self.tick
        for number, staff in enumerate(staves):
            place = number + 1 if len(staves) > 1 else None
            if number:
                add_all(measure, "backup", {"duration": duration})
            if not staff.lines[index]:
                note = add(measure, "note")
                add(note, "rest", measure="yes")
                add(note, "duration", duration)
                add(note, "voice", _voice(number, 0))
                if place:
                    add(note, "staff", place)
            for position, line in enumerate(staff.lines[index]):
                if position:
                    add_all(measure, "backup", {"duration": duration})
                voice = _voice(number, line.number)
                for symbol in line.symbols:
                    for head in range(len(symbol.heads) or 1):
                        self._note(add(measure, "note"), symbol, head, line, voice, place)

    def _note(
        self, note: Element, symbol: Symbol, index: int, line: Line, voice: int, staff: int | None
    ) -> None:
        head = symbol.heads[index] if symbol.heads else None
        ties = ["stop"] * symbol.tied_from + ["start"] * symbol.tied_on
        if index:
            add(note, "chord")
        if head:
            self._pitch(note, head)
            self._timing(note, head, symbol)
        else:
            add(note, "rest")
            if symbol.hidden:
                note.set("print-object", "no")
        add(note, "duration", (symbol.end - symbol.start) // self.tick)
        for tie in ties:
            add(note, "tie", type=tie)
        if head and self.drums:
            add(note, "instrument", id=f"P{self.part + 1}-I{head.pitch}")
        add(note, "voice", voice)
        add(note, "type", TYPES[symbol.halvings])
        if symbol.dots:
            add(note, "dot")
        if index in symbol.accidentals:
            add(note, "accidental", ACCIDENTALS[symbol.accidentals[index]])
        if tuplet := symbol.tuplet:
            ratio: dict[str, object] = {
                "actual-notes": tuplet.actual,
                "normal-notes": tuplet.normal,
            }
            add_all(note, "time-modification", ratio)
        if head and line.stem:
            add(note, "stem", line.stem)
        if head and self.drums and (shape := kit.drum(head.pitch).head) != "normal":
            add(note, "notehead", shape)
        if staff:
            add(note, "staff", staff)
        for level, word in enumerate([] if index else symbol.beams, 1):
            add(note, "beam", word, number=str(level))
        _notations(note, symbol, ties, is_first=not index)
        if head and not symbol.tied_from and symbol.start in self.unsung:
            self._lyric(note, self.unsung.pop(symbol.start))

    def _lyric(self, note: Element, syllable: Syllable) -> None:
        place = [["single", "begin"], ["end", "middle"]][self.in_word][syllable.runs_on]
        add_all(note, "lyric", {"syllabic": place, "text": clean(syllable.text)}, number="1")
        self.in_word = syllable.runs_on

    def _timing(self, note: Element, head: Head, symbol: Symbol) -> None:
        """How far a played note starts and ends from where it is printed."""
        attack = 0 if symbol.tied_from else head.onset - symbol.start
        release = 0 if symbol.tied_on else head.end - symbol.end
        for name, ticks in (("attack", attack), ("release", release)):
            if ticks and self.sources is None:
                note.set(name, f"{ticks / self.tick:.6f}".rstrip("0").rstrip("."))

    def _pitch(self, note: Element, head: Head) -> None:
        if self.sources is not None:
            note.set("id", f"n-{len(self.sources)}")
            self.sources.append((self.part, head))
        if head.velocity != USUAL_VELOCITY:
            note.set("dynamics", f"{100 * head.velocity / FORTE:.1f}")
        if self.drums:
            height, step = divmod(kit.drum(head.pitch).place, 7)
            add_all(note, "unpitched", {"display-step": "CDEFGAB"[step], "display-octave": height})
            return
        spelling = head.spelling
        if (height := octave(head.pitch, spelling)) < 0:
            # MusicXML has no octave below 0, so the lowest notes are written as very flat.
            add_all(note, "pitch", {"step": "C", "alter": head.pitch - 12, "octave": 0})
        else:
            alter = sharps(spelling) or None
            add_all(note, "pitch", {"step": letter(spelling), "alter": alter, "octave": height})


def _voice(staff: int, line: int) -> int:
    """Editors expect voices 1 to 4 on the upper staff and 5 to 8 on the lower."""
    return line // 4 * 8 + 4 * staff + line % 4 + 1


def _notations(note: Element, symbol: Symbol, ties: list[str], is_first: bool) -> None:
    marks = [("tied", tie) for tie in ties]
    if is_first and (tuplet := symbol.tuplet):
        marks += [("tuplet", "start")] * (symbol.start == tuplet.start)
        marks += [("tuplet", "stop")] * (symbol.end == tuplet.end)
    if is_first and not symbol.tied_on and any(head.fermata for head in symbol.heads):
        marks.append(("fermata", "upright"))
    if marks:
        notations = add(note, "notations")
        for tag, kind in marks:
            add(notations, tag, type=kind)
