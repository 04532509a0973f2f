"""Learn the table of melodic surprisal from a corpus's train split.

python -m lattice.fragments.train FOLDER
"""

import argparse
from pathlib import Path

import numpy as np

import music
from lattice.fragments.surprisal import PATH, WIDEST
from music.analysis.corpus import corpus_files
from music.analysis.lead import top_line

SETS = ("lieder", "mutopia")  # their licences allow a table learned from them to be shipped


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    counts = np.full((2 * WIDEST + 1,) * 2, 0.5)
    for files in corpus_files(parser.parse_args().folder, "train", SETS).values():
        for file in files:
            notes = music.read(file).parts[0].notes
            pitch = notes.pitch[top_line(notes, accompanies_itself=False)]
            moves = np.diff(pitch).clip(-WIDEST, WIDEST) + WIDEST
            np.add.at(counts, (moves[:-1], moves[1:]), 1)
    bits = -np.log2(counts / counts.sum(axis=1, keepdims=True))
    header = f"Bits for each interval (columns) after another (rows), from -{WIDEST} to {WIDEST}."
    np.savetxt(PATH, bits, fmt="%.2f", delimiter=",", header=header)
    print(f"Learned from {counts.sum():,.0f} pairs of intervals.")


if __name__ == "__main__":
    main()
