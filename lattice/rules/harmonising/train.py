"""Learn the shipped rules from the chorales that are in a corpus's train split.

python -m lattice.rules.harmonising.train FOLDER

The notes come from music21's copies, which have the fermatas that MIDI files lack.
"""

import argparse
from pathlib import Path

from lattice.rules import Settings, chorale, chorale_keys, collect, learn_trace, slice_song
from lattice.rules.harmonising.hymnal import PATH, Hymnal
from lattice.rules.sequences.student import SequenceStudent
from music.analysis.corpus import corpus_files

SETTINGS = Settings(n=3, rules=40)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    files = corpus_files(parser.parse_args().folder, "train", ["chorales"])["chorales"]
    names = {file.stem for file in files}
    keys = [key for key in chorale_keys() if key.replace(".", "_") in names]
    bach = collect(slice_song(chorale(key), key) for key in keys)
    rules = learn_trace(bach, SETTINGS).rules
    student = SequenceStudent(tuple((bach, rule.pattern) for rule in rules), [bach], SETTINGS)
    Hymnal(student.tables, student.space).save(PATH)
    print(f"Learned {len(rules)} rules from {len(keys)} chorales.")


if __name__ == "__main__":
    main()
