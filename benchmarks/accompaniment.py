"""Proposed chords, accompaniments and four-part settings, by measures that no search optimises.

    python -m benchmarks.accompaniment FOLDER [--melodies 40] [--split dev]

FOLDER has an index.csv. A melody is eight bars of a piece's first part, and the human
accompaniment is the rest of those bars. The styles are the starter pieces'.
"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import TypeVar

import muspy
import numpy as np

import music
import scoring
from composer.accompaniment import Accompanist, Proposal, four_parts, propose_chords
from composer.sketches import Catalogue
from music import QUARTER, Chord, Notes, Song
from music.analysis.chords import find_chords
from music.analysis.corpus import corpus_files
from music.analysis.key import MODES, find_key
from music.analysis.roll import beat_edges, fold, piano_roll
from music.chords import QUALITIES
from music.starters import STARTERS
from music.time import Floats
from tests.support.voice_leading import parallels

SETS = ("pop909", "lieder", "chorales", "quartets", "chopin", "mutopia", "band")
BARS, STEPS = 8, 24  # steps to a quarter note, for MusPy
MEASURES = "   scale polyph.  groove     all"

Made = TypeVar("Made")


def excerpts(files: list[Path], count: int) -> Iterator[Song]:
    """Stretches in one metre where both sides play in most bars, from as many pieces as may be."""
    random = np.random.default_rng(0)
    songs = [music.read(file) for file in random.permutation(np.array(files))[:count]]
    for song in islice(cycle(songs), 50 * count):
        first = int(random.integers(1, max(song.bars[-1].number - BARS + 2, 2)))
        excerpt = song.excerpt(first, min(first + BARS - 1, song.bars[-1].number))
        onsets = [side.pitched.onset for side in (excerpt.only(0), rest_of(excerpt))]
        playing = [len(set(times // excerpt.metres[0].bar)) for times in onsets]
        if len(excerpt.metres) == 1 and min(playing) >= 6 and min(map(len, onsets)) >= 16:
            yield excerpt


def rest_of(song: Song) -> Song:
    return song.only(*range(1, len(song.parts)))


def measures(song: Song) -> list[float]:
    tracks = []
    for part in song.parts:
        times = np.rint(np.array([part.notes.onset, part.notes.duration]) * STEPS / QUARTER)
        rows = zip(*times.astype(int).tolist(), part.notes.pitch.tolist(), strict=True)
        notes = [muspy.Note(onset, pitch, max(length, 1)) for onset, length, pitch in rows]
        tracks.append(muspy.Track(is_drum=part.drums, notes=notes))
    heard, bar = muspy.Music(resolution=STEPS, tracks=tracks), song.metres[0].bar * STEPS // QUARTER
    groove = muspy.groove_consistency(heard, bar)
    return [muspy.scale_consistency(heard), muspy.polyphony(heard), groove]


def best_triads(melody: Song, in_key: bool) -> list[Chord]:
    """For each bar, the triad whose notes the melody sounds longest. A tie goes to the key's."""
    key = find_key(melody)
    triads = [Chord(0, 1, (key.tonic + 7 * n) % 12, q) for n in range(12) for q in MODES]
    at_home = {t: set(t.pitch_classes) <= {*key.scale, (key.tonic - 1) % 12} for t in triads}
    triads = [triad for triad in triads if at_home[triad] or not in_key]
    bars = fold(piano_roll(melody.pitched, np.array([0, *(bar.end for bar in melody.bars)])))
    return [
        replace(best, start=bar.start, end=bar.end)
        for bar, heard in zip(melody.bars, bars, strict=True)
        for best in [max(triads, key=lambda t: (heard[list(t.pitch_classes)].sum(), at_home[t]))]
    ]


def agreement(chords: Sequence[Chord], own: Sequence[Chord], song: Song) -> float:
    """The share of the beats with a chord of the composer's that have its root and its third."""

    def triads(progression: Sequence[Chord]) -> dict[int, tuple[int, int]]:
        beats = beat_edges(song.bars)[:-1].tolist()
        return {
            beat: (chord.root, QUALITIES[chord.quality].intervals[1])
            for chord in progression
            for beat in beats
            if chord.start <= beat < chord.end
        }

    ours = triads(chords)
    return float(np.mean([ours.get(beat) == triad for beat, triad in triads(own).items()]))


def three_bands(catalogue: Catalogue, melody: Song) -> list[Proposal]:
    return Accompanist(melody, catalogue).proposals(3)


def timed(times: list[float], make: Callable[[Song], Made], melody: Song) -> Made:
    start = time.perf_counter()
    made = make(melody)
    times.append(1000 * (time.perf_counter() - start))
    return made


def report_measures(human: dict[str, Floats], made: dict[str, Floats]) -> None:
    """Each is [melody, proposal, measure]."""

    def within(values: Floats, reference: Floats) -> Floats:
        low, high = np.percentile(reference, [5, 95], axis=(0, 1))
        inside = (low <= values) & (values <= high)
        return np.append(inside.mean(axis=(0, 1)), inside.all(axis=2).mean())

    pooled, tables = np.concatenate(list(human.values())), defaultdict(dict)
    for name in human:
        for title, reference in (("all sets", pooled), ("its own set", human[name])):
            tables[title][name] = [*within(made[name], reference), *within(human[name], reference)]
    for title, table in tables.items():
        print(f"\nWithin the 5th to 95th percentiles of {title}: proposed, then human")
        show(MEASURES * 2, table)


def show(heading: str, table: dict[str, list[float]]) -> None:
    print(f"{'':10}{heading}")
    for name, row in (table | {"mean": np.mean(list(table.values()), axis=0)}).items():
        print(f"{name:10}{''.join(f'{value:8.2f}' for value in row)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--melodies", type=int, default=40, help="from each set")
    parser.add_argument("--split", default="dev")
    args = parser.parse_args()
    catalogue = Catalogue.of({slug: starter.load() for slug, starter in STARTERS.items()})
    scoring.warm_up()

    human, made, chords = defaultdict(list), defaultdict(list), defaultdict(list)
    times, counts, styles = defaultdict(list), defaultdict(lambda: np.zeros(2, int)), Counter()
    for name, files in corpus_files(args.folder, args.split, SETS).items():
        for song in islice(excerpts(files, args.melodies), args.melodies):
            melody, rest = song.only(0), rest_of(song)
            band = timed(times["band"], partial(three_bands, catalogue), melody)
            choir = timed(times["choir"], four_parts, melody)
            human[name].append([measures(rest)])
            made[name].append([measures(proposal.backing) for proposal in band])
            styles.update(proposal.style.song for proposal in band)
            counts["proposed"] += np.sum([parallels(setting.song) for setting in choir], axis=0)
            counts["Bach"] += parallels(song) if name == "chorales" else (0, 0)
            # The composer's chords are heard in the accompaniment alone, so the tune gives no clue.
            own = find_chords(Notes(), rest.pitched, song.bars, find_key(song))
            rivals = band[0].song.chords, band[-1].song.chords, propose_chords(melody, count=1)[0]
            rivals += best_triads(melody, in_key=False), best_triads(melody, in_key=True)
            chords[name].append([agreement(each, own, song) for each in rivals])

    print("Beats on the composer's chord: the first and third proposals, the chord model alone,")
    print("and the best triad for each bar, among all 24 and among the key's")
    means = {name: list(np.mean(rows, axis=0)) for name, rows in chords.items()}
    show("   first   third   model  triads  in key", means)
    report_measures(*({n: np.array(rows) for n, rows in t.items()} for t in (human, made)))
    print(f"\n{len(styles)} styles were used, the commonest {max(styles.values())} times")
    for who, (found, chances) in counts.items():
        print(f"Parallels, {who}: {found} of {chances} chances, {found / chances:.2%}")
    for what, each in times.items():
        print(f"Three for a {what}: median {np.median(each):.0f} ms, slowest {max(each):.0f} ms")


if __name__ == "__main__":
    main()
