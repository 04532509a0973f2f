"""The default score's speed beside the paper's Algorithm 1, on 16 and 64 bars and one core.

python -m benchmarks.estimators [FILE] [--full]

The file's first part is scored against its others, repeated if it is too short. Without a file it
is a pop starter piece. The paper's transformer is timed at the size of MMT, with random weights.
Its loop takes a pass for each event, so only an evenly spaced sample of those is timed and scaled
up, unless --full is given.
"""

import argparse
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch

import music
import scoring
from music import Notes, Song
from music.starters import STARTERS
from music.time import Ints
from scoring import paper
from scoring.evaluation.passages import sides
from scoring.paper import algorithm
from scoring.paper.transformer import Settings, Transformer

# Six windows of 171 reach back 1,021 events, and MMT's context is 1,024.
MMT = Settings(layers=6, width=512, heads=8, window=171)
SAMPLE = 12  # passes of the loop, in each stream


def seconds(job: Callable[[], object], repeats: int) -> float:
    """The median processor time of a job."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return float(np.median(times))


def loop_seconds(transformer: Transformer, events: Ints, full: bool) -> float:
    rows = algorithm.predicting(events)
    # The middle of each stretch stands for it, since a pass costs more the later it comes.
    middles = ((np.arange(SAMPLE) + 0.5) * len(rows) / SAMPLE).astype(int)
    timed = rows if full else rows[middles]
    taken = seconds(partial(algorithm.as_written, transformer, events, timed), 1)
    return taken * len(rows) / len(timed)


def lasting(song: Song, bars: int) -> Song:
    """The song's first bars, repeating it as often as that takes."""
    starts = song.bars[-1].end * np.arange(bars // len(song.bars) + 1)
    parts = []
    for part in song.parts:
        repeats = (part.notes.replace(onset=part.notes.onset + start) for start in starts)
        parts.append(replace(part, notes=Notes.join(repeats)))
    return replace(song, parts=tuple(parts)).excerpt(1, bars)


def compare(a: Song, b: Song, transformer: Transformer, full: bool) -> None:
    if reason := scoring.flow(a, b).reason:
        raise SystemExit(f"The default score would not be timed. {reason}")
    streams = algorithm.streams(a, b)
    default = seconds(lambda: scoring.flow(a, b), 31)
    one_pass = seconds(lambda: [algorithm.in_one_pass(transformer, each) for each in streams], 3)
    loop = sum(loop_seconds(transformer, events, full) for events in streams)
    passes = sum(len(algorithm.predicting(events)) for events in streams)
    how = f"all {passes}" if full else f"scaled from {3 * SAMPLE} of {passes}"
    print(f"  {'Default score':58}{default * 1000:12,.1f} ms")
    for name, taken, target in (
        (f"MMT's size, as written ({how} passes)", loop, "target 1,000"),
        ("MMT's size, one pass for each stream", one_pass, "target 10"),
        ("Shipped transformer, estimate", seconds(lambda: paper.estimate(a, b), 7), ""),
        ("Shipped transformer, fields", seconds(lambda: paper.fields(a, b), 7), ""),
    ):
        print(f"  {name:58}{taken * 1000:12,.1f} ms{taken / default:10,.1f}×  {target}".rstrip())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", nargs="?", type=Path, help="a score with two parts or more")
    parser.add_argument("--full", action="store_true", help="time every pass: about 15 minutes")
    args = parser.parse_args()
    song = music.read(args.file) if args.file else STARTERS["open-windows"].load()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    transformer = Transformer(MMT).eval()
    for bars in (16, 64):
        a, b = sides(lasting(song, bars))
        print(f"{bars} bars, {len(a.pitched)} notes against {len(b.pitched)}")
        compare(a, b, transformer, args.full)


if __name__ == "__main__":
    main()
