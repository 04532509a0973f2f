"""Read a MuseScore file's parts and bars. Repeats are not played out; grace notes are left out."""

from fractions import Fraction
from math import lcm

from music.formats import limits
from music.formats.draft import Draft, WrittenPart
from music.formats.errors import ReadError
from music.formats.instruments import program_for
from music.formats.markup import Element
from music.formats.musescore import version_1
from music.formats.musescore.staff import Staff, fraction, ratio, text_of, time_signature
from music.formats.remarks import Remark
from music.song import Song

ORNAMENTS = ("ornament", "trill", "turn", "prall", "mordent")


def read(root: Element) -> Song:
    version = int(root.get("version", "0").partition(".")[0])
    if not 1 <= version <= 3:
        raise ReadError(
            f"This is a MuseScore {version} file, which Motet cannot read. "
            "In MuseScore, choose File, Export, MusicXML."
        )
    score = next(root.iterfind("Score"), root)
    limits.check(len(score.findall("Part")), limits.MAX_PARTS, "parts")
    limits.check(_count(score, "Note"), limits.MAX_NOTES, "notes")
    timed = (
        "Measure",
        "voice",
        "Chord",
        "Rest",
        "tick",
        "location",
        "Tuplet",
        "Spanner",
        "Harmony",
    )
    limits.check(_count(score, *timed), limits.MAX_SYMBOLS, "symbols")
    bars_by_staff = [
        [bar for bar in staff.iterfind("Measure") if bar.find("multiMeasureRest") is None]
        for staff in score.iterfind("Staff")
    ]
    draft = Draft(_heading(score, "workTitle", "Title"), _heading(score, "composer", "Composer"))
    lines = _bar_lines(score, next(iter(bars_by_staff), []), draft)
    draft.bar_lines += map(float, lines)
    concert = score.findtext("Style/concertPitch") == "1"
    division = int(score.findtext("Division", "480"))
    draft.tempos = version_1.tempos(score, division)
    spans = version_1.lines_by_staff(score, division)
    staves = enumerate(bars_by_staff)
    earlier: set[str | None] = set()
    for declared in score.iterfind("Part"):
        draft.parts.append(part := _part(declared))
        shift = 0 if concert else int(declared.findtext("Instrument/transposeChromatic", "0"))
        for staff, (index, bars) in zip(declared.iterfind("Staff"), staves, strict=False):
            # A staff and the tablature that repeats it each name the other.
            if any(link.text in earlier for link in staff.iterfind("linkedTo")):
                continue
            earlier.add(staff.get("id"))
            part.drums |= any(bar.findtext(".//concertClefType") == "PERC" for bar in bars[:1])
            reader = Staff(draft, lines, division, transposition=shift, spans=spans[index])
            reader.states_keys = not (draft.keys or part.drums or shift % 12)
            if reader.states_keys:
                draft.keys[0] = 0, None  # no signature is stored for C major
                draft.keys.update(version_1.keys(staff, division))
            # Only version 1 stores a transposing instrument's notes as they are written.
            part.absorb(reader.read(bars, shift if version == 1 else 0))
            limits.check(sum(len(each.notes) for each in draft.parts), limits.MAX_NOTES, "notes")
    _remark(score, draft)
    return draft.finish()


def _count(score: Element, *tags: str) -> int:
    """In the score's own staves. The players' parts may follow, with the same notes again."""
    return sum(1 for staff in score.iterfind("Staff") for _ in staff.iter(*tags))


def _remark(score: Element, draft: Draft) -> None:
    marks = (mark.text or "" for mark in score.iterfind("Staff/Measure//Articulation/subtype"))
    ornaments = sum(any(name in mark for name in ORNAMENTS) for mark in marks)
    verses = {number.text for number in score.iterfind("Staff/Measure//Lyrics/no")} - {"0"}
    draft.remarks[Remark.ORNAMENTS] = ornaments + _count(score, "Trill", "Tremolo")
    draft.remarks[Remark.REPEATS] = sum(
        1 for top in score.findall("Staff")[:1] for _ in top.iter("endRepeat", "Jump")
    )
    draft.remarks[Remark.VERSES] = len(verses)


def _heading(score: Element, tag: str, style: str) -> str:
    """From the score's properties, or else from the top of its first page."""
    printed = (f"[style='{style}']/text", f"[subtype='{style}']/html-data")
    paths = (f"metaTag[@name='{tag}']", tag, *(f"Staff/VBox/Text{end}" for end in printed))
    texts = (text_of(found) for path in paths for found in score.iterfind(path))
    return next((text for text in texts if text not in ("", style)), "")


def _part(declared: Element) -> WrittenPart:
    paths = ("Instrument/longName", "trackName", "Instrument/trackName")
    name = next((text for path in paths if (text := text_of(declared.find(path)))), "")
    stated = declared.find("Instrument/Channel/program")
    program = program_for(name) if stated is None else int(stated.get("value", "0")) % 128
    drums = declared.findtext("Instrument/useDrumset", "0") != "0"
    return WrittenPart(name, program, drums)


def _bar_lines(score: Element, bars: list[Element], draft: Draft) -> list[Fraction]:
    """The first staff's bar lines. Its time signatures go into the draft."""
    limits.check(len(bars), limits.MAX_BARS, "bars")
    whole = 4 * int(score.findtext("Division", "480"))
    listed = {  # version 1 lists the bars' true lengths apart
        Fraction(4 * int(sig.get("tick", "0")), whole): ratio(sig, "nom", "denom")
        for sig in score.iterfind("siglist/sig")
    }
    lines, length = [Fraction(0)], Fraction(1)
    for bar in bars:
        if (time := time_signature(bar)) is not None:
            counts = time.iterchildren("sigN", "nom1", "nom2", "nom3", "nom4")
            count = sum(int(each.text or 0) for each in counts)
            unit = int(time.findtext("sigD") or time.findtext("den", "4"))
            length = Fraction(count, unit) / ratio(time, "stretchN", "stretchD")
            if length != Fraction(count, unit):  # the signature is this staff's alone
                unit = lcm(4, length.denominator)
            draft.metres[float(lines[-1])] = int(length * unit), unit
        length = listed.get(lines[-1], length)
        lines.append(lines[-1] + 4 * (fraction(bar.get("len")) or length))
        limits.check_time(lines[-1])
    return lines
