"""How often the checker marks real Bach wrong, how many planted errors it catches, and how fast.

    python -m benchmarks.feedback [--training] [--site]

Errors are planted in the held-out chorales by the plain loops below, which know the textbook's
definitions and nothing of the checker. One is caught if the checker marks that rule, at that chord,
in a voice that was changed. `--site` starts a site, and times feedback over HTTP while it is
still learning its built-in styles.
"""

import argparse
import itertools
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from lattice.rules import chorales, split
from lattice.teaching import READY, review, task_for
from lattice.teaching.chords import Chords
from lattice.teaching.textbook import ADVICE, CHECKS, ERRORS
from lattice.teaching.traces import usual_marking
from tests.support.person import Person
from tests.support.server import Server, eventually

# The widest ranges that textbooks give, as MIDI numbers.
COMPASS = ((60, 81), (53, 74), (48, 69), (38, 62))
PLANTED = 1000


def plant_parallel(interval):
    def plant(first, second, shift, random):
        """Two voices are this far apart, and one now copies the other's move."""
        pairs = [
            (leader, follower)
            for leader, follower in itertools.permutations(range(4), 2)
            if (first[min(leader, follower)] - first[max(leader, follower)]) % 12 == interval
            and first[min(leader, follower)] >= first[max(leader, follower)]
            and second[leader] != first[leader]
        ]
        if pairs:
            leader, follower = random.choice(pairs)
            return {follower: first[follower] + second[leader] - first[leader]}
        return None

    return plant


def plant_swap(first, second, shift, random):
    """Two neighbours exchange their notes."""
    upper = random.integers(3)
    if second[upper] > second[upper + 1] and first[upper] >= first[upper + 1]:
        return {upper: second[upper + 1], upper + 1: second[upper]}
    return None


def plant_overshoot(first, second, shift, random):
    """One voice goes one to five semitones past its neighbour."""
    upper, past = random.integers(3), random.integers(1, 6)
    if second[upper] >= second[upper + 1] and first[upper] >= first[upper + 1]:
        rises = random.random() < 0.5
        return {upper + 1: second[upper] + past} if rises else {upper: second[upper + 1] - past}
    return None


def plant_range(first, second, shift, random):
    """A note is one to five semitones outside its voice's compass."""
    voice, past = random.integers(4), random.integers(1, 6)
    low, high = COMPASS[voice]
    return {voice: shift + random.choice([low - past, high + past])}


def plant_seventh(first, second, shift, random):
    """A dominant seventh that fell goes instead to another note of the next chord."""
    notes = {pitch % 12 for pitch in first}
    for voice, pitch in enumerate(first):
        dominant = notes == {(pitch + 2 + step) % 12 for step in (0, 4, 7, 10)}
        if dominant and pitch - second[voice] in (1, 2):
            coming = {note % 12 for note in second}
            near = [pitch + move for move in (-7, -6, -5, -4, -3, 1, 2, 3, 4, 5)]
            if others := [note for note in near if note % 12 in coming]:
                return {voice: random.choice(others)}
    return None


PLANTS = {
    "Parallel fifths": ("fifths", plant_parallel(7)),
    "Parallel octaves": ("octaves", plant_parallel(0)),
    "Crossings, by exchange": ("crossing", plant_swap),
    "Crossings, by overshooting": ("crossing", plant_overshoot),
    "Range errors": ("range", plant_range),
    "Unresolved sevenths": ("seventh", plant_seventh),
}


def caught(music, id, plant, count=PLANTED, seed=0):
    """How many planted errors are caught, and how many were planted."""
    random, shifts = np.random.default_rng(seed), [piece.shift for piece in music.pieces]
    planted = []
    for row in random.permutation(np.flatnonzero(music.history > 0)):
        first, second = music.pitch[row - 1].tolist(), music.pitch[row].tolist()
        changes = plant(first, second, shifts[music.piece[row]], random)
        if changes and any(second[voice] != pitch for voice, pitch in changes.items()):
            planted.append((row, changes))
        if len(planted) == count:
            break
    hits = 0
    for row, changes in planted:  # one at a time, so that no error hides another
        piece = music.only([music.piece[row]])
        at, pitch = row - np.searchsorted(music.piece, music.piece[row]), piece.pitch.copy()
        pitch[at, list(changes)] = list(changes.values())
        cases = CHECKS[id].cases(Chords.of(replace(piece, pitch=pitch)))
        hits += any(c.applies[at] and c.breaks[at] and changes.keys() & c.voices for c in cases)
    return hits, len(planted)


def marked(music, ids):
    """The share of chords that are marked under any of these rules."""
    chords = Chords.of(music)
    return float(np.any([CHECKS[id].broken(chords) for id in ids], axis=0).mean())


def accuracy(music):
    print(f"{len(music):,} chords of {len(music.pieces)} chorales")
    print(f"Marked wrong: {marked(music, ERRORS):.2%} of chords (target: under 2%)")
    for id in (*ERRORS, *ADVICE):
        print(f"  {CHECKS[id].name:28}{marked(music, [id]):7.2%}{'  advice' * (id in ADVICE)}")
    print(f"  {'With all of them as errors':28}{marked(music, ERRORS + ADVICE):7.2%}")
    chords = Chords.of(music)
    wrong = np.any([CHECKS[id].broken(chords) for id in ERRORS], axis=0)
    crossed = (np.diff(music.pitch, axis=1) > 0).any(axis=1)
    phrases = np.bincount(np.cumsum(chords.opens), wrong)[1:]
    print(f"  {'With every crossed chord':28}{(wrong | crossed).mean():7.2%}")
    print(f"  {'Phrases with an error':28}{(phrases > 0).mean():7.2%} of {len(phrases)}")
    print("Planted errors caught (target: 95%)")
    for kind, (id, plant) in PLANTS.items():
        hits, planted = caught(music, id, plant)
        print(f"  {kind:28}{hits / planted:7.1%} of {planted:,}")


def slips(task, count, random):
    """A right answer with some of its notes moved by up to a fourth."""
    pitch = np.array(task.original.pitch)
    for chord, voice in random.permutation(task.free)[:count]:
        pitch[chord, voice] += random.choice([-5, -4, -3, -2, -1, 1, 2, 3, 4, 5])
    return pitch.tolist()


def spread(name, times, baseline):
    middle, high = 1000 * np.quantile(times, [0.5, 0.95])
    ratio = np.median(times) / np.median(baseline)
    print(f"  {name:28}{middle:6.1f} ms, 95% within {high:6.1f} ms {ratio:6.1f}×")


def timed(work, *args, **options):
    start = time.perf_counter()
    result = work(*args, **options)
    return time.perf_counter() - start, result


def mending(training, held_out):
    """Held-out phrases with wrong notes, mended from the training chorales."""
    random, marking = np.random.default_rng(0), usual_marking(training)
    tasks = [task_for(held_out, [], "harmonise", seed) for seed in range(40)]
    clean = [timed(review, training, task, task.original.pitch, marking)[0] for task in tasks]
    print("Feedback with its fixes, beside checking a phrase that has no faults")
    for name, count in (("One wrong note", 1), ("Every note wrong", 99)):
        runs = [timed(review, training, t, slips(t, count, random), marking) for t in tasks * 3]
        spread(name, [seconds for seconds, _ in runs], clean)
        firsts = [feedback.faults[0] for _, feedback in runs if feedback.faults]
        print(f"    a fix for the first fault: {sum(bool(f.fix) for f in firsts)} of {len(firsts)}")


def over_http():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        pupil, random = Person(server), np.random.default_rng(0)
        eventually(lambda: pupil.http.get("/api/lessons/cadences").is_success, 600, pause=1)
        step = pupil.api("GET", "/lessons/cadences/steps/step-2")
        task, turn = READY["cadences"].lesson(chorales()).steps[1].task, 0
        least = [timed(pupil.http.get, "/healthz")[0] for _ in range(50)]
        print("Saving a change and getting its feedback, beside /healthz (target: 200 ms)")
        for name, count in (("One wrong note", 1), ("Every note wrong", 99)):
            times = []
            for _ in range(100):
                body = {"pitch": slips(task, count, random), "turn": turn}
                path = f"/lessons/cadences/exercises/{step['task']['id']}"
                seconds, checked = timed(pupil.api, "PUT", path, json=body)
                times, turn = [*times, seconds], checked["turn"]
            spread(name, times, least)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--training", action="store_true", help="the tunes to tune the checker on")
    parser.add_argument("--site", action="store_true", help="time it over HTTP too")
    options, (training, held_out) = parser.parse_args(), split(chorales())
    accuracy(training if options.training else held_out)
    mending(training, held_out)
    if options.site:
        over_http()


if __name__ == "__main__":
    main()
