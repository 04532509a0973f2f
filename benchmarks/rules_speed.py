"""How long rule learning takes on the chorales, and how much memory it needs.

python -m benchmarks.rules_speed [--every N] [--device cuda]

The dictionary scan takes minutes, so it is timed on every Nth partition and scaled up. Each turn of
a knob is to a position not tried before, so no student is ready made.
"""

import argparse
import resource
import time
from collections.abc import Callable
from functools import partial
from itertools import product
from statistics import median
from typing import TypeVar

from lattice import Lattice
from lattice.arrays import device_named
from lattice.memory import remembered
from lattice.rules import (
    DIFFICULTIES,
    Collection,
    Counts,
    Rulebook,
    Settings,
    Student,
    bend_shares,
    chorales,
    learn_trace,
    study,
)
from lattice.rules.chords.lifting import Distribution
from lattice.rules.chords.teacher import scan, syllabus
from tests.lattice.rules import reference

Result = TypeVar("Result")


def timed(work: Callable[[], Result]) -> tuple[float, Result]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def megabytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def scans(bach: Collection, every: int, device: str) -> None:
    rules = [rule for rule, bits in syllabus(bach).items() if bits <= Settings().difficulty]
    student = Distribution(bach.space, device_named(device))
    quick = median(timed(lambda: scan(student, rules))[0] for _ in range(9))
    data = reference.smoothed(bach.space, bach.pitch)
    plain = reference.as_dictionary(bach.space, student.device.get(student.mass))
    some = [rule.pattern.target[0].feature for rule in rules[::every]]
    slow, gaps = timed(lambda: [reference.gap(f, bach.voices, data, plain) for f in some])
    slow *= len(rules) / len(some)
    ours = [gap for gap, _ in scan(student, rules[::every]).values()]
    error = max(abs(a - b) for a, b in zip(gaps, ours, strict=True))
    print(f"A scan of {len(rules)} partitions: {quick * 1000:.1f} ms; by dictionary {slow:.0f} s")
    print(f"  {slow / quick:,.0f} times as fast (at least 1,000); gaps agree to {error:.0e} bits")


def whole_book(bach: Collection, settings: Settings, device: str) -> Rulebook:
    book, steps, ready = Rulebook.start(bach, settings), [], 0.0
    studying = study(bach, book, device)
    while not book.done:
        seconds, book = timed(partial(next, studying))
        steps.append(seconds)
        ready = ready or book.ready * sum(steps)
    print(
        f"A rulebook, n = {settings.n}: first trace in {ready:.1f} s, all in {sum(steps):.1f} s; "
        f"longest step {max(steps):.2f} s; {len(book.to_json()) // 1000} KB stored"
    )
    return book


def knobs(bach: Collection, book: Rulebook) -> None:
    def turn(difficulty: float, satisfaction: float, deviation: float) -> None:
        """The rules, the first one's histogram, what was relaxed, and a passage."""
        trace = book.turned(difficulty, satisfaction, deviation)
        for rule in trace.rules[:1]:
            cells = Counts.of(bach, rule.pattern).cells
            bend_shares(cells.counts / len(bach), cells.codes, rule.id, deviation, seed=0)
        student = Student.of(bach, trace)
        _ = student.relaxed, student.write()

    positions = product((1, 0.5), (0, 0.5), DIFFICULTIES)
    times = [1000 * timed(partial(turn, d, s, bend))[0] for s, bend, d in positions]
    print(f"  a knob: median {median(times):.0f} ms, worst {max(times):.0f} ms (at most 300)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=16)
    parser.add_argument("--device", default="cpu")
    options = parser.parse_args()

    seconds, bach = timed(chorales)
    print(f"Reading and slicing {len(bach.pieces)} chorales: {seconds:.1f} s")
    seconds, trace = timed(lambda: learn_trace(bach, device=options.device))
    print(f"A {len(trace.rules)}-rule trace: {seconds:.1f} s (at most 5), {megabytes()} MB")
    remembered.forget()
    seconds, edges = timed(Lattice(bach.space).edges)
    print(f"Building the lattice and its {len(edges)} edges: {seconds:.1f} s (at most 5)")
    for settings in (Settings(), Settings(n=3, rules=40)):
        knobs(bach, whole_book(bach, settings, options.device))
    print(f"Most memory so far: {megabytes()} MB (at most 1,000)")
    scans(bach, options.every, options.device)


if __name__ == "__main__":
    main()
