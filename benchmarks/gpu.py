"""Whether scoring, training and rule learning give the CPU's results on CUDA, and how much sooner.

    python -m benchmarks.gpu [--device cuda] [--size 200]

It runs in a checkout with only torch, NumPy and safetensors installed, on music that it makes up.
The exit status is 0 if all agree, 1 if any differs, and 2 if the device is not there. The device
cpu:1 goes through the same code in torch, which tries the check itself and says nothing of a GPU.
"""

import argparse
import sys
import time
from collections.abc import Callable
from dataclasses import astuple
from itertools import islice
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np
import torch
from torch.overrides import TorchFunctionMode

import scoring
from lattice import rules
from lattice.memory import remembered
from music import QUARTER, Key, Notes, Part, Song
from scoring import devices, measure, paper
from scoring.paper.training import batches as paper_batches
from scoring.paper.training import fitting as paper_fitting
from scoring.stream import bar_lines, rows
from scoring.training import corpus, fitting
from tests.support.duets import SCALE, duet, joined

AIM = 20  # times the CPU's ranking throughput
SMALL = 4  # a size that is only good for loading things

Work = Callable[[str], list[float | str]]  # on a device; words must match exactly


class Check(NamedTuple):
    name: str
    work: Work
    tolerance: float
    baseline: str = "cpu"


def checks(size: int) -> list[Check]:
    """`size` is the number of candidates to rank, and the other inputs grow with it."""
    duets = [duet(seed) for seed in range(max(size, 10))]
    melody, backings = duets[0][0], [backing for _, backing in duets[:size]]
    pieces = [joined(*pair) for pair in duets[:40]]
    steps = max(size // 10, 4)

    def scores(device: str) -> list[float | str]:
        devices.use(device)
        flows = [verdict.flow for verdict in scoring.judge(melody, backings)]
        return [value for flow in flows for value in (flow.total, flow.bits_per_beat, *flow.bars)]

    def ranking(device: str) -> list[float | str]:
        """All that the site works out for each candidate."""
        found = scores(device)
        for backing in backings:
            fields = paper.fields(melody, backing)
            found += [*(astuple(fields) if fields else ()), repr(scoring.notice(melody, backing))]
        return found

    def estimates(device: str) -> list[float | str]:
        devices.use(device)
        return [paper.estimate(*pair).total for pair in duets[:steps]]

    def training(device: str) -> list[float | str]:
        parts = [tuple(rows(part.notes) for part in song.parts) for song in pieces]
        music = [corpus.Piece("", each, bar_lines(pieces[0])) for each in parts]
        return [loss for _, loss in fitting.Run({"all": music}, steps, 0, device).losses()]

    def paper_training(device: str) -> list[float | str]:
        music = [[paper_batches.Piece.of(song) for song in pieces]]
        model, optimiser = paper_fitting.begin(0, device)
        losses = paper_fitting.losses(model, optimiser, music, range(steps), 0, torch.float32)
        return [sum(each) for each in losses]

    def learning(n: int) -> Work:
        hymns = rules.collect(rules.slice_song(_hymn(i), tonality=Key(0)) for i in range(2 * size))

        def learn(device: str) -> list[float | str]:
            remembered.forget()
            found = islice(rules.learn(hymns, rules.Settings(n=n), device=device), steps // 2)
            return [value for rule in found for value in (rule.id, rule.bits)]

        return learn

    return [
        Check("Flow scores", scores, 1e-3),
        Check("Ranking", ranking, 1e-3),
        Check("The paper's estimate", estimates, 1e-3),
        Check("Training the flow model", training, 0.02),
        Check("Training the transformer", paper_training, 0.02),
        Check("Rules about chords", learning(1), 0.01),
        # NumPy's way of doing this needs SciPy, so torch on the CPU stands in for it.
        Check("Rules about sequences", learning(2), 0.01, baseline="cpu:0"),
    ]


def difference(here: list[float | str], there: list[float | str]) -> float:
    """The largest gap between two results. It is infinite if they differ in kind, or hold a NaN."""
    if len(here) != len(there) or not here:
        return np.inf
    gaps = [
        (0 if a == b else np.inf) if isinstance(a, str) or isinstance(b, str) else abs(a - b)
        for a, b in zip(here, there, strict=True)
    ]
    return float(np.nan_to_num(np.max(gaps), nan=np.inf, posinf=np.inf))


def _hymn(seed: int) -> Song:
    """Four voices, each on the note of each chord that is nearest to where it was."""
    rng, degrees, lines = np.random.default_rng(seed), [21, 18, 14, 7], []
    for root in rng.choice([0, 0, 1, 3, 4, 4, 5], 48):
        for voice, (low, high) in enumerate([(17, 25), (14, 21), (9, 17), (3, 12)]):
            tones = [d for d in range(low, high) if (d - root) % 7 in (0, 2, 4)]
            gaps = np.abs(np.subtract(tones, degrees[voice])) + 2 * rng.random(len(tones))
            degrees[voice] = tones[gaps.argmin()]
        lines.append([SCALE[degree] for degree in degrees])
    onsets = np.arange(len(lines)) * QUARTER
    return Song(tuple(Part("", Notes(onsets, QUARTER, line)) for line in np.transpose(lines)))


def _timed(work: Work, device: str) -> tuple[list[float | str], float]:
    start = time.perf_counter()
    return work(device), time.perf_counter() - start  # the results are on the CPU, so it is done


class _InTorch(TorchFunctionMode):
    """Adds up the time that this thread spends in torch, which is all that a GPU can take over."""

    seconds = 0.0

    def __torch_function__(self, function: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        start = time.thread_time()
        result = function(*args, **kwargs or {})
        self.seconds += time.thread_time() - start
        return result


def _share_in_torch(work: Work) -> float:
    with patch.object(measure, "THREADS", 1):
        start = time.thread_time()
        work("cpu")
        whole = time.thread_time() - start
        with _InTorch() as inside:
            work("cpu")
    return inside.seconds / whole


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--size", type=int, default=200, help="candidates to rank")
    args = parser.parse_args()
    try:
        devices.use(args.device)
    except ValueError as error:
        print(f"Nothing was checked or timed: {error}. Try --device cpu:1.", file=sys.stderr)
        return 2
    on_gpu = args.device.startswith("cuda")
    torch.set_num_threads(1)  # as in a worker
    print(f"{devices.description()} against the CPU, with torch {torch.__version__}")
    print(f"{'':26}{'Gap':>9}{'Allowed':>9}{'CPU':>9}{'Device':>9}{'Ratio':>8}")
    ratios, differing = {}, []
    for small, check in zip(checks(SMALL), checks(args.size), strict=True):
        for device in (check.baseline, args.device) if args.size > SMALL else ():
            small.work(device)  # so that loading is not timed
        (here, slow), (there, fast) = (_timed(check.work, d) for d in (check.baseline, args.device))
        gap, ratios[check.name] = difference(here, there), slow / fast
        differing += [check.name] * (gap > check.tolerance)
        times = f"{slow:7.2f} s{fast:7.2f} s{slow / fast:7.1f}×"
        print(f"{check.name:26}{gap:9.1e}{check.tolerance:9.0e}{times}", flush=True)
    print(f"These differ: {', '.join(differing)}." if differing else "All agree.")
    ranking = next(check for check in checks(min(args.size, 40)) if check.name == "Ranking")
    print(f"On the CPU, {_share_in_torch(ranking.work):.0%} of a ranking's time is spent in torch.")
    if on_gpu:
        print(f"Ranking throughput is {ratios['Ranking']:.1f} times the CPU's. The aim is {AIM}.")
    else:
        print("That was no GPU, so this says nothing of CUDA's results or speed.")
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
