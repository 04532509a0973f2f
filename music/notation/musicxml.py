"""A laid-out score as MusicXML 4.0: its header, parts, bars and signatures."""

import math
import textwrap
from dataclasses import replace

from lxml import etree

from music.notation import kit, lyrics
from music.notation.layout import Score, Staff, lay_out
from music.notation.musicxml_marks import Marks, marks_of, pedal_marks, write_mark
from music.notation.musicxml_notes import NoteWriter, Source
from music.notation.tags import Element, add, add_all, clean
from music.notes import Notes
from music.song import Part, Song
from music.time import QUARTER

DOCTYPE = (
    '<!DOCTYPE score-partwise PUBLIC "-//Recordare//DTD MusicXML 4.0 Partwise//EN" '
    '"http://www.musicxml.org/dtds/partwise.dtd">'
)
CHANNELS = [channel for channel in range(1, 17) if channel != 10]


def serialise(score: Score) -> bytes:
    root = build(score)
    return etree.tostring(
        root, xml_declaration=True, encoding="UTF-8", doctype=DOCTYPE, pretty_print=True
    )


def build(score: Score, sources: list[Source] | None = None) -> Element:
    """The document. Given `sources`, each note joins it and gets its index as an id: n-7."""
    song = score.song
    if not song.parts:  # a score must have a staff
        return build(lay_out(replace(song, parts=(Part("", Notes()),)), exact=True), sources)
    root = etree.Element("score-partwise", version="4.0")
    _header(root, song)
    part_list = add(root, "part-list")
    singer = lyrics.sung_part(song)
    sung, spoken = lyrics.underlay(song, _sung_onsets(score, singer))
    # An engraving, which asks for sources, is easier to read without a performance's pedalling.
    marks = [{} if sources is not None else pedal_marks(score, n) for n in range(len(song.parts))]
    for bar, above in marks_of(score, spoken).items():
        marks[0][bar] = above + marks[0].get(bar, [])
    tick = _tick(score, marks)
    for index, part in enumerate(song.parts):
        _declare(part_list, part, index)
        writer = NoteWriter(index, part.drums, tick, sources, sung if index == singer else {})
        _part(add(root, "part", id=f"P{index + 1}"), score, writer, marks[index])
    return root


def _header(root: Element, song: Song) -> None:
    if song.title:
        add(add(root, "work"), "work-title", clean(song.title))
    identification = add(root, "identification")
    if song.composer:
        add(identification, "creator", clean(song.composer), type="composer")
    if song.credits:
        add(identification, "rights", clean(_footer(song.credits)))
    add(add(identification, "encoding"), "software", "Motet")


def _footer(credits: str) -> str:
    """Notation programs print this under the music and make no room, so many lines run on."""
    lines = credits.splitlines()
    return credits if len(lines) <= 4 else textwrap.fill(" · ".join(lines), 140)


def _declare(part_list: Element, part: Part, index: int) -> None:
    part_id, name = f"P{index + 1}", clean(part.name)
    declaration = add_all(part_list, "score-part", {"part-name": name}, id=part_id)
    keys = sorted(set(part.notes.pitch.tolist())) if part.drums else []
    players = {f"{part_id}-I{key}": key for key in keys} or {f"{part_id}-I": None}
    for player, key in players.items():
        title = name if key is None else kit.drum(key).name
        add_all(declaration, "score-instrument", {"instrument-name": title}, id=player)
    for player, key in players.items():
        sound: dict[str, object] = {
            "midi-channel": 10 if part.drums else CHANNELS[index % len(CHANNELS)],
            "midi-program": part.program + 1,
            "midi-unpitched": None if key is None else key + 1,
        }
        add_all(declaration, "midi-instrument", sound, id=player)


def _sung_onsets(score: Score, part: int | None) -> list[int]:
    """When the printed notes of a part's top staff start."""
    bars = [] if part is None else score.staves[part][0].lines
    symbols = (symbol for bar in bars for line in bar for symbol in line.symbols)
    return sorted({symbol.start for symbol in symbols if symbol.heads and not symbol.tied_from})


def _tick(score: Score, marks: list[Marks]) -> int:
    """The longest unit that measures everything in the score."""
    lines = (line for part in score.staves for staff in part for bar in staff.lines for line in bar)
    times = {symbol.start for line in lines for symbol in line.symbols}
    times |= {time for own in marks for timed in own.values() for time, _ in timed}
    return math.gcd(QUARTER, score.start, *times, *(bar.end for bar in score.bars))


def _part(element: Element, score: Score, writer: NoteWriter, marks: Marks) -> None:
    staves = score.staves[writer.part]
    for index, bar in enumerate(score.bars):
        measure = add(element, "measure", number=str(bar.number))
        start = max(bar.start, score.start)
        if index == 0 and score.song.pickup:
            measure.set("implicit", "yes")
        _attributes(measure, score, staves, index, writer)
        for time, mark in marks.get(index, []):
            offset = (time - start) // writer.tick or None
            write_mark(measure, mark, bar.metre, score.keys[index], offset)
        writer.write_bar(measure, staves, index, bar.end - start)
    add_all(measure, "barline", {"bar-style": "light-heavy"}, location="right")


def _attributes(
    measure: Element, score: Score, staves: list[Staff], index: int, writer: NoteWriter
) -> None:
    """The signatures and clefs that differ from the bar before."""
    element = add(measure, "attributes")
    key, metre, is_first = score.keys[index], score.bars[index].metre, index == 0
    if is_first:
        add(element, "divisions", QUARTER // writer.tick)
    if not writer.drums and (is_first or key != score.keys[index - 1]):
        stated = all(signature.mode for signature in score.song.keys)
        add_all(element, "key", {"fifths": key.fifths, "mode": key.mode if stated else None})
    if is_first or str(metre) != str(score.bars[index - 1].metre):
        add_all(element, "time", {"beats": metre.numerator, "beat-type": metre.denominator})
    if is_first and len(staves) > 1:
        add(element, "staves", len(staves))
    for number, staff in enumerate(staves, 1):
        clef = staff.clefs[index]
        if is_first or clef != staff.clefs[index - 1]:
            shape: dict[str, object] = {
                "sign": clef.sign,
                "line": None if writer.drums else clef.line,
            }
            add_all(
                element,
                "clef",
                shape | {"clef-octave-change": clef.octaves or None},
                number=str(number),
            )
    if not len(element):
        measure.remove(element)
