"""Train a network on a corpus's train split.

python -m music.analysis.networks.train FOLDER beats|bars|piano|turns
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import music
from music.analysis import line, turns
from music.analysis.cases import for_piano, passed_around
from music.analysis.corpus import corpus_files
from music.analysis.lead import pitched_parts
from music.analysis.networks.learning import UNKNOWN, Example, Recipe, in_rows, learn
from music.analysis.timing import attacks
from music.analysis.timing.hearing import COUNTS, HEADS, PERIODS, STEPS
from music.analysis.timing.simulation import Performance, without_click
from music.analysis.timing.stress import describe_beats
from music.song import Song
from music.time import Floats, Ints

Random = np.random.Generator
SILENT_BARS = 16  # after a song, so that a short one is heard to end before it comes round again


def songs(folder: Path, rng: Random, **shares: float) -> Iterator[Song]:
    files = corpus_files(folder, "train", shares)
    while True:
        paths = files[str(rng.choice(list(shares), p=list(shares.values())))]
        yield music.read(paths[rng.integers(len(paths))])


def passage(song: Song, rng: Random, bars: int, at_least: int) -> Song:
    last = song.bars[-1].number
    first = int(rng.integers(1, max(last - at_least, 1) + 1))
    return song.excerpt(first, min(first + bars - 1, last))


def beats(folder: Path, rng: Random) -> Iterator[Example]:
    """Simulated performances. Some are of a tune alone, or of a song without its tune."""
    shares = {"pop909": 0.27, "lieder": 0.27, "mutopia": 0.13, "chopin": 0.09, "band": 0.09}
    for whole in songs(folder, rng, **shares, groove=0.07, chorales=0.08):
        chance = rng.random()
        song = passage(whole, rng, 64, at_least=40)
        if chance < 0.35 and len(song.parts) > 1:
            song = song.only(0) if chance < 0.22 else song.only(*range(1, len(song.parts)))
        if sum(len(part.notes) for part in song.parts) >= 24:
            played = without_click(song, rng, rubato=rng.uniform(0, 1.35) ** 2)
            heard = attacks.Attacks.of(played.song)
            yield from in_rows(attacks.describe(heard), _truth(song, played, heard.time), 192, 3)


def _truth(song: Song, played: Performance, time: Floats) -> Ints:
    """[attack, head]: the truth about each attack."""
    beat, step = np.divmod(np.rint(_places(song, played, time) * STEPS).astype(int), STEPS)
    period = np.interp(np.diff(played.times), PERIODS, range(len(PERIODS))).round().astype(int)
    by_beat = np.column_stack([period, _counts(song)])
    return np.column_stack([step, by_beat[np.minimum(beat, len(by_beat) - 1)]])


def _places(song: Song, played: Performance, time: Floats) -> Floats:
    """In beats, the written onset that is nearest to each attack."""
    onsets = np.unique(np.concatenate([part.notes.onset for part in song.parts]))
    nearest = np.interp(time, np.interp(onsets, played.beats, played.times), range(len(onsets)))
    written = onsets[np.rint(nearest).astype(int)]
    return np.asarray(np.interp(written, played.beats, range(len(played.beats))))


def _counts(song: Song) -> Ints:
    """[beat, head]: which of `COUNTS` each beat is, and whether it is compound."""
    rows, usual = [], song.main_metre.bar
    for bar in song.bars:
        count = len(range(bar.start, bar.end, bar.metre.beat))
        known = (count, 0) in COUNTS and bar.metre.bar == usual
        counted = (COUNTS.index((count, beat)) if known else UNKNOWN for beat in range(count))
        rows += [(each, bar.metre.compound) for each in counted]
    return np.array(rows, dtype=np.int64)


def bars(folder: Path, rng: Random) -> Iterator[Example]:
    """Performances whose beats are known: a passage of each song, and its tune from the start."""
    shares = {"pop909": 0.13, "lieder": 0.42, "mutopia": 0.14, "chopin": 0.05, "band": 0.05}
    for whole in songs(folder, rng, **shares, groove=0.04, chorales=0.17):
        is_hymn = whole.parts[0].name == "soprano"
        if is_hymn and whole.main_metre.numerator == 4 and rng.random() < 0.7:
            continue  # or hymns would teach that even notes are in four
        song, tune = passage(whole, rng, 64, at_least=48), whole.only(0)
        if len(song.parts) > 1 and rng.random() < 0.15:
            song = song.only(*range(1, len(song.parts)))
        entry = next(bar.number for bar in tune.bars if bar.end > tune.parts[0].notes.onset[0])
        last = min(entry + int(rng.choice([8, 16, 48])), tune.bars[-1].number)
        for each in (song, tune.excerpt(entry, last)):
            if sum(len(part.notes) for part in each.parts) >= 16:
                yield from _by_beat(each, rng)


def _by_beat(song: Song, rng: Random) -> Iterator[Example]:
    played = without_click(song, rng, rubato=0.5)
    heard = attacks.Attacks.of(played.song)
    places = _places(song, played, heard.time)
    first, stop = int(places[0]), min(int(places[-1]) + 2, len(played.times) - 1)
    features = describe_beats(heard, places - first, played.times[first : stop + 1])
    return in_rows(features[:-1], _counts(song)[first:stop], 64, 3)


def piano(folder: Path, rng: Random) -> Iterator[Example]:
    """Tunes on one keyboard with their backing. Some notes are held as unevenly as hands do."""
    for song in songs(
        folder, rng, pop909=0.25, lieder=0.25, mutopia=0.3, chopin=0.15, chorales=0.05
    ):
        song = passage(song, rng, int(rng.choice([8, 32])), at_least=24)
        if len(song.parts) > 1 and all(len(part.notes) for part in song.parts):
            notes, tune, judged = for_piano(song)
            if rng.random() < 0.4:
                touch = rng.uniform(0.6, 1.05) * rng.lognormal(0, 0.2, len(notes))
                notes = notes.replace(duration=np.ceil(notes.duration * np.minimum(touch, 1.1)))
            labels = np.where(judged, tune, UNKNOWN)[:, None]
            yield from in_rows(line.describe(notes), labels, 128, 3)


def taking_turns(folder: Path, rng: Random) -> Iterator[Example]:
    """Each part of songs as they are, and of songs whose melody has been passed around."""
    shares = {"pop909": 0.42, "lieder": 0.3, "chorales": 0.1, "band": 0.1, "mutopia": 0.08}
    for song in songs(folder, rng, **shares):
        if rng.random() < 0.3:
            song = passage(song, rng, int(rng.choice([8, 16, 32])), at_least=16)
        if not len(song.parts[0].notes) or len(pitched_parts(song)) < 2:
            continue
        shared, passages = passed_around(song, rng) if rng.random() < 0.45 else (song, ())
        middles = np.array([(bar.start + bar.end) // 2 for bar in shared.bars])
        holder, parts = turns.holders(middles, 0, passages), pitched_parts(shared)
        # A part that has nothing but the tune has it in an upbeat's bar too.
        only_tune = {0, len(song.parts)} if len(shared.parts) > len(song.parts) else set()
        for part, features in zip(parts, turns.describe(shared, parts), strict=True):
            labels = np.where(features[:, 0] > 0, (holder == part) | (part in only_tune), UNKNOWN)
            after = ((0, SILENT_BARS), (0, 0))
            padded = np.pad(labels[:, None], after, constant_values=UNKNOWN)
            yield from in_rows(np.pad(features, after), padded, 96, 1)


RECIPES = {
    "beats": (
        beats,
        Recipe("beats", 64, (1, 2, 4, 8, 16, 32, 3, 1), HEADS, (1, 0.5, 0.8, 0.3), 16),
    ),
    "bars": (bars, Recipe("bars", 48, (1, 2, 3, 4, 6, 12), HEADS[2:], (1, 0.3), 12)),
    "piano": (piano, Recipe("piano", 32, (1, 2, 4, 8, 3), (2,), (1.0,), 7)),
    "turns": (taking_turns, Recipe("turns", 32, (1, 2, 4), (2,), (1.0,), 10)),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("network", choices=RECIPES)
    args = parser.parse_args()
    examples, recipe = RECIPES[args.network]
    learn(recipe, examples(args.folder, np.random.default_rng(0)))


if __name__ == "__main__":
    main()
