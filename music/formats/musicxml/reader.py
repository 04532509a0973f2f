"""Read MusicXML (https://www.w3.org/2021/06/musicxml40/), a bar of all parts at a time.

Pitches are as they sound. Repeats are not played out, and grace and cue notes are left out.
"""

import math
import re

from lxml import etree

from music.formats import limits
from music.formats.draft import Draft
from music.formats.markup import Element
from music.formats.musicxml.player import Extent, Player
from music.formats.remarks import Remark
from music.formats.ties import SLACK
from music.song import Song

ORNAMENTS = ("trill-mark", "turn", "inverted-turn", "delayed-turn", "mordent", "inverted-mordent")
KEYBOARD = re.compile(r"piano|klavier|keyboard|organ|orgel|harp|cembalo|celesta|pno", re.IGNORECASE)
HAND = re.compile(r"\b(right|left|hand|upper|lower|treble|bass|[rl]\.?h)\b|\W", re.IGNORECASE)


def read(root: Element) -> Song:
    sources = _measures_by_part(root)
    limits.check(len(sources), limits.MAX_PARTS, "parts")
    bars = max((len(measures) for _, measures in sources), default=0)
    limits.check(bars, limits.MAX_BARS, "bars")
    limits.check(_count(root, "pitch", "unpitched"), limits.MAX_NOTES, "notes")
    symbols = ("note", "forward", "backup", "harmony", "attributes", "direction", "sound")
    limits.check(_count(root, "measure", *symbols), limits.MAX_SYMBOLS, "symbols")

    draft = Draft(_heading(root, "title"), _heading(root, "composer"))
    declared = {part.get("id"): part for part in root.iterfind("part-list/score-part")}
    blank = etree.Element("score-part")
    players = [Player(draft, declared.pop(part_id, blank), own) for part_id, own in sources]
    # Motet prints played notes on a grid. In other programs' files, the grid is the music.
    is_ours = root.findtext("identification/encoding/software") == "Motet"
    for player in players:
        player.as_played = is_ours
    start = 0.0
    for index in range(bars):
        # From the bottom up, so that the top part has the last word on metre, tempo and chords.
        playing = [player for player in reversed(players) if index < len(player.measures)]
        extents = [player.read(index, start) for player in playing]
        start += _length(extents, playing[-1].bar, is_first=not index)
        limits.check(start, limits.MAX_QUARTERS, "beats")
        limits.check(sum(player.count for player in players), limits.MAX_NOTES, "notes")
        draft.bar_lines.append(start)
    keyed = [player for player in players if player.keys and not player.drums.notes]
    draft.keys = min(keyed, key=lambda player: player.transposes).keys if keyed else {}
    _join_hands(root, {part_id: p for (part_id, _), p in zip(sources, players, strict=True)})
    draft.parts = [part for player in players for part in (player.pitched, player.drums)]
    draft.remarks[Remark.ORNAMENTS] = _count(root, "tremolo", *ORNAMENTS)
    draft.remarks[Remark.REPEATS] = max((len(player.repeats) for player in players), default=0)
    draft.remarks[Remark.VERSES] = max((len(player.verses) - 1 for player in players), default=0)
    return draft.finish()


def _count(root: Element, *tags: str) -> int:
    return sum(1 for _ in root.iter(*tags))


def _measures_by_part(root: Element) -> list[tuple[str, list[Element]]]:
    """Each part's id and measures, whether the document is partwise or timewise."""
    if root.tag == "score-partwise":
        _fill_long_rests(root)
        ids = (part.get("id", "") for part in root.iterfind("part-list/score-part"))
        return [
            (part.get("id") or listed, part.findall("measure"))
            for part in root.iterfind("part")
            for listed in [next(ids, "")]
        ]
    limits.check(_count(root, "measure"), limits.MAX_BARS, "bars")
    limits.check(_count(root, "part"), limits.MAX_SYMBOLS, "symbols")
    bars = [{p.get("id", ""): p for p in bar.iterfind("part")} for bar in root.iterfind("measure")]
    parts = dict.fromkeys(part_id for bar in bars for part_id in bar)
    limits.check(len(parts), limits.MAX_PARTS, "parts")
    limits.check(len(parts) * len(bars), limits.MAX_SYMBOLS, "symbols")
    silent = etree.Element("measure")
    return [(part_id, [bar.get(part_id, silent) for bar in bars]) for part_id in parts]


def _fill_long_rests(root: Element) -> None:
    """Add the measures of a rest of several bars, where the bar numbers show them to be missing."""
    added = 0
    for rest in list(root.iter("multiple-rest")):
        measure = next(rest.iterancestors("measure"), None)
        if measure is None or (following := measure.getnext()) is None:
            continue
        texts = [(rest.text or "").strip(), measure.get("number", ""), following.get("number", "")]
        if all(text.isdecimal() for text in texts):
            bars, first, after = map(int, texts)
            missing = bars - 1 if 0 < bars == after - first else 0
            limits.check(added := added + missing, limits.MAX_SYMBOLS, "symbols")
            for _ in range(missing):
                measure.addnext(etree.Element("measure"))


def _length(extents: list[Extent], bar: float | None, is_first: bool) -> float:
    """How long a measure lasts, where its time signature says `bar`.

    The rest of a staff that sits it out is often a whole note, or a whole bar, even in 3/4 or in an
    upbeat. So such rests may fill a bar, but do not stretch one.
    """
    most = bar or math.inf
    marked_short = any(extent.implicit for extent in extents)
    if playing := [extent for extent in extents if extent.sounds]:
        filling = [] if marked_short else playing if is_first else extents
        filled = max((max(extent.written, extent.idle) for extent in filling), default=0)
        length = max(min(filled, most), *(extent.written for extent in playing))
    else:
        idle = max(extent.idle for extent in extents)
        written = max(extent.written for extent in extents)
        whole = idle == 4 and not marked_short
        length = max(written, (bar or idle) if whole else min(idle, most))
    return (bar or 4) if not length or abs(length - most) <= SLACK else length


def _join_hands(root: Element, players: dict[str, Player]) -> None:
    """Make one part of a keyboard whose staves were saved as parts under a brace."""
    braces: dict[str | None, tuple[str, list[Player]]] = {}
    for entry in root.iterfind("part-list/*"):
        number = entry.get("number", "1")
        if entry.tag == "score-part" and (player := players.pop(entry.get("id", ""), None)):
            for _, members in braces.values():
                members.append(player)
        elif entry.get("type") == "start" and entry.findtext("group-symbol") == "brace":
            braces[number] = entry.findtext("group-name", ""), []
            limits.check(len(braces), limits.MAX_PARTS, "groups of parts")
        elif entry.get("type") == "stop" and number in braces:
            group, hands = braces.pop(number)
            names = {HAND.sub("", hand.pitched.name) for hand in hands} - {""}
            name = group or next(iter(names), "")
            one_player = len(names) < 2 and all(hand.staves == 1 for hand in hands)
            if one_player and len(hands) in (2, 3) and KEYBOARD.search(name):
                hands[0].pitched.name = name
                for hand in hands[1:]:
                    hands[0].pitched.absorb(hand.pitched)
                    hand.pitched.notes = []


def _heading(root: Element, kind: str) -> str:
    """The title or the composer, from the metadata or else from the first page."""
    paths = {
        "title": ["work/work-title", "movement-title"],
        "composer": ["identification/creator[@type='composer']"],
    }[kind]
    paths.append(f"credit[credit-type='{kind}']/credit-words")
    texts = (root.findtext(path, "").strip() for path in paths)
    # A new score in MuseScore keeps these words until someone opens its properties.
    unset = ("", "Title", "Untitled score", "Composer", "Composer / arranger")
    return next((text for text in texts if text not in unset), "")
