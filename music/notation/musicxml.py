"""A laid-out score as MusicXML 4.0: its header, parts, bars, signatures, tempos and chords."""

import math
from bisect import bisect_right
from collections import defaultdict
from dataclasses import replace

from lxml import etree

from music.chords import QUALITIES, Chord
from music.notation import kit
from music.notation.layout import Score, Staff, lay_out
from music.notation.musicxml_notes import NoteWriter, Source
from music.notation.tags import Element, add, add_all, clean
from music.notes import Notes
from music.pitch import Key, letter, sharps
from music.song import Part
from music.time import QUARTER, Metre, Tempo

DOCTYPE = (
    '<!DOCTYPE score-partwise PUBLIC "-//Recordare//DTD MusicXML 4.0 Partwise//EN" '
    '"http://www.musicxml.org/dtds/partwise.dtd">'
)
CHANNELS = [channel for channel in range(1, 17) if channel != 10]

Mark = Tempo | Chord | None  # None says that no chord is playing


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
    if song.title:
        add(add(root, "work"), "work-title", clean(song.title))
    identification = add(root, "identification")
    if song.composer:
        add(identification, "creator", clean(song.composer), type="composer")
    add(add(identification, "encoding"), "software", "Motet")
    part_list = add(root, "part-list")
    marks = _marks(score)
    tick = _tick(score, marks)
    for index, part in enumerate(song.parts):
        _declare(part_list, part, index)
        writer = NoteWriter(index, part.drums, tick, sources)
        _part(add(root, "part", id=f"P{index + 1}"), score, writer, {} if index else marks)
    return root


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


def _marks(score: Score) -> dict[int, list[tuple[int, Mark]]]:
    """The tempos and chord symbols in each bar, with their times."""
    chords = score.song.chords
    timed: list[tuple[int, Mark]] = [(tempo.start, tempo) for tempo in score.song.tempos]
    timed += [(chord.start, chord) for chord in chords]
    starts = {chord.start for chord in chords}
    timed += [(chord.end, None) for chord in chords[:-1] if chord.end not in starts]
    bar_starts = [bar.start for bar in score.bars]
    marks = defaultdict(list)
    for time, mark in sorted(timed, key=lambda pair: pair[0]):
        time = max(
            time if time % (QUARTER // 48) == 0 else time - time % (QUARTER // 8), score.start
        )
        if time < score.bars[-1].end:
            marks[bisect_right(bar_starts, time) - 1].append((time, mark))
    return marks


def _tick(score: Score, marks: dict[int, list[tuple[int, Mark]]]) -> int:
    """The longest unit that measures everything in the score."""
    lines = (line for part in score.staves for staff in part for bar in staff.lines for line in bar)
    times = {symbol.start for line in lines for symbol in line.symbols}
    times |= {time for timed in marks.values() for time, _ in timed}
    return math.gcd(QUARTER, score.start, *times, *(bar.end for bar in score.bars))


def _part(
    element: Element, score: Score, writer: NoteWriter, marks: dict[int, list[tuple[int, Mark]]]
) -> None:
    staves = score.staves[writer.part]
    for index, bar in enumerate(score.bars):
        measure = add(element, "measure", number=str(bar.number))
        start = max(bar.start, score.start)
        if index == 0 and score.song.pickup:
            measure.set("implicit", "yes")
        _attributes(measure, score, staves, index, writer)
        for time, mark in marks.get(index, []):
            offset = (time - start) // writer.tick or None
            if isinstance(mark, Tempo):
                _tempo(measure, mark, bar.metre, offset)
            else:
                _harmony(measure, mark, score.keys[index], offset)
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


def _tempo(measure: Element, tempo: Tempo, metre: Metre, offset: int | None) -> None:
    dotted = metre.beat == 3 * QUARTER // 2
    direction = add(measure, "direction", placement="above")
    printed: dict[str, object] = {
        "beat-unit": "quarter",
        "beat-unit-dot": "" if dotted else None,
        "per-minute": round(tempo.qpm / (1.5 if dotted else 1)),
    }
    add_all(add(direction, "direction-type"), "metronome", printed)
    if offset:
        add(direction, "offset", offset, sound="yes")
    add(direction, "sound", tempo=f"{tempo.qpm:.3f}".rstrip("0").rstrip("."))


def _harmony(measure: Element, chord: Chord | None, key: Key, offset: int | None) -> None:
    def name(role: str, pitch_class: int) -> None:
        spelling = key.spell(pitch_class)
        parts = {f"{role}-step": letter(spelling), f"{role}-alter": sharps(spelling) or None}
        add_all(harmony, role, dict(parts))

    harmony = add(measure, "harmony")
    if chord is None:
        add(add(harmony, "root"), "root-step", "C", text="")
        add(harmony, "kind", "none", text="N.C.")
    else:
        name("root", chord.root)
        add(harmony, "kind", chord.quality, text=QUALITIES[chord.quality].suffix)
        if chord.bass is not None and chord.bass != chord.root:
            name("bass", chord.bass)
    if offset:
        add(harmony, "offset", offset)
