"""The words in a MIDI file: its title, the names of its tracks, its markers and its lyrics."""

import re
from itertools import islice

from music.formats import limits
from music.formats.midi import chunks
from music.formats.midi.mend import Score, Track
from music.formats.text import IN_MIDI, decode

Timed = list[tuple[int, str]]

NOT_UTF8 = "\ufffd"  # what symusic leaves in place of the letters of any other encoding
KARAOKE_TITLE = re.compile(rb"\xff\x01([\x03-\x7f])@T")

# What sequencers call a first track when nobody has named the song.
NO_TITLE = re.compile(
    r"(untitled|unnamed|new song|(tempo|conductor|control|master)( ?track)?|track|seq(uence)?"
    r"|soft karaoke)?[\W\d]*",
    re.IGNORECASE,
)


def name(track: bytes, parsed: str = NOT_UTF8) -> str:
    """A track's name. symusic gives it only for tracks with notes, and only if it is UTF-8."""
    if NOT_UTF8 not in parsed:
        return parsed
    if (at := track.find(bytes([chunks.META, chunks.TRACK_NAME]), 0, 2000)) < 0:
        return ""
    return _text(track[at + 3 :][: track[at + 2]]) if track[at + 2 : at + 3] < b"\x80" else ""


def title(tracks: list[bytes], played: list[list[Track]]) -> str:
    for track in tracks[:3]:
        if karaoke := KARAOKE_TITLE.search(track, 0, 500):
            return _text(track[karaoke.end() :][: karaoke[1][0] - 2])
    names_the_song = tracks and (not played[0] or len(tracks) == 1 < len(played[0]))
    found = name(tracks[0]) if names_the_song else ""
    return "" if NO_TITLE.fullmatch(found) else found


def markers(tracks: list[bytes], scores: list[Score]) -> Timed:
    found: Timed = []
    for track, score in zip(tracks, scores, strict=True):
        if score.markers and len(found) < limits.MAX_BARS:
            own = [(mark.time, mark.text) for mark in islice(score.markers, limits.MAX_BARS)]
            garbled = any(NOT_UTF8 in words for _, words in own)
            found += _timed(track, chunks.MARKER) if garbled else own
    return found


def lyrics(tracks: list[bytes]) -> Timed:
    """Each syllable, ending in a hyphen if its word goes on.

    A karaoke file keeps them as plain text events, and starts lines with a slash.
    """
    whole = b"".join(tracks)
    is_karaoke = b"@KMIDI" in whole or KARAOKE_TITLE.search(whole)
    if not is_karaoke and bytes([chunks.META, chunks.LYRIC]) not in whole:
        return []
    pieces: Timed = []
    for kind in (chunks.LYRIC, chunks.TEXT) if is_karaoke else (chunks.LYRIC,):
        opening = bytes([chunks.META, kind])
        counts = [track.count(opening) for track in tracks]
        if any(counts):
            found = _timed(tracks[counts.index(max(counts))], kind)
            pieces = max(pieces, [piece for piece in found if piece[1][:1] != "@"], key=len)
    pieces = [(time, re.sub(r"[/\\\r\n]", " ", words)) for time, words in pieces if words]
    # Without any spaces, only hyphens can say where a word goes on.
    spaced = any(words != words.strip() for _, words in pieces)
    syllables = []
    for (time, words), (_, following) in zip(pieces, [*pieces[1:], (0, " ")], strict=False):
        runs_on = spaced and words[-1] not in " -" and following[0] != " "
        if words.strip(" -_"):
            syllables.append((time, words.strip() + "-" * runs_on))
    return syllables


def _timed(track: bytes, kind: int) -> Timed:
    """The texts of one kind. They are decoded together, since one is too short to judge."""
    wanted = (event for event in chunks.events(track) if event[1][:2] == bytes([chunks.META, kind]))
    found = list(islice(wanted, limits.MAX_NOTES))
    contents = (chunks.content(message)[:1000].replace(b"\x1f", b"") for _, message in found)
    texts = _text(b"\x1f".join(contents)).split("\x1f")
    return [(time, words) for (time, _), words in zip(found, texts, strict=False)]


def _text(data: bytes) -> str:
    data = data.replace(b"\0", b"")
    return data.decode() if data.isascii() else decode(data, IN_MIDI)
