"""A corpus folder: MIDI files, and an index.csv with the columns `set`, `file` and `split`.

Each file's first track is its melody.
"""

import csv
from collections.abc import Collection
from pathlib import Path


def corpus_files(folder: Path, split: str, sets: Collection[str]) -> dict[str, list[Path]]:
    """The files of one split, for each of `sets`."""
    with (folder / "index.csv").open(encoding="utf-8", newline="") as index:
        rows = [row for row in csv.DictReader(index) if row["split"] == split]
    return {name: [folder / row["file"] for row in rows if row["set"] == name] for name in sets}
