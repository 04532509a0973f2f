"""Read a tune of an ABC file. Repeats are not played out, and grace notes are left out."""

import re
from copy import deepcopy

from music.formats import limits
from music.formats.abc import fields, lyrics
from music.formats.abc.tokens import ASIDES, OLD_CHORD, is_prose, tokens
from music.formats.abc.tunes import FIELD, Source
from music.formats.abc.voice import DYNAMICS, HEAD, Voice
from music.formats.chord_symbols import read_symbol
from music.formats.draft import Draft, WrittenPart
from music.formats.errors import ReadError
from music.formats.instruments import program_for
from music.formats.remarks import Remark
from music.song import Song

MAX_FIELD = 1000  # characters; only lyrics are longer, and the rest is not read
LATER_ENDING = re.compile(r"\D+[2-9]")


def read(source: Source) -> Song:
    lines = source.lines()
    music = re.sub(r'"[^"\n]*"', "", "\n".join(t for _, t in lines if not FIELD.match(t)))
    limits.check(sum(map(music.count, "ABCDEFGabcdefg")), limits.MAX_NOTES, "notes")
    tune = _Tune()
    for number, line in lines:
        try:
            tune.read_line(line)
        except (ValueError, ArithmeticError) as error:
            raise ReadError(
                f"Line {number} of this ABC file has a number that makes no sense."
            ) from error
    if not tune.in_body and "|" in music:
        raise ReadError("This ABC tune has no key. Put a line such as K:C before its notes.")
    return tune.finish()


class _Tune:
    def __init__(self) -> None:
        self.draft = Draft()
        self.header = Voice()  # what every voice starts with
        self.voice = self.header
        self.voices: dict[str, Voice] = {}
        self.braces: list[list[str]] = []
        self.in_body = False
        self.symbols = 0
        self.new_line: Voice | None = None  # the voice that has begun this line of music
        self.verse = 0

    def read_line(self, line: str) -> None:
        if field := FIELD.match(line):
            self._field(field[1], field[2].strip()[:MAX_FIELD])
        elif self.in_body and is_prose(line):
            self.draft.remarks[Remark.PROSE] += 1
        elif self.in_body:
            self.new_line, self.verse = None, 0
            for token in tokens(line):
                self._token(token)
        elif "|" in line and len(HEAD.findall(line)) > 3:  # music before the key is known
            self.draft.remarks[Remark.UNREADABLE] += len(HEAD.findall(line))

    def finish(self) -> Song:
        for voice in self.voices.values():
            voice.bar_line()
            self.draft.remarks.update(voice.remarks)
            if voice.part.name and not (voice.has_program or voice.part.drums):
                voice.part.program = program_for(voice.part.name)
        bar_lines = sorted((voice.bar_lines for voice in self.voices.values()), key=len)
        self.draft.bar_lines += bar_lines[-1] if bar_lines else []
        self.draft.remarks[Remark.REPEATS] = max([0, *(v.repeats for v in self.voices.values())])
        self.draft.parts = self._parts()
        return self.draft.finish()

    def _parts(self) -> list[WrittenPart]:
        """A part for each voice, or for each group of voices in a keyboard's brace."""
        parts = {name: voice.part for name, voice in self.voices.items()}
        for brace in self.braces:
            hands = [name for name in dict.fromkeys(brace) if name in parts]
            for name in hands[1:]:
                parts[hands[0]].absorb(parts.pop(name))
        return list(parts.values())

    def _count(self, symbols: int = 1) -> None:
        self.symbols += symbols
        limits.check(self.symbols, limits.MAX_SYMBOLS, "symbols")

    def _select(self, name: str) -> None:
        if name not in self.voices:
            limits.check(len(self.voices) + 1, limits.MAX_PARTS, "parts")
            self.voices[name] = deepcopy(self.header)
        self.voice = self.voices[name]

    def _field(self, name: str, value: str) -> None:
        voice, draft = self.voice, self.draft
        is_shared = not self.in_body or voice is self.header
        voices = [self.header, *self.voices.values()] if is_shared else [voice]
        self._count(len(voices))
        if name == "T":
            draft.title = draft.title or fields.words(value)
        elif name == "C":
            draft.composer = draft.composer or fields.words(value)
        elif name == "V" and value:
            label = value.split()[0]
            self._select(label)
            self.voice.declaration = value.removeprefix(label)
            self.voice.set_properties(self.voice.declaration)
        elif name == "P" and self.in_body:  # in the header, it gives the order of play
            draft.sections[voice.now] = fields.words(value)
        elif name == "w":
            self._sing(value)
        elif name == "I":
            self._instruction(value)
        elif name == "Q" and (qpm := fields.tempo(value, voice.unit_length)):
            draft.tempos[voice.now] = qpm
        elif name == "L":
            for each in voices:
                each.unit = 4 * fields.length(value.replace(" ", ""))
        elif name == "M" and (metre := fields.metre(value)):
            draft.metres[voice.now] = metre
            for each in voices:
                each.metre = metre
        elif name == "K":
            self._key(value, voices)

    def _sing(self, words: str) -> None:
        self.verse += 1
        voice, remarks = self.voice, self.draft.remarks
        remarks[Remark.VERSES] = max(remarks[Remark.VERSES], self.verse - 1)
        if voice.unsung:
            voice.part.lyrics.update(lyrics.underlay(words, voice.unsung))
            voice.unsung = []
            self.new_line = None

    def _key(self, value: str, voices: list[Voice]) -> None:
        key = fields.key(value)
        unknown = key is None and not re.search(r"(?i)=|treble|alto|tenor|bass|perc", value)
        self.draft.remarks[Remark.UNKNOWN_KEYS] += unknown
        for voice in voices:
            voice.set_properties(value)
            if not self.in_body:  # the header's clef is for voices that name none
                voice.set_properties(voice.declaration)
            voice.unit = voice.unit_length  # a later change of metre leaves it alone
            voice.signature = key[2] if key else voice.signature
        first = next(iter(self.voices.values()), self.header)
        if (
            key
            and value.lower()[:4] not in ("", "none")
            and any(voice is first for voice in voices)
        ):
            self.draft.keys[first.now] = (key[0] + first.fifths, key[1])
        if not self.in_body:
            self.in_body, self.voice = True, self.header

    def _instruction(self, text: str) -> None:
        voice = self.voice
        match text.replace("=", " ").split():
            case ["MIDI", "program", *_, program] if program.isdecimal():
                voice.part.program, voice.has_program = min(int(program), 127), True
            case ["MIDI", "channel", channel]:
                voice.part.drums = channel == "10"
            case ["MIDI", "transpose", semitones]:
                voice.semitones = int(semitones)
            case ["MIDI", "drummap", note, key] | ["percmap", note, key, *_] if key.isdecimal():
                voice.map_drum(note, int(key))
            case ["sound" | "shift" as name, interval]:
                voice.set_properties(f"{name}={interval}")
            case ["propagate-accidentals", reach]:
                voice.accidental_reach = reach
            case ["score" | "staves", *_]:
                self.braces = [re.findall(r"\w+", b) for b in re.findall(r"\{([^{}]*)\}", text)]

    def _token(self, token: re.Match[str]) -> None:
        kind = token.lastgroup
        if kind is None:
            return
        text = token[kind]
        if kind == "field":
            self._field(text[0], text[2:].strip())
            return
        self._count()
        if self.voice is self.header:
            self._select(next(iter(self.voices), "1"))
        voice = self.voice
        if self.new_line is not voice:
            self.new_line = voice
            voice.unsung.append([])
        match kind:
            case "note":
                voice.play(text)
            case "chord_length":
                heads = ASIDES.sub("", token["chord"])
                self._count(len(heads) // 2)
                voice.play(heads, fields.length(text))
            case "rest":
                voice.rest(fields.length(text))
            case "bars":
                limits.check(len(voice.bar_lines) + int(text or 1), limits.MAX_BARS, "bars")
                self._count(int(text or 1))
                voice.rest_bars(int(text or 1))
            case "bar" | "ending":
                if kind == "bar":
                    voice.bar_line()
                voice.repeats += text.startswith(":")
                if LATER_ENDING.match(token[0]):
                    self.draft.later_endings.add(voice.now)
            case "graces":
                voice.graces(text)
            case "stray":
                voice.remarks[Remark.UNREADABLE] += 1
            case "words" if text in ("N.C.", "NC"):
                self.draft.chords[voice.now] = None
            case "words" if chord := read_symbol(text, voice.semitones):
                self.draft.chords[voice.now] = chord
            case "old_mark" if text not in DYNAMICS and OLD_CHORD.fullmatch(text):
                voice.play(text)
            case "mark" | "old_mark" | "short_mark":
                voice.mark(text)
            case "tuplet":
                count, time, notes = (int(n or 0) for n in f"{text}::".split(":")[:3])
                voice.tuplet(count, time, notes)
            case "dot":
                voice.dot(text)
            case "tie":
                voice.tie()
            case "overlay":
                voice.overlay(text)
