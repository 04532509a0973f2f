"""How far a learned rule set moves a recomposition's new notes and voicing towards its music.

python -m benchmarks.recomposition_style FOLDER

Each style is learned from a set's train split. Its effect is measured on pairings from the dev
split, beside what that set's own dev pieces do.
"""

import argparse
import random
import time
from pathlib import Path

import numpy as np

from benchmarks.recomposition import SETS, draw, load, slots_of
from benchmarks.recomposition_figures import backing_of
from lattice.fragments import Style, recompose
from lattice.rules import Rulebook, Settings, collect, learn_trace, slice_song
from music import Analysis, Key, Song
from music.analysis.corpus import corpus_files
from music.analysis.lead import top_line
from music.time import Floats

STYLES = ("chorales", "pop909", "mutopia")
PIECES, RULES = 40, 12


def learn(files: list[Path]) -> tuple[Style, float]:
    """A style, and the seconds that it takes to make from rules that are already learned."""
    music = collect(slice_song(load(file)[0], file.stem) for file in files[:: len(files) // PIECES])
    books = [Rulebook((learn_trace(music, Settings(n=n, rules=RULES)),), 1) for n in (1, 3)]
    start = time.process_time()
    return Style.of(music, *books), time.process_time() - start


def habits(pieces: list[tuple[Song, Analysis]]) -> dict[str, Floats]:
    """Histograms of the tune's moves and degrees, and of the chord tone that is in the bass."""
    counts = {"moves": np.ones(12), "degrees": np.ones(12), "inversions": np.ones(4)}
    for song, analysis in pieces:
        notes, backing = song.parts[0].notes, backing_of(song)
        tune = notes[top_line(notes, accompanies_itself=False)]
        moves = np.abs(np.diff(tune.pitch))
        counts["moves"] += np.bincount(moves[moves > 0].clip(max=12) - 1, minlength=12)
        counts["degrees"] += np.bincount((tune.pitch - analysis.key.tonic) % 12, minlength=12)
        for chord in analysis.chords:
            under = backing.pitch[(backing.onset <= chord.start) & (backing.end > chord.start)]
            if len(under) and (bass := under.min() % 12) in chord.pitch_classes:
                counts["inversions"][chord.pitch_classes.index(bass)] += 1
    return {name: count / count.sum() for name, count in counts.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", default="dev")
    parser.add_argument("--pairings", type=int, default=100)
    args = parser.parse_args()
    train, dev = (corpus_files(args.folder, split, SETS) for split in ("train", args.split))
    rng, slots = random.Random(0), ("rhythm", "harmony", "texture")
    pairings = [{slot: draw(dev, slot, 8, rng) for slot in slots} for _ in range(args.pairings)]

    def composed(style: Style | None) -> dict[str, Floats]:
        mixes = [recompose(**slots_of(sources), key=Key(0), style=style) for sources in pairings]
        return habits([(mix.song, Analysis(0, mix.key, mix.song.chords)) for mix in mixes])

    learned = {name: learn(train[name]) for name in STYLES}
    made = {"no style": composed(None)} | {name: composed(learned[name][0]) for name in STYLES}
    print("Total variation from each set's own pieces in major keys, by the style that was used")
    print(f"{'':22}", *(f"{name:>9}" for name in made))
    for name in STYLES:
        real = habits(
            [each for each in map(load, dev[name][:PIECES]) if each[1].key.mode == "major"]
        )
        for habit, shares in real.items():
            gaps = (np.abs(each[habit] - shares).sum() / 2 for each in made.values())
            print(f"{name:10}{habit:12}", *(f"{gap:9.2f}" for gap in gaps))
    print("CPU seconds for Style.of:", *(f"{seconds:.2f}" for _, seconds in learned.values()))


if __name__ == "__main__":
    main()
