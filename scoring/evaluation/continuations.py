"""Three continuations of a passage's prompt, all of one length and on the same two instruments.

Notes are rows of onset, duration, pitch and program, as `scoring.paper.events.played` gives them.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from music import QUARTER, Notes, Part, Song
from music.time import Ints
from scoring.evaluation.passages import LENGTH, PROMPT, Passage, both_strike, sides
from scoring.paper import model
from scoring.paper.events import played
from scoring.paper.sampling import carry_on
from scoring.stream import BEAT

AUTHORS = ("transformer", "Markov", "human")
PROGRAMS = (53, 0)  # a voice and a piano: the merged stream tells parts apart by instrument alone
STEP = QUARTER // BEAT
TAKES = 12  # then the last one stands, even if a side has dropped out


def continuations(passage: Passage, rng: Generator) -> list[Song]:
    """What each of `AUTHORS` plays after the prompt, as a lead and an answering part."""
    start, end = passage.prompt_end // STEP, LENGTH // STEP
    human = _duet(passage.song)
    prompt = human[human[:, 0] < start]
    piece = _duet(passage.piece)
    since = piece[:, 0] - passage.start // STEP
    elsewhere = [piece[since < start], piece[since >= end]]
    frame = passage.continuation

    def take(write: Callable[[], Ints]) -> Song:
        # Human passages were chosen because both sides play on, so the others get the same favour.
        for _ in range(TAKES):
            song = replace(frame, parts=_parts(write(), start, end))
            if both_strike(song, 0, LENGTH):
                break
        return song

    return [
        take(lambda: carry_on(model.load().transformer, prompt, end, rng)),
        take(lambda: markov(elsewhere, prompt, end, rng)),
        take(lambda: human),
    ]


def markov(examples: list[Ints], prompt: Ints, end: int, rng: Generator) -> Ints:
    """Go on from a prompt until step `end`, by a first-order chain counted in the examples.

    A state is a note's position in the beat, its pitch and its part. A state that the examples
    never leave is left by any move that lets time pass.
    """
    moves: defaultdict[tuple[int, ...], list[list[int]]] = defaultdict(list)
    for notes in examples:
        for before, (onset, *sound) in pairwise(notes.tolist()):
            if (wait := onset - before[0]) <= PROMPT // STEP:
                moves[_state(before)].append([wait, *sound])
    onward = [move for found in moves.values() for move in found if move[0]]
    made = prompt.tolist()
    while True:
        options = moves.get(_state(made[-1]), onward)
        wait, *sound = options[rng.integers(len(options))]
        if made[-1][0] + wait >= end:
            return np.array(made)
        made.append([made[-1][0] + wait, *sound])


def _state(note: list[int]) -> tuple[int, ...]:
    onset, _, pitch, program = note
    return onset % BEAT, pitch, program


def _duet(song: Song) -> Ints:
    """The notes by onset, pitch and side, less a side's unisons, on which a chain would stick."""
    notes = played(
        Part("", side.pitched, program) for side, program in zip(sides(song), PROGRAMS, strict=True)
    )
    _, first = np.unique(notes[:, [0, 2, 3]], axis=0, return_index=True)
    return notes[first]


def _parts(notes: Ints, start: int, end: int) -> tuple[Part, ...]:
    parts = []
    for program in PROGRAMS:
        onset, duration, pitch, _ = notes[notes[:, 3] == program].T
        whole = Notes(onset * STEP, duration * STEP, pitch)
        parts.append(Part("", whole.cut(start * STEP, end * STEP), program))
    return tuple(parts)
