"""Whole songs from a corpus's files. The events need each part's instrument, so these keep it."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import music
from music import Song
from scoring.progress import progress_bar


def ensembles(
    folder: Path, files: Sequence[tuple[str, str]], progress: bool
) -> Iterator[tuple[str, Song]]:
    """The set and the pitched parts of each file that has two or more.

    A file that cannot be read is skipped, and named if `progress` is shown.
    """
    bar = progress_bar(files, "Reading", progress, unit="file", delay=2)
    for style, name in bar:
        try:
            song = music.read(folder / name)
        except music.ReadError as error:
            if progress:
                bar.write(f"Skipped {name}: {error}", file=sys.stderr)
            continue
        parts = tuple(part for part in song.parts if len(part.notes) and not part.drums)
        if len(parts) >= 2:
            yield style, replace(song, parts=parts)
