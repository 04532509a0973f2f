"""Tidy the words that a file gave: its title and names, its section marks and its lyrics."""

import re
from dataclasses import replace

import numpy as np

from music.formats.remarks import Remark
from music.song import Song, Text
from music.time import QUARTER

UNPRINTABLE = re.compile(r"[\0-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
NEAR = QUARTER // 4  # how far from its note a karaoke file may put a syllable


def one_line(text: str, most: int = 200) -> str:
    return " ".join(UNPRINTABLE.sub(" ", text[: 10 * most]).split())[:most].rstrip()


def tidied(song: Song) -> Song:
    """With each name on one printable line, and only the texts that have a place in the music."""
    names = [song.title, song.composer, *(part.name for part in song.parts)]
    if (clean := [one_line(name) for name in names]) != names:
        parts = (replace(p, name=name) for p, name in zip(song.parts, clean[2:], strict=True))
        song = replace(song, title=clean[0], composer=clean[1], parts=tuple(parts))
    if not song.texts:
        return song
    texts = [
        Text(text.start, text.kind, words)
        for text in song.texts
        if (words := one_line(text.words, 60))
    ]
    syllables = [text for text in texts if text.kind == "lyric"]
    sung = _sung(song, syllables)
    lost = (Remark.LYRICS.of(len(syllables)),) if syllables and not sung else ()
    return replace(song, texts=(*_sections(song, texts), *sung), remarks=song.remarks + lost)


def _sections(song: Song, texts: list[Text]) -> list[Text]:
    """The section marks that stand at bar lines."""
    named = {text.start: text for text in texts if text.kind == "section"}
    marks = [named[bar.start] for bar in song.bars if bar.start in named] if named else []
    # Some programs put a chord or a counter in every bar's marker.
    return [] if marks and len(marks) > max(len(song.bars) // 2, 4) else marks


def _sung(song: Song, syllables: list[Text]) -> list[Text]:
    """Each syllable on its note of the part that words are printed under, if most have one."""
    if not syllables:
        return []
    from music.notation.lyrics import sung_part

    if (singer := sung_part(song)) is None:
        return []
    onsets = song.parts[singer].notes.onset
    starts = np.array([syllable.start for syllable in syllables])
    nearest = onsets[np.searchsorted((onsets[1:] + onsets[:-1]) / 2, starts)]
    fits = np.abs(nearest - starts) <= NEAR
    if fits.mean() < 0.8:
        return []
    shared: dict[int, list[str]] = {}
    for start, syllable in zip(np.where(fits, nearest, starts).tolist(), syllables, strict=True):
        shared.setdefault(start, []).append(syllable.words)
    return [
        Text(start, "lyric", " ".join(shared[start][:20]).replace("- ", "-"))
        for start in sorted(shared)
        if start < song.end
    ]
