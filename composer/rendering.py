"""From an arrangement to a whole song: its sections end to end, on tracks that run through them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from threading import Lock
from typing import TypeVar

import numpy as np
from cachetools import LRUCache

import scoring
from composer.arrangement import LONGEST_SONG, Arrangement, Channel
from composer.edits import EditError
from composer.sections import Library, Passage, render_section
from lattice.fragments import Concession, Recomposition, Role
from music import KeySignature, Metre, Notes, Part, Song, Tempo, Text
from music.ranges import fold_into_range
from music.song import cut_chords
from music.time import usual_qpm
from scoring import reasons

SCORE_ORDER: tuple[Role, ...] = ("lead", "texture", "bass", "drums")

NO_TUNE = "There is no tune yet. Add a melody, or write one, for the backing to answer."
NO_BACKING = "Nothing answers the tune yet. Add chords, a bass or a texture."

Sign = TypeVar("Sign", Metre, KeySignature)

_flows = LRUCache[tuple[Song, Song], scoring.Flow](maxsize=64)
_turn = Lock()


@dataclass(frozen=True)
class Span:
    """Where one playing of a section lies in the song."""

    section: str
    start: int
    end: int
    first_bar: int
    passage: Passage
    tracks: tuple[str, ...]  # the track of each of the passage's parts


@dataclass(frozen=True)
class Rendition(Recomposition):
    """The song as it is written down: every track, with no swing, and at its own loudness."""

    spans: tuple[Span, ...]
    channels: dict[str, str]  # each track's name, and what the arrangement's mixer calls it


@dataclass
class _Track:
    name: str
    role: Role
    program: int
    pieces: list[Notes] = field(default_factory=list)


def render(arrangement: Arrangement, library: Library) -> Rendition:
    """Only sections that have changed since an earlier call are recomposed."""
    plays = [id for id in arrangement.order for _ in range(arrangement.sections[id].repeats)]
    running = {id: render_section(arrangement, id, library) for id in set(plays[:-1])}
    passages = [running[id] for id in plays[:-1]]
    passages.append(render_section(arrangement, plays[-1], library, ending=True))
    bars = sum(passage.bars for passage in passages)
    if bars > LONGEST_SONG:
        raise EditError(f"This song has {bars} bars, and there is room for {LONGEST_SONG}.")

    tracks: dict[tuple[str, Role], _Track] = {}
    spans: list[Span] = []
    concessions: list[Concession] = []
    start, first_bar = passages[0].start, 1
    for section, passage in zip(plays, passages, strict=True):
        names = []
        for index, part in enumerate(passage.song.parts):
            track = _track_for(passage, index, tracks, arrangement)
            names.append(track.name)
            if not _lay(part.notes, passage, index, start, track, opening=not spans):
                text = "The pickup into the next bar was left out, since the tune is still busy"
                concessions.append(Concession(first_bar - 1, text, "melody"))
        concessions += [replace(c, bar=c.bar + first_bar - 1) for c in passage.concessions]
        end = start + passage.song.end - passage.start
        spans.append(Span(section, start, end, first_bar, passage, tuple(names)))
        start, first_bar = end, first_bar + passage.bars

    ordered = sorted(tracks.values(), key=lambda track: SCORE_ORDER.index(track.role))
    parts = (Part(t.name, Notes.join(t.pieces), t.program, t.role == "drums") for t in ordered)
    return Rendition(
        song=replace(_frame(spans, arrangement), parts=tuple(parts)),
        roles=tuple(track.role for track in ordered),
        key=passages[0].key,
        concessions=tuple(sorted(concessions)),
        bars=bars,
        spans=tuple(spans),
        channels={track.name: channel for (channel, _), track in tracks.items()},
    )


def lead_flow(made: Recomposition) -> scoring.Flow:
    """The flow between the tune and all the other parts."""
    return lead_flows([made])[0]


def lead_flows(songs: Sequence[Recomposition]) -> list[scoring.Flow]:
    """`lead_flow` of each. Those that are new go to the model together."""
    pairs = [_sides(made) for made in songs]
    with _turn:
        known = [_flows.get(pair) for pair in pairs]
    new = iter(scoring.flow_of_each([p for p, flow in zip(pairs, known, strict=True) if not flow]))
    found = [flow or _explained(next(new), pair) for pair, flow in zip(pairs, known, strict=True)]
    with _turn:
        _flows.update(zip(pairs, found, strict=True))
    return found


def _sides(made: Recomposition) -> tuple[Song, Song]:
    sides: tuple[list[Part], list[Part]] = [], []
    for part, role in zip(made.song.parts, made.roles, strict=True):
        # Names, instruments and drums do not count, so changing them finds the score already made.
        if role != "drums" and len(part.notes):
            sides[role != "lead"].append(Part("", part.notes))
    blank = Song(metres=made.song.metres, pickup=made.song.pickup, until=made.song.end)
    return replace(blank, parts=tuple(sides[0])), replace(blank, parts=tuple(sides[1]))


def _explained(flow: scoring.Flow, sides: tuple[Song, Song]) -> scoring.Flow:
    if flow.reason == reasons.SILENT:
        return replace(flow, reason=NO_BACKING if sides[0].parts else NO_TUNE)
    return flow


def channel_of(part: Part, role: Role) -> str:
    """Parts share a track if they share a name and an instrument. The tune keeps its first."""
    return _plain(part) if role in ("lead", "drums") else f"{_plain(part)} #{part.program}"


def _track_for(
    passage: Passage,
    index: int,
    tracks: dict[tuple[str, Role], _Track],
    arrangement: Arrangement,
) -> _Track:
    part, role = passage.song.parts[index], passage.roles[index]
    channel = channel_of(part, role)
    if (channel, role) not in tracks:
        names = (f"{_plain(part)} {n}" if n > 1 else _plain(part) for n in count(1))
        name = next(n for n in names if all(n != track.name for track in tracks.values()))
        program = arrangement.mixer.get(channel, Channel()).program
        tracks[channel, role] = _Track(name, role, part.program if program is None else program)
    return tracks[channel, role]


def _plain(part: Part) -> str:
    return " ".join("".join(filter(str.isprintable, part.name)).split())[:40] or "Part"


def _lay(
    notes: Notes, passage: Passage, index: int, start: int, track: _Track, opening: bool
) -> bool:
    """Add a part to its track. Returns False if the tune's pickup found no room."""
    recomposed, fitted = passage.written[index] is None, True
    if recomposed and track.role != "drums" and track.program != passage.song.parts[index].program:
        notes = fold_into_range(notes, track.program)
    onset = notes.onset + start - passage.start
    keep = np.ones(len(notes), bool) if opening else onset >= start
    if track.role == "lead" and not keep.all():
        # The pickup sounds in the section before, once that section's tune has had its last note.
        before = track.pieces[-1] if track.pieces else Notes()
        fitted = bool(onset[0] > before.onset.max(initial=-1))
        if fitted:
            keep[:] = True
            track.pieces[-1:] = [before.cut(0, int(onset[0]))]
    track.pieces.append(notes[keep].replace(onset=onset[keep]))
    return fitted


def _frame(spans: list[Span], arrangement: Arrangement) -> Song:
    """All of the song but its notes."""
    first = spans[0].passage.song
    metres, keys, chords, texts = list[Metre](), list[KeySignature](), [], list[Text]()
    for number, span in enumerate(spans):
        own, section = span.passage.song, arrangement.sections[span.section]
        shift, begin = span.start - span.passage.start, span.passage.start if number else 0
        for bar in own.bars:
            if bar.start >= begin:
                _change(metres, replace(bar.metre, start=bar.start + shift))
            if words := section.lyrics.get(str(bar.number)):
                texts.append(Text(bar.start + shift, "lyric", words))
        _change(keys, replace(own.keys[0], start=begin + shift))
        chords += [
            replace(chord, start=chord.start + begin + shift, end=chord.end + begin + shift)
            for chord in cut_chords(own.chords, begin, own.end)
        ]
        if len(spans) > 1:
            texts.append(Text(span.start, "section", section.name))
    if arrangement.swing:
        texts.append(Text(spans[0].start, "direction", "Swing"))
    # One section keeps its source's changes of tempo. Several go at the pace of the first.
    paced = (span.passage.song for span in spans if arrangement.sections[span.section].slots)
    leader = next(paced, first)
    tempos = leader.tempos if len(spans) == 1 else (Tempo(0, usual_qpm(leader.tempos, leader.end)),)
    return Song(
        metres=tuple(metres),
        tempos=(Tempo(0, arrangement.tempo),) if arrangement.tempo else tempos,
        keys=tuple(keys),
        chords=tuple(chords),
        pickup=first.pickup,
        texts=tuple(sorted(texts, key=lambda text: text.start)),
        until=spans[-1].end,
    )


def _change(signs: list[Sign], sign: Sign) -> None:
    """Note a signature, unless it is the one in force. A metre also starts a bar afresh."""
    last = signs[-1] if signs else None
    mid_bar = isinstance(last, Metre) and (sign.start - last.start) % last.bar
    if last is None or mid_bar or replace(last, start=sign.start) != sign:
        signs.append(sign)
