"""Read kern. Each column is a spine, the lowest part on the left, and what shares a line starts
together. Pitches are as they sound. Repeats are not played out, and grace notes are left out.
"""

import html
import re
from fractions import Fraction
from typing import Any

from music.formats import limits
from music.formats.draft import Draft, WrittenPart
from music.formats.errors import ReadError
from music.formats.kern import spines
from music.formats.kern.spines import KEYBOARDS, Spine, Staff
from music.formats.kern.tokens import Head, heads
from music.formats.remarks import Remark
from music.formats.ties import WrittenNote
from music.notation import kit
from music.pitch import spelling_of
from music.song import Song

ORNAMENT = re.compile(r"[TtMmWwS$O]")

Line = tuple[int, str]  # its number in the file, and its text


def split(text: str) -> list[list[Line]]:
    """The lines of each piece. Files of several movements hold one after another."""
    limits.check_size(len(text), limits.MAX_PLAIN_BYTES, "is kern of")
    limits.check(max(map(text.count, "\r\n")), limits.MAX_SYMBOLS, "lines")
    limits.check(len(re.findall(r"[\d.][A-Ga-g]", text)), limits.MAX_NOTES, "notes")
    limits.check(text.count("\t"), 6 * limits.MAX_SYMBOLS, "symbols")
    pieces: list[list[Line]] = [[]]
    ended = 0  # how many lines the piece had when its spines ended
    for number, untrimmed in enumerate(re.split(r"\r\n?|\n", text), 1):
        line = untrimmed.strip().strip("\ufeff\x1a")
        if ended and line.startswith("**"):
            pieces[-1:] = pieces[-1][:ended], pieces[-1][ended:]
            limits.check(len(pieces), limits.MAX_TUNES, "tunes")
            ended = 0
        if line:
            pieces[-1].append((number, line))
        if line.startswith("*-") and set(line.split()) == {"*-"}:
            ended = len(pieces[-1])
    return pieces


def read(lines: list[Line]) -> Song:
    score = _Score()
    for number, line in lines:
        if line.startswith("!!"):
            score.reference(line)
        elif line.startswith("**") and not score.staves:
            score.spines = [Spine() for _ in range(min(line.count("**"), spines.MAX_SPINES + 1))]
        if not score.spines or line.startswith("!"):
            continue
        limits.check(len(score.spines), spines.MAX_SPINES, "columns")
        tokens = [token.strip() for token in line.split("\t") if token]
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
        self.solo = ""  # the keyboard that plays every staff, if the file names one

    def reference(self, line: str) -> None:
        if found := re.match(r"!!!(OTL|COM)[^:]*:(.*)", line):
            name = "title" if found[1] == "OTL" else "composer"
            setattr(self.draft, name, getattr(self.draft, name) or html.unescape(found[2].strip()))
        elif (found := re.fullmatch(r"!!!AIN:\s*(?:1 )?(\w+)", line)) and found[1] in KEYBOARDS:
            self.solo = found[1]

    def read_line(self, tokens: list[str]) -> None:
        if tokens[0].startswith("*"):
            for spine, token in zip(self.spines, tokens, strict=True):
                if token != "*":
                    self._interpret(spine, token)
            self.spines = spines.rearranged(self.spines, tokens)
        elif tokens[0].startswith("="):
            self.bar_line = True
            self.marks["repeat"] = ":|" in tokens[0] or ":!" in tokens[0]
            self.draft.remarks[Remark.REPEATS] += self.marks["repeat"]
        else:
            self._play(tokens)

    def finish(self) -> Song:
        self.bar_line = True
        self._place_marks(float(self.end))
        for staff in self.staves if self.solo else ():
            staff.labels.setdefault("I", self.solo)
        self.draft.parts = spines.parts(self.staves)
        return self.draft.finish()

    def _interpret(self, spine: Spine, token: str) -> None:
        self.symbols += 1
        limits.check(self.symbols, limits.MAX_SYMBOLS, "symbols")
        if token.startswith("**"):
            self._open(spine, token)
        elif spine.staff is None:
            return
        elif token in ("*ped", "*Xped"):
            self.marks.setdefault("pedal", []).append((spine.staff.part, token == "*ped"))
        elif found := re.fullmatch(r'\*(part|staff|I"|IC|I:|I(?=[a-z]))(.+)', token):
            spine.staff.labels.setdefault(found[1], found[2])
        elif token.startswith(("*S/", "*S-", "*Xstrophe", "*ossia", "*Xossia")):
            spine.ossia = token in ("*S/ossia", "*ossia")
        elif re.fullmatch(r"\*>(\D*[2-9]|2nd.*)", token):  # as in A2, after a repeat sign
            self.marks["ending"] = True
        elif token.startswith("*clefX"):
            spine.staff.part.drums = True
        elif found := re.fullmatch(r"\*M(\d{1,3})/(\d{1,3})", token):
            self.marks["metre"] = int(found[1]), int(found[2])
        elif found := re.match(r"\*MM(\d{1,4}(\.\d+)?)", token):
            self.marks["tempo"] = float(found[1])
        elif token.startswith("*k["):
            self.marks["fifths"] = token.count("#") - token.count("-")
        elif found := re.fullmatch(r"\*([A-Ga-g])([#-]?):", token):
            tonic = spelling_of(found[1].upper(), token.count("#") - token.count("-"))
            self.marks["key"] = (tonic, "major") if found[1].isupper() else (tonic - 3, "minor")

    def _open(self, spine: Spine, kind: str) -> None:
        if kind == "**kern":
            spine.staff = Staff()
            self.staves.append(spine.staff)
            limits.check(len(self.staves), spines.MAX_SPINES, "columns")
        elif kind not in ("**text", "**silbe") or not self.staves:
            self.draft.remarks[Remark.SPINES] += 1
        elif self.staves[-1].has_words:
            self.draft.remarks[Remark.VERSES] += 1
        else:
            spine.singer = self.staves[-1]
            spine.singer.has_words = True

    def _place_marks(self, at: float) -> None:
        draft, marks = self.draft, self.marks
        for part, down in marks.get("pedal", ()):
            part.pedal.append((at, down))
        if self.bar_line:
            draft.bar_lines.append(at)
        if marks.get("repeat") and "ending" in marks:
            draft.later_endings.add(at)
        if "metre" in marks:
            draft.metres[at] = marks["metre"]
        if "tempo" in marks:
            draft.tempos[at] = marks["tempo"]
        if (fifths := marks.get("fifths")) is not None:
            named = marks.get("key", (None,))[0] == fifths
            draft.keys[at] = marks["key"] if named else (fifths, None)
        self.bar_line, self.marks = False, {}

    def _play(self, tokens: list[str]) -> None:
        starting = []
        for spine, token in zip(self.spines, tokens, strict=True):
            if spine.staff and token != ".":
                timed, graces = heads(token)
                self.draft.remarks[Remark.GRACE_NOTES] += graces
                self.symbols += len(timed) + graces
                starting += [(spine, spine.staff, timed)] if timed else []
        limits.check(self.symbols, limits.MAX_SYMBOLS, "symbols")
        if not starting:
            return
        onset = max(spine.now for spine, _, _ in starting)
        if onset <= self.now:  # only spines that have lain idle: they enter when another moves
            ends = (spine.now for spine in self.spines if spine.now > self.now)
            onset = min(ends, default=self.end)
        self.now, at = onset, float(onset)
        self._place_marks(at)
        for spine, staff, timed in starting:
            self.draft.remarks[Remark.NO_LENGTH] += not timed[0].length
            length = timed[0].length or Fraction(1)
            spine.now = onset + length
            self.end = max(self.end, spine.now)
            limits.check_time(spine.now)
            for head in timed:
                if spine.ossia:
                    self.draft.remarks[Remark.CUE_NOTES] += head.pitch is not None
                else:
                    self._note(staff.part, head, at, at + float(head.length or length))
        for spine, token in zip(self.spines, tokens, strict=True):
            if spine.singer and token != "." and (words := token.strip("|").lstrip("-")):
                spine.singer.part.lyrics[at] = html.unescape(words)

    def _note(self, part: WrittenPart, head: Head, onset: float, end: float) -> None:
        if head.pitch is None:
            return
        pitch, signs = kit.key_at(head.place) if part.drums else head.pitch, head.signs
        note = WrittenNote(onset, end, pitch, head.spelling, fermata=";" in signs)
        note.starts_tie, note.ends_tie = "[" in signs or "_" in signs, "]" in signs or "_" in signs
        part.notes.append(note)
        if ORNAMENT.search(signs):
            self.draft.remarks[Remark.ORNAMENTS] += 1
        if part.drums:
            self.draft.remarks[Remark.GUESSED_DRUMS] += 1
