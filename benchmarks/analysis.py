"""How often the lead, the key and the chords are found, and how fast.

python -m benchmarks.analysis FOLDER

Leads and keys are found with names, order and signatures hidden. Chord roots are compared with the
Roman-numeral analyses of Bach chorales in music21's corpus: the even-numbered ones, since the odd
ones were used to set the costs.
"""

import argparse
import random
import time
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import music21
import numpy as np

import music
from music import QUARTER, Key, Song
from music.analysis.corpus import corpus_files
from music.analysis.lead import pitched_parts
from music.analysis.train import SETS, labelled_key


def disguised(song: Song, rng: random.Random) -> tuple[Song, int]:
    """A song with nothing but its notes to go on, and where its first part went."""
    order = rng.sample(range(len(song.parts)), len(song.parts))
    parts = tuple(replace(song.parts[index], name="", program=0) for index in order)
    return replace(song, parts=parts, keys=()), order.index(0)


def peer_key(song: Song) -> Key:
    """music21's default key finder, given the same time on each pitch class."""
    stream = music21.stream.Stream()
    for pitch, ticks in enumerate(np.bincount(song.pitched.pitch % 12, song.pitched.duration)):
        if ticks:
            stream.append(music21.note.Note(60 + pitch, quarterLength=ticks / QUARTER))
    key = stream.analyze("key")
    return Key.on(key.tonic.pitchClass, key.mode)


def report_leads_and_keys(folder: Path, split: str) -> None:
    rng = random.Random(0)
    print(
        f"{'set':10} {'lead':>9} {'with names':>11} {'key':>9} {'music21':>9} {'ms/100 bars':>12}"
    )
    for name, files in corpus_files(folder, split, SETS).items():
        leads, named, keys, peers, seconds, bars = [], [], [], [], 0.0, 0
        for song in map(music.read, files):
            hidden, lead = disguised(song, rng)
            start = time.process_time()
            analysis = music.analyse(hidden)
            seconds, bars = seconds + time.process_time() - start, bars + len(song.bars)
            if len(pitched_parts(song)) > 1:
                leads.append(analysis.lead == lead)
                named.append(music.analyse(song).lead == 0)
            if name != "band" and (key := labelled_key(song, trust_mode=name == "pop909")):
                keys.append(analysis.key == Key.on(key.tonic, key.mode))
                peers.append(peer_key(song) == Key.on(key.tonic, key.mode))
        lead, hinted, key, peer = (f"{sum(x)}/{len(x)}" for x in (leads, named, keys, peers))
        print(f"{name:10} {lead:>9} {hinted:>11} {key:>9} {peer:>9} {1e5 * seconds / bars:12.1f}")


def analysed_chorales(numbers: Iterable[int]) -> list[tuple[Song, dict[int, int]]]:
    """Chorales, each with the analyst's root at every quarter note."""
    chorales = []
    for number in numbers:
        name = music21.corpus.chorales.ChoraleListRKBWV().byRiemenschneider[number]["bwv"]
        song = music.read(music21.corpus.getWork(f"bach/bwv{name}.mxl"))
        text = music21.corpus.parse(f"bach/choraleAnalyses/riemenschneider{number:03}.rntxt")
        numerals = list(text.flatten().getElementsByClass("RomanNumeral"))
        lead_in = song.bars[0].end - song.pickup if song.pickup else 0
        starts = [lead_in + round(numeral.offset * QUARTER) for numeral in numerals]
        # Some analyses are of an edition in another key, or with its repeats written out.
        ends_alike = numerals[-1].root().pitchClass in song.pitched.pitch[-4:] % 12
        if ends_alike and abs(lead_in + text.highestTime * QUARTER - song.end) < song.metres[0].bar:
            beats = range(starts[0], song.end, QUARTER)
            at = np.searchsorted(starts, beats, side="right") - 1
            roots = [numerals[index].root().pitchClass for index in at]
            chorales.append((song, dict(zip(beats, roots, strict=True))))
    return chorales


def root_accuracy(chorales: list[tuple[Song, dict[int, int]]]) -> tuple[float, float]:
    """The share of roots found, and the share found by calling the lowest note the root."""
    found, lowest = [], []
    for song, roots in chorales:
        chords, notes = music.analyse(song).chords, song.pitched
        for beat, root in roots.items():
            found.append(any(c.start <= beat < c.end and c.root == root for c in chords))
            lowest.append(notes.pitch[(notes.onset <= beat) & (notes.end > beat)].min(initial=999))
            lowest[-1] = lowest[-1] % 12 == root
    return np.mean(found), np.mean(lowest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", default="dev")
    args = parser.parse_args()
    report_leads_and_keys(args.folder, args.split)
    chorales = analysed_chorales(range(2, 21, 2))
    found, lowest = root_accuracy(chorales)
    print(
        f"Chord roots in {len(chorales)} chorales: {found:.3f}; lowest note as root: {lowest:.3f}"
    )


if __name__ == "__main__":
    main()
