"""How often the lead, the key and the chords are found, and how fast.

python -m benchmarks.analysis FOLDER

Leads and keys are found with names, order, instruments, loudness and signatures hidden.
Chord roots are compared with the Roman-numeral analyses of Bach chorales in music21's corpus: the
even-numbered ones, since the odd ones were used to set the costs.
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
from benchmarks.timing import same_roots
from composer.pairing import melody_of, tune_of
from music import QUARTER, Key, Notes, Part, Song
from music.analysis.cases import for_piano, passed_around
from music.analysis.corpus import corpus_files
from music.analysis.lead import pitched_parts
from music.analysis.line import skyline, top_line
from music.analysis.train import SETS, labelled_key

PEERS = (
    "AardenEssen",
    "KrumhanslSchmuckler",
    "BellmanBudge",
    "TemperleyKostkaPayne",
    "SimpleWeights",
)
CASES = 40  # songs of each set that are rebuilt


def disguised(song: Song, rng: random.Random) -> tuple[Song, int]:
    """A song with nothing but its notes to go on, and where its first part went."""
    order = rng.sample(range(len(song.parts)), len(song.parts))
    parts = tuple(
        Part("", part.notes.replace(velocity=80), drums=part.drums)
        for part in (song.parts[index] for index in order)
    )
    return replace(song, parts=parts, keys=()), order.index(0)


def peer_keys(song: Song) -> list[Key]:
    """What each of music21's key finders says, given the same time on each pitch class."""
    stream = music21.stream.Stream()
    for pitch, ticks in enumerate(np.bincount(song.pitched.pitch % 12, song.pitched.duration)):
        if ticks:
            stream.append(music21.note.Note(60 + pitch, quarterLength=ticks / QUARTER))
    keys = (getattr(music21.analysis.discrete, name)().getSolution(stream) for name in PEERS)
    return [Key.on(key.tonic.pitchClass, key.mode) for key in keys]


def report_leads_and_keys(pieces: dict[str, list[Song]]) -> None:
    rng, every_key = random.Random(0), []
    print(f"{'set':10}{'lead':>9}{'turns':>9}{'key':>9}{'ms/100 bars':>13}  music21:", *PEERS)
    for name, songs in pieces.items():
        leads, turns, keys, seconds = [], [], [], 0.0
        for song in songs:
            hidden, lead = disguised(song, rng)
            start = time.process_time()
            analysis = music.analyse(hidden)
            seconds += time.process_time() - start
            if len(pitched_parts(song)) > 1:
                leads.append(analysis.lead == lead)
                turns.append(bool(analysis.turns))
            if name != "band" and (key := labelled_key(song, trust_mode=name == "pop909")):
                right = Key.on(key.tonic, key.mode)
                keys.append([found == right for found in (analysis.key, *peer_keys(song))])
        every_key += keys
        lead, turn, key = (f"{sum(x)}/{len(x)}" for x in (leads, turns, [row[0] for row in keys]))
        pace = 1e5 * seconds / sum(len(song.bars) for song in songs)
        peers = np.reshape(keys, (-1, len(PEERS) + 1)).sum(axis=0, dtype=int)[1:]
        print(f"{name:10}{lead:>9}{turn:>9}{key:>9}{pace:13.1f}          ", *peers)
    print(f"Keys of {len(every_key)}, by Motet and then music21:", *np.sum(every_key, axis=0))


def agreement(found: Notes, true: Notes) -> float:
    """The F-measure of the notes found, by onset and pitch."""
    one, other = (set(zip(n.onset.tolist(), n.pitch.tolist(), strict=True)) for n in (found, true))
    return 2 * len(one & other) / (len(one) + len(other))


def report_hidden_tunes(pieces: dict[str, list[Song]]) -> None:
    """Each beside a baseline: the skyline, and the one part that has most of the tune."""
    rng, shuffler = np.random.default_rng(0), random.Random(0)
    print(f"{'set':10}{'in a piano':>12}{'skyline':>9}{'passed around':>15}{'best part':>11}")
    for name, songs in pieces.items():
        rows = []
        for song in (song for song in songs[:CASES] if len(pitched_parts(song)) > 1):
            notes, tune, judged = for_piano(song)
            lines = top_line(notes, accompanies_itself=True), skyline(notes)
            row = [agreement(notes[line & judged], notes[tune]) for line in lines]
            shared, turns = passed_around(song, rng)
            true = melody_of(shared, 0, turns).pitched
            parts = [part.notes[skyline(part.notes)] for part in shared.parts if not part.drums]
            row.append(agreement(tune_of(disguised(shared, shuffler)[0]), true))
            rows.append([*row, max(agreement(part, true) for part in parts)])
        print(f"{name:10}", *(f"{figure:11.2f}" for figure in np.mean(rows, axis=0)))


def report_pedal(songs: list[Song]) -> None:
    """Pianists let go early where the pedal holds a chord. Are the same roots still heard?"""
    rows = []
    for song in songs[:CASES]:
        *others, piano = song.parts
        short = replace(piano, notes=piano.notes.replace(duration=QUARTER // 4))
        pedal = tuple((c.start + QUARTER // 8, c.end) for c in music.analyse(song).chords)
        played = (replace(song, parts=(*others, p)) for p in (replace(short, pedal=pedal), short))
        rows.append([same_roots(song, each) for each in played])
    print("Roots kept under the pedal: {:.2f}; ignoring it: {:.2f}".format(*np.mean(rows, axis=0)))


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
    files = corpus_files(args.folder, args.split, SETS)
    pieces = {name: [music.read(file) for file in files[name]] for name in SETS}
    report_leads_and_keys(pieces)
    report_hidden_tunes({name: pieces[name] for name in SETS[:3]})
    report_pedal(pieces["lieder"])
    chorales = analysed_chorales(range(2, 21, 2))
    found, lowest = root_accuracy(chorales)
    print(
        f"Chord roots in {len(chorales)} chorales: {found:.3f}; lowest note as root: {lowest:.3f}"
    )


if __name__ == "__main__":
    main()
