"""From a file to what the library stores. This runs in a sandbox, so it knows no Django."""

from dataclasses import dataclass, replace

import music
from composer.arrangement import Bars
from composer.corrections import SongCorrection, correct
from composer.pairing import pitched_parts
from lattice.fragments import KINDS, Kind, decompose
from motet.schema import Schema, one_line
from music import storage
from music.analysis.timing import How, usual_tempo
from music.similarity import Fingerprint, fingerprint
from music.starters import STARTERS

# A fragment starts as a whole song up to this many bars, and otherwise as an excerpt.
SHORT_SONG = 32
EXCERPT = 16


class Facts(Schema):
    composer: str
    key: str | None
    metre: str
    tempo: int
    seconds: float
    bars: int
    parts: list[str]
    pitched: list[int]  # the parts that are not drums
    lead: int | None
    kinds: list[Kind]
    opening: Bars  # the bars that a slot takes until someone chooses others
    timing: How = "stored"


@dataclass(frozen=True)
class Reading:
    title: str
    facts: Facts
    data: bytes
    fingerprint: Fingerprint  # to search it by


def read_starter(slug: str) -> Reading:
    return study(STARTERS[slug].load())


def read_corrected(data: bytes, timing: How, correction: SongCorrection, file: bytes) -> Reading:
    """`data` is the song as it was found, with this `timing`. Only its `file` has the old times."""
    song, found = storage.unpack(data)
    if correction.timing:
        song = song if timing == "stored" else music.read_bytes(file)
        (song, timing), found = timed(song, correction.timing), None
    reading = study(*correct(song, found or music.analyse(song), correction))
    reading.facts.timing = timing
    return reading


def timed(song: music.Song, timing: music.Timing | None = None) -> tuple[music.Song, How]:
    """With real beats and bars, and a remark on anything that was done to get them."""
    retimed = music.retime(song, timing)
    remarks = (retimed.words, *song.remarks) if retimed.words else song.remarks
    return replace(retimed.song, remarks=remarks), retimed.how


def study(song: music.Song, analysis: music.Analysis | None = None) -> Reading:
    if not song.bars:
        raise ValueError("There are no notes or chords to keep yet.")
    analysis = analysis or music.analyse(song)
    fragments = decompose(song, analysis)
    facts = Facts(
        composer=one_line(song.composer)[:120],
        key=str(analysis.key) if len(song.pitched) or song.chords else None,
        metre=str(song.main_metre),
        tempo=round(usual_tempo(song)),
        seconds=song.seconds,
        bars=song.bars[-1].number,
        parts=[one_line(part.name)[:60] for part in song.parts],
        pitched=pitched_parts(song),
        lead=analysis.lead,
        kinds=[kind for kind in KINDS if getattr(fragments, kind) is not None],
        opening=_opening(song, analysis.lead),
    )
    title = one_line(song.title)[:120] or "Untitled"
    return Reading(title, facts, storage.pack(song, analysis), fingerprint(song, analysis))


def _opening(song: music.Song, lead: int | None) -> Bars:
    """All of a short song. Of a long one, the bars from where the tune comes in."""
    last = song.bars[-1].number
    if last <= SHORT_SONG:
        return min(1, last), last
    entry = 0 if lead is None else song.parts[lead].notes.onset[0]
    # A tune that enters late in a bar is leading into the next one.
    first = next((bar.number for bar in song.bars if 2 * entry <= bar.start + bar.end), last)
    first = max(1, min(first, last - EXCERPT + 1))
    return first, first + EXCERPT - 1
