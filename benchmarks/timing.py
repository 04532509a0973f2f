"""How well beats and bar lines are found in played music, and whether other files are left alone.

python -m benchmarks.timing FOLDER

The corpus is all on its grid, so its pieces are played by a seeded simulation. A beat or downbeat
is right within 70 ms, and each figure is the mean F-measure of the pieces.
"""

import argparse
import io
import time
import warnings
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import pretty_midi

import music
from music import QUARTER, Song, Timing, retime
from music.analysis.corpus import corpus_files
from music.analysis.roll import beat_edges
from music.analysis.timing.simulation import with_click, without_click
from music.time import Floats, seconds

SETS = ("pop909", "lieder", "chorales", "mutopia", "chopin", "band", "groove", "quartets")
WINDOW = 0.07
BARS = 48  # of each piece


def f_measure(true: Floats, found: Floats, span: Floats) -> float:
    true, found = (t[(t > span[0] - WINDOW) & (t < span[-1] + WINDOW)] for t in (true, found))
    near = abs(true[:, None] - found) < WINDOW
    return 2 * min(near.any(axis=0).sum(), near.any(axis=1).sum()) / max(len(true) + len(found), 1)


def onsets(song: Song) -> Floats:
    return np.sort(np.concatenate([seconds(song.tempos, part.notes.onset) for part in song.parts]))


def grid_of(song: Song, like: Song) -> tuple[Floats, Floats]:
    """A song's beats and downbeats, on the clock of the same notes in `like`."""
    shift = np.median(onsets(like) - onsets(song))
    lines = [bar.start for bar in song.bars]
    return seconds(song.tempos, beat_edges(song.bars)) + shift, seconds(song.tempos, lines) + shift


def peer_grid(song: Song) -> tuple[Floats, Floats]:
    """A steady 4/4 from pretty_midi's estimates of the tempo and the first beat."""
    midi = pretty_midi.PrettyMIDI(io.BytesIO(music.encode(song, "midi")))
    tempo = midi.estimate_tempo()
    while tempo > 160:  # it tends to count eighth notes
        tempo /= 2
    beats = np.arange(midi.estimate_beat_start(), midi.get_end_time(), 60 / tempo)
    return beats, beats[::4]


def report_free(pieces: dict[str, list[Song]], rubato: float, by_set: bool) -> None:
    rng, rows, moved, spent, notes = np.random.default_rng(0), defaultdict(list), [], 0.0, 0
    for name, songs in pieces.items():
        for song in songs:
            played = without_click(song, rng, rubato)
            start = time.process_time()
            result = retime(played.song)
            spent, span = spent + time.process_time() - start, onsets(played.song)
            truth = played.times, played.times[np.isin(played.beats, [b.start for b in song.bars])]
            grids = [grid_of(result.song, played.song), grid_of(played.song, played.song)]
            grids += [peer_grid(played.song)] * by_set
            row = [
                f_measure(*pair, span) for grid in grids for pair in zip(truth, grid, strict=True)
            ]
            own, found = song.main_metre, result.song.main_metre
            row = [result.how == "followed", feel(own) == feel(found), *row]
            for label in [name] * by_set + [f"all, rubato {rubato}"]:
                rows[label].append(row)
            moved.append(abs((shift := onsets(result.song) - span) - np.median(shift)))
            notes += len(span)
    for label in sorted(rows, key=lambda label: label.startswith("all")):
        print(
            f"{label:16}{len(rows[label]):5}", *(f"{x:9.2f}" for x in np.mean(rows[label], axis=0))
        )
    if by_set:
        median, high = 1000 * np.quantile(np.concatenate(moved), [0.5, 0.95])
        print(f"  Notes move by {median:.0f} ms, and 95% by under {high:.0f} ms")
        print(f"  It takes {1e6 * spent / notes:.0f} ms for 1,000 notes")


def feel(metre: music.Metre) -> tuple[bool, bool]:
    """Whether a bar's beats come in threes, and whether a beat's parts do."""
    return metre.bar // metre.beat % 3 == 0, metre.compound


def report_click(songs: list[Song], error: float, late: float) -> None:
    """Which notes are back where they were written, and which chords are those of the score."""
    rng, hows, rows = np.random.default_rng(0), Counter(), []
    for song in songs:
        played = with_click(song, rng, error, late).song
        result = retime(played)
        hows[result.how] += 1
        sixteenth = QUARTER // 4
        rounded = [np.rint(part.notes.onset / sixteenth) * sixteenth for part in played.parts]
        tidied = [part.notes.onset for part in result.song.parts]
        own = [part.notes.onset for part in song.parts]
        exact = [np.mean(np.hstack(each) == np.hstack(own)) for each in (tidied, rounded)]
        rows.append([*exact, *(same_roots(song, each) for each in (result.song, played))])
    placed, rounding, chords, untidied = np.nanmean(rows, axis=0)
    print(
        f"±{1000 * error:.0f} ms, {1000 * late:.0f} ms late: {dict(hows)}; "
        f"onsets right {placed:.2f} (nearest sixteenth {rounding:.2f}); "
        f"chord roots {chords:.2f} (as stored {untidied:.2f})"
    )


def same_roots(song: Song, other: Song) -> float:
    """The share of beats on which the chords heard in two songs have the same root."""
    if not len(song.pitched):
        return np.nan
    beats, roots = beat_edges(song.bars)[:-1], []
    for chords in (music.analyse(each).chords for each in (song, other)):
        at = np.searchsorted([chord.start for chord in chords], beats, side="right") - 1
        roots.append(np.array([chord.root for chord in chords])[at.clip(0)])
    return float(np.mean(roots[0] == roots[1]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", default="dev")
    parser.add_argument("--pieces", type=int, default=20, help="of each set, to play")
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    pieces, touched, count = {}, 0, 0
    for name, files in corpus_files(args.folder, args.split, SETS).items():
        songs = [music.read(file) for file in files]
        touched += sum(retime(song, Timing()).song is not song for song in songs)
        count += len(songs)
        spread = songs[:: max(len(songs) // args.pieces, 1)][: args.pieces]
        pieces[name] = [song.excerpt(1, min(BARS, song.bars[-1].number)) for song in spread]
    print(f"Files on their grid that were touched: {touched} of {count}")
    names = ("noticed", "metre", "beat", "downbeat", "own beat", "own down", "pm beat", "pm down")
    print(f"{'Without a click':21}", *(f"{name:>9}" for name in names))
    report_free(pieces, 1, by_set=True)
    half = {name: songs[::2] for name, songs in pieces.items()}
    for rubato in (0.3, 2):
        report_free(half, rubato, by_set=False)
    print("Tunes alone:")
    tunes = {name: [song.only(0) for song in half[name]] for name in SETS[:3]}
    report_free(tunes, 1, by_set=False)
    print("To a click:")
    for error, late in ((0.015, 0.0), (0.02, 0.06), (0.035, 0.03)):
        report_click([song for songs in half.values() for song in songs], error, late)


if __name__ == "__main__":
    main()
