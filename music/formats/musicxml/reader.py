"""Read MusicXML through music21, a measure at a time.

Pitches are as they sound. Repeats are not played out, and grace and cue notes are left out.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeGuard

from lxml import etree
from music21 import chord, harmony, key, meter, note, stream, tempo
from music21.musicxml.xmlToM21 import MeasureParser, PartParser

from music.chords import QUALITIES
from music.formats import limits
from music.formats.chord_symbols import Symbol
from music.formats.draft import SLACK, Draft, Time, WrittenNote, WrittenPart
from music.formats.instruments import program_for
from music.formats.markup import Element
from music.formats.musicxml.simplify import DRUM, Simplifier
from music.formats.remarks import Remark
from music.pitch import UNSPELLED, Mode, spelling_of
from music.song import Song
from music.time import QUARTER

MODES: dict[str, Mode] = {"major": "major", "ionian": "major", "minor": "minor", "aeolian": "minor"}

# music21's kinds of chord that a song has no quality for, by how their names start.
NEAREST_QUALITY = {
    "dominant": "dominant",
    "half-diminished": "half-diminished",
    "minor-major": "minor",
    "major-minor": "minor",
    "major": "major-seventh",
    "minor": "minor-seventh",
    "augmented": "augmented",
    "diminished": "diminished-seventh",
    "suspended": "suspended-fourth",
}


@dataclass
class Measure:
    """One part's share of a bar, and how far its keys and chord symbols are transposed."""

    content: stream.Measure
    semitones: int
    fifths: int


def read(root: Element) -> Song:
    sources = _measures_by_part(root)
    limits.check(len(sources), limits.MAX_PARTS, "parts")
    limits.check(max((len(bars) for _, bars in sources), default=0), limits.MAX_BARS, "bars")
    limits.check(sum(1 for _ in root.iter("pitch", "unpitched")), limits.MAX_NOTES, "notes")
    symbols = root.iter("note", "forward", "harmony", "attributes", "sound", "metronome")
    limits.check(sum(1 for _ in symbols), limits.MAX_SYMBOLS, "symbols")

    declared = {part.get("id"): part for part in root.iter("score-part")}
    players = [
        _Player(declared.get(part_id, etree.Element("score-part")), bars)
        for part_id, bars in sources
    ]
    draft = Draft(_heading(root, "title"), _heading(root, "composer"))
    start, bar = Fraction(0), Fraction(4)
    rehearsals = (bar.findtext(".//rehearsal", "") for _, bars in sources[:1] for bar in bars)
    while playing := [(p, measure) for p in players if (measure := next(p.measures, None))]:
        # The last word goes to the highest part that is written at pitch.
        for player, measure in sorted(playing, key=lambda pair: bool(pair[1].fifths))[::-1]:
            player.add_notes(measure, start)
            _add_marks(draft, measure, start, with_key=not player.drums.notes)
        draft.sections[start] = next(rehearsals, "")
        if start in draft.metres:
            bar = 4 * Fraction(*draft.metres[start])
        start += _length([measure.content for _, measure in playing], bar, is_first=not start)
        limits.check_time(start)
        draft.bar_lines.append(start)
    draft.parts = [part for player in players for part in (player.pitched, player.drums)]
    draft.remarks[Remark.GRACE_NOTES] = sum(1 for _ in root.iter("grace"))
    draft.remarks[Remark.CUE_NOTES] = sum(1 for _ in root.iter("cue"))
    return draft.finish()


def _measures_by_part(root: Element) -> list[tuple[str, list[Element]]]:
    """Each part's id and measures, whether the document is partwise or timewise."""
    if root.tag == "score-partwise":
        return [(part.get("id", ""), part.findall("measure")) for part in root.iterfind("part")]
    bars = [{part.get("id", ""): part for part in bar} for bar in root.iterfind("measure")]
    ids = dict.fromkeys(part_id for bar in bars for part_id in bar)
    limits.check(len(ids), limits.MAX_PARTS, "parts")
    limits.check(len(bars), limits.MAX_BARS, "bars")
    silent = etree.Element("measure")
    return [(part_id, [bar.get(part_id, silent) for bar in bars]) for part_id in ids]


class _Player:
    """One part of the document. It gives two parts of the song if it plays drums as well."""

    def __init__(self, declaration: Element, measures: list[Element]) -> None:
        name = " ".join(declaration.findtext("part-name", "").split())
        stated = declaration.findtext("midi-instrument/midi-program", "").strip()
        if stated.isdigit():
            program = min(max(int(stated) - 1, 0), 127)
        else:
            program = program_for(declaration.findtext("score-instrument/instrument-name") or name)
        self.pitched = WrittenPart(name, program)
        self.drums = WrittenPart(name, program if stated else 0, drums=True)
        self.measures = _parse(Simplifier(declaration), measures)

    def add_notes(self, measure: Measure, start: Fraction) -> None:
        for item in measure.content.elements:
            if not _sounds(item):
                continue
            onset = start + Fraction(item.offset)
            for head in item.notes if isinstance(item, chord.Chord) else [item]:
                written = _written(head, onset)
                written.fermata = bool(item.expressions)
                if written.voice.startswith(DRUM):
                    written.spelling = UNSPELLED
                    self.drums.notes.append(written)
                else:
                    self.pitched.notes.append(written)


class _IdKeepingParser(MeasureParser):
    def xmlToSimpleNote(self, mxNote: Any, freeSpanners: bool = True) -> Any:  # noqa: N802, N803
        parsed = super().xmlToSimpleNote(mxNote, freeSpanners)
        parsed.id = mxNote.get("id")
        return parsed


def _parse(simplifier: Simplifier, measures: list[Element]) -> Iterator[Measure]:
    part = PartParser()
    part.lastDivisions = 1
    for source in measures:
        parser = _IdKeepingParser(simplifier.measure(source), parent=part)
        parser.parse()  # type: ignore[no-untyped-call]
        yield Measure(parser.stream, *simplifier.shift())


def _written(head: note.Note, onset: Fraction) -> WrittenNote:
    tie = head.tie.type if head.tie else ""
    loudness = head.volume.velocity if head.hasVolumeInformation() else None
    return WrittenNote(
        onset=onset,
        end=onset + Fraction(head.quarterLength),
        pitch=round(head.pitch.ps),
        spelling=spelling_of(head.pitch.step, round(head.pitch.alter)),
        velocity=loudness or 80,
        voice=str(head.id),
        starts_tie=tie in ("start", "continue"),
        ends_tie=tie in ("stop", "continue"),
    )


def _add_marks(draft: Draft, measure: Measure, start: Fraction, with_key: bool) -> None:
    for item in measure.content.elements:
        if isinstance(item, note.Note | note.Rest):
            continue
        at: Time = start + Fraction(item.offset)
        if isinstance(item, meter.TimeSignature):
            draft.metres[at] = (item.numerator, item.denominator)
        elif isinstance(item, key.KeySignature) and with_key:
            mode = MODES.get(item.mode) if isinstance(item, key.Key) else None
            draft.keys[at] = ((item.sharps or 0) + measure.fifths, mode)
        elif isinstance(item, tempo.MetronomeMark) and (qpm := item.getQuarterBPM()):
            draft.tempos[at] = round(qpm, 3)
        elif isinstance(item, harmony.ChordSymbol):
            draft.chords[at] = _symbol(item, measure.semitones)


def _symbol(item: harmony.ChordSymbol, semitones: int) -> Symbol | None:
    kind = item.chordKind
    nearest = (quality for stem, quality in NEAREST_QUALITY.items() if kind.startswith(stem))
    if not (quality := kind if kind in QUALITIES else next(nearest, None)):
        return None
    root, bass = ((pitch.pitchClass + semitones) % 12 for pitch in (item.root(), item.bass()))
    return root, quality, None if bass == root else bass


def _length(measures: list[stream.Measure], bar: Fraction, is_first: bool) -> Fraction:
    """How long a bar lasts. The rest of a part that sits it out is often a whole note, or a whole
    bar, even in 3/4 or in an upbeat."""

    def longest(some: list[stream.Measure]) -> Fraction:
        ends = (i.offset + i.quarterLength for m in some for i in m.elements if i.quarterLength)
        return Fraction(max(ends, default=0))

    length = longest(measures)
    if playing := [each for each in measures if any(map(_sounds, each.elements))]:
        length = max(longest(playing), Fraction(0) if is_first else min(length, bar))
    return bar if not length or abs(length - bar) * QUARTER <= SLACK else length


def _sounds(item: object) -> TypeGuard[note.Note | chord.Chord]:
    return isinstance(item, note.Note | chord.Chord) and not isinstance(item, harmony.Harmony)


def _heading(root: Element, kind: str) -> str:
    """The title or the composer, from the metadata or else from the first page."""
    paths = {
        "title": ["work/work-title", "movement-title"],
        "composer": ["identification/creator[@type='composer']"],
    }[kind]
    paths.append(f"credit[credit-type='{kind}']/credit-words")
    return next((text for path in paths if (text := root.findtext(path, "").strip())), "")
