"""A composition as the page shows it: the notes, the reason for each, and the memories."""

import numpy as np

from composer import art
from composer.art.memory import Memory
from composer.art.spelling import pitch_name
from motet.library.playable import Playable
from motet.schema import Schema
from music import QUARTER, Analysis, Key
from music.pitch import name


class NomineeView(Schema):
    component: str
    pitch: int
    name: str
    why: str
    change: float
    reward: float


class StepView(Schema):
    onset: float
    duration: float
    bar: int
    winner: NomineeView
    nominees: list[NomineeView]
    limits: list[str]
    choices: int
    peak: float
    node: int
    nodes: dict[str, int]


class ComponentView(Schema):
    name: str
    about: str


class MemoryView(Schema):
    name: str
    labels: list[str]  # of its features
    patterns: list[list[int]]  # [node, feature]: the weights as they end, in hundredths


class Explained(Schema):
    song: Playable
    steps: list[StepView]
    components: list[ComponentView]
    memories: list[MemoryView]
    fresh: float  # the share of its four-note patterns that are new when they come

    @classmethod
    def of(cls, made: art.Composition) -> "Explained":
        song, key, composer = made.song, made.key, made.composer
        bars = [each.bar.number for each in made.measures for _ in each.pitches]
        pitches = [step.pitch for step in made.steps]
        fours = [tuple(pitches[at : at + 4]) for at in range(len(pitches) - 3)]
        return cls(
            song=Playable.of_song(song, Analysis(0, key, song.chords)),
            steps=[_step(step, bar, key) for step, bar in zip(made.steps, bars, strict=True)],
            components=[ComponentView(name=c.name, about=c.about) for c in composer.components],
            memories=[_memory(*each, key) for each in composer.memories.items()],
            fresh=len(set(fours)) / len(fours) if fours else 1,
        )


def _step(step: art.Step, bar: int, key: Key) -> StepView:
    nominees = [NomineeView(**vars(n), name=pitch_name(n.pitch, key)) for n in step.nominees]
    return StepView(
        onset=step.slot.onset / QUARTER,
        duration=step.slot.duration / QUARTER,
        bar=bar,
        winner=nominees[step.nominees.index(step.winner)],
        nominees=nominees,
        limits=list(step.limits),
        choices=step.choices,
        peak=step.peak,
        node=step.node,
        nodes=step.nodes,
    )


def _memory(owner: str, memory: Memory, key: Key) -> MemoryView:
    size = memory.long_term.size
    moves = [f"{move:+}" for move in range(-(size // 2), size // 2 + 1)]
    return MemoryView(
        name=owner,
        labels=moves if owner == "interval" else [name(key.spell(each)) for each in range(size)],
        patterns=np.rint(100 * memory.long_term.weights).astype(int).tolist(),
    )
