"""What stands beside the notes in MusicXML: tempos, chord symbols, words and pedal marks."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from music.chords import QUALITIES, Chord
from music.notation.bars import printed_tempos
from music.notation.layout import Score
from music.notation.tags import Element, add, add_all, clean
from music.pitch import Key, letter, sharps
from music.song import Song, Text
from music.time import QUARTER, Metre

STEP = QUARTER // 8  # for marks that fall between the times that notation can show


@dataclass(frozen=True)
class Pace:
    """A tempo as it sounds, and the one that is printed for it, if any."""

    sounding: float
    printed: float | None


@dataclass(frozen=True)
class PedalMark:
    down: bool
    staff: int


Mark = Pace | Chord | Text | PedalMark | None  # None says that no chord is playing
Marks = dict[int, list[tuple[int, Mark]]]  # by bar, with their times


def marks_of(score: Score, spoken: Iterable[Text]) -> Marks:
    """`spoken` is the lines of lyrics that have no notes to go under."""
    song, chords = score.song, score.song.chords
    texts = [*(text for text in song.texts if text.kind != "lyric"), *spoken]
    timed: list[tuple[int, Mark]] = [*_paces(song)]
    timed += [(text.start, text) for text in texts if text.words.strip()]
    timed += [(chord.start, chord) for chord in chords]
    starts = {chord.start for chord in chords}
    timed += [(chord.end, None) for chord in chords[:-1] if chord.end not in starts]
    bar_starts = [bar.start for bar in score.bars]
    marks = defaultdict(list)
    for time, mark in sorted(timed, key=lambda pair: pair[0]):
        time = max(time if time % (QUARTER // 48) == 0 else time - time % STEP, score.start)
        if time < score.bars[-1].end:
            marks[bisect_right(bar_starts, time) - 1].append((time, mark))
    return marks


def pedal_marks(score: Score, part: int) -> Marks:
    """Under the part's lowest staff. A played pedal moves to the nearest 32nd note."""
    starts, staff = [bar.start for bar in score.bars], len(score.staves[part])
    marks: Marks = defaultdict(list)
    for press in score.song.parts[part].pedal:
        near = (t if t % (QUARTER // 48) == 0 else round(t / STEP) * STEP for t in press)
        down, up = (min(max(time, score.start), score.bars[-1].end) for time in near)
        for time in (down, up) if down < up else ():
            marks[bisect_right(starts, time) - 1].append((time, PedalMark(time == down, staff)))
    return marks


def _paces(song: Song) -> list[tuple[int, Pace]]:
    printed = {tempo.start: tempo.qpm for tempo in printed_tempos(song)}
    starts = [tempo.start for tempo in song.tempos]
    return [
        (start, Pace(song.tempos[bisect_right(starts, start) - 1].qpm, printed.get(start)))
        for start in sorted({*starts, *printed})
    ]


def write_mark(measure: Element, mark: Mark, metre: Metre, key: Key, offset: int | None) -> None:
    if isinstance(mark, Pace):
        _tempo(measure, mark, metre, offset)
    elif isinstance(mark, Text):
        _words(measure, mark, offset)
    elif isinstance(mark, PedalMark):
        _pedal(measure, mark, offset)
    else:
        _harmony(measure, mark, key, offset)


def _pedal(measure: Element, mark: PedalMark, offset: int | None) -> None:
    direction = add(measure, "direction", placement="below")
    add(
        add(direction, "direction-type"), "pedal", type="start" if mark.down else "stop", line="yes"
    )
    if offset:
        add(direction, "offset", offset, sound="yes")
    add(direction, "staff", mark.staff)


def _words(measure: Element, text: Text, offset: int | None) -> None:
    direction = add(measure, "direction", placement="below" if text.kind == "lyric" else "above")
    kind = add(direction, "direction-type")
    if text.kind == "section":
        add(kind, "rehearsal", clean(text.words), halign="left")
    else:
        weight = "normal" if text.kind == "lyric" else "bold"
        add(kind, "words", clean(text.words)).set("font-weight", weight)
    if offset:
        add(direction, "offset", offset)


def _tempo(measure: Element, tempo: Pace, metre: Metre, offset: int | None) -> None:
    dotted = metre.beat == 3 * QUARTER // 2
    direction = add(measure, "direction", placement="above")
    kind = add(direction, "direction-type")
    if tempo.printed is None:
        add(kind, "words")  # a direction must show something
    else:
        printed: dict[str, object] = {
            "beat-unit": "quarter",
            "beat-unit-dot": "" if dotted else None,
            "per-minute": round(tempo.printed / (1.5 if dotted else 1)),
        }
        add_all(kind, "metronome", printed)
    if offset:
        add(direction, "offset", offset, sound="yes")
    add(direction, "sound", tempo=f"{tempo.sounding:.3f}".rstrip("0").rstrip("."))


def _harmony(measure: Element, chord: Chord | None, key: Key, offset: int | None) -> None:
    def name(role: str, spelling: int) -> None:
        parts = {f"{role}-step": letter(spelling), f"{role}-alter": sharps(spelling) or None}
        add_all(harmony, role, dict(parts))

    harmony = add(measure, "harmony")
    if chord is None:
        add(add(harmony, "root"), "root-step", "C", text="")
        add(harmony, "kind", "none", text="N.C.")
    else:
        name("root", chord.spell_root(key))
        add(harmony, "kind", chord.quality, text=QUALITIES[chord.quality].suffix)
        if chord.bass is not None and chord.bass != chord.root:
            name("bass", key.spell(chord.bass))
    if offset:
        add(harmony, "offset", offset)
