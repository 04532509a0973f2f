"""What MuseScore 1 lists apart from its bars: tempos, keys, and octave and pedal lines."""

from collections import defaultdict
from fractions import Fraction

from music.formats.markup import Element
from music.formats.musescore.staff import Line

OTTAVAS = {"0": 12, "1": 24, "2": -12, "3": -24}
TRACKS_TO_A_STAFF = 4


def tempos(score: Element, division: int) -> dict[float, float]:
    return {
        int(tempo.get("tick", "0")) / division: round(60 * float(tempo.text or 2), 2)
        for tempo in score.iterfind("tempolist/tempo")
    }


def keys(staff: Element, division: int) -> dict[float, tuple[int, None]]:
    return {
        int(key.get("tick", "0")) / division: (int(key.get("idx", "0")), None)
        for key in staff.iterfind("keylist/key")
    }


def lines_by_staff(score: Element, division: int) -> dict[int, dict[str, Line]]:
    found: dict[int, dict[str, Line]] = defaultdict(dict)
    for number, line in enumerate(score.iterchildren("Ottava", "Pedal")):
        start = int(line.findtext("tick1") or line.findtext("tick", "0"))
        end = int(line.findtext("tick2", "0"))
        shift = OTTAVAS.get(line.findtext("subtype", "0"), 0) if line.tag == "Ottava" else None
        staff = int(line.findtext("track", "0")) // TRACKS_TO_A_STAFF
        span = Line(Fraction(start, division), Fraction(end, division), shift)
        found[staff][f"listed {number}"] = span
    return found
