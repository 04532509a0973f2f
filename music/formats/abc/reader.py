"""Read the tunes of an ABC file. Repeats are not played out, and grace notes are left out."""

import re
from collections.abc import Iterator
from copy import deepcopy

from music.formats import limits
from music.formats.abc import fields, tunes
from music.formats.abc.tunes import FIELD
from music.formats.abc.voice import DYNAMICS, NOTE, Voice
from music.formats.chord_symbols import read_symbol
from music.formats.draft import Draft, WrittenPart
from music.formats.errors import ReadError
from music.formats.instruments import program_for
from music.song import Song

CURLY_QUOTES = str.maketrans("“”„‘’", '"""\'\'')  # as word processors leave them
OLD_CHORD = rf"(?:{NOTE}){{2,}}"  # +CEG+ was once how to write [CEG]
TOKEN = re.compile(
    rf"""
      "(?P<words>[^"]{{0,1000}})"
    | \[(?P<field>[A-Za-z]:[^\]]{{0,200}})\]
    | !(?P<mark>[^!\s|\[\]:]{{1,30}})! | \+(?P<old_mark>[^+\s]{{1,30}})\+ | (?P<short_mark>[HL])
    | \{{[^}}]{{0,200}}\}}
    | (?P<bar>(\[?\||::)[|:\]]*)(\d[\d,-]*)? | \[\d[\d,-]*
    | \[(?P<chord>[^\[\]|]{{1,200}})\](?P<chord_length>[\d/]*)
    | (?P<note>{NOTE})
    | [zx](?P<rest>[\d/]*)
    | [ZX](?P<bars>\d*)
    | \((?P<tuplet>[1-9]\d?(:\d*){{0,2}})
    | (?P<dot>>{{1,3}}|<{{1,3}})
    | (?P<tie>-)
    | (?P<overlay>&)
    """,
    re.VERBOSE,
)


def read(text: str) -> Iterator[Song]:
    for lines in tunes.split(text):
        music = re.sub(r'"[^"\n]*"', "", "\n".join(t for _, t in lines if not FIELD.match(t)))
        limits.check(sum(map(music.count, "ABCDEFGabcdefg")), limits.MAX_NOTES, "notes")
        limits.check(len(music), 8 * limits.MAX_SYMBOLS, "characters in a tune")
        tune = _Tune()
        for number, line in lines:
            try:
                tune.read_line(line)
            except (ValueError, ZeroDivisionError) as error:
                raise ReadError(
                    f"Line {number} of this ABC file has a number that makes no sense."
                ) from error
        yield tune.finish()


class _Tune:
    def __init__(self) -> None:
        self.draft = Draft()
        self.header = Voice()  # what every voice starts with
        self.voice = self.header
        self.voices: dict[str, Voice] = {}
        self.braces: list[list[str]] = []
        self.in_body = False
        self.symbols = 0

    def read_line(self, line: str) -> None:
        if field := FIELD.match(line):
            self._field(field[1], field[2].strip())
        elif self.in_body:
            for token in TOKEN.finditer(line.translate(CURLY_QUOTES)):
                self._token(token)

    def finish(self) -> Song:
        for voice in self.voices.values():
            voice.bar_line()
            if voice.part.name and not (voice.has_program or voice.part.drums):
                voice.part.program = program_for(voice.part.name)
        bar_lines = sorted((voice.bar_lines for voice in self.voices.values()), key=len)
        self.draft.bar_lines += bar_lines[-1] if bar_lines else []
        self.draft.parts = self._parts()
        return self.draft.finish()

    def _parts(self) -> list[WrittenPart]:
        """A part for each voice, or for each group of voices in a keyboard's brace."""
        parts = {name: voice.part for name, voice in self.voices.items()}
        for brace in self.braces:
            hands = [name for name in dict.fromkeys(brace) if name in parts]
            for name in hands[1:]:
                parts[hands[0]].notes += parts.pop(name).notes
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
        self._count()
        voice, draft = self.voice, self.draft
        is_shared = not self.in_body or voice is self.header
        voices = [self.header, *self.voices.values()] if is_shared else [voice]
        if name == "T":
            draft.title = draft.title or fields.words(value)
        elif name == "C":
            draft.composer = draft.composer or fields.words(value)
        elif name == "V" and value:
            self._select(value.split()[0])
            self.voice.set_properties(value.partition(" ")[2])
        elif name == "P" and self.in_body:  # in the header, it gives the order of play
            draft.sections[voice.now] = fields.words(value)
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

    def _key(self, value: str, voices: list[Voice]) -> None:
        key = fields.key(value)
        for voice in voices:
            voice.set_properties(value)
            voice.unit = voice.unit_length  # a later change of metre leaves it alone
            voice.signature = key[2] if key else voice.signature
        first = next(iter(self.voices.values()), self.header)
        if key and value[:1].isupper() and any(voice is first for voice in voices):
            self.draft.keys[first.now] = (key[0] + first.fifths, key[1])
        if not self.in_body:
            self.in_body, self.voice = True, self.header

    def _instruction(self, text: str) -> None:
        voice = self.voice
        match text.replace("=", " ").split():
            case ["MIDI", "program", *_, program] if program.isdigit():
                voice.part.program, voice.has_program = min(int(program), 127), True
            case ["MIDI", "channel", channel]:
                voice.part.drums = channel == "10"
            case ["MIDI", "transpose", semitones]:
                voice.semitones = int(semitones)
            case ["MIDI", "drummap", note, key] | ["percmap", note, key, *_] if key.isdigit():
                voice.map_drum(note, int(key))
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
        match kind:
            case "note":
                voice.play(text)
            case "chord_length":
                heads = re.sub(r'![^!]*!|"[^"]*"', "", token["chord"])
                self._count(len(heads) // 2)
                voice.play(heads, fields.length(text))
            case "rest":
                voice.rest(fields.length(text))
            case "bars":
                limits.check(len(voice.bar_lines) + int(text or 1), limits.MAX_BARS, "bars")
                voice.rest_bars(int(text or 1))
            case "bar":
                voice.bar_line()
            case "words" if text in ("N.C.", "NC"):
                self.draft.chords[voice.now] = None
            case "words" if chord := read_symbol(text, voice.semitones):
                self.draft.chords[voice.now] = chord
            case "old_mark" if text not in DYNAMICS and re.fullmatch(OLD_CHORD, text):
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
                voice.overlay()
