"""How well what a slot adds goes with the rest of its section."""

from dataclasses import replace

import numpy as np

import scoring
from composer.rendering import lead_flow
from composer.sections import Passage
from composer.sketches import drum_weights, hits, pulse, sketch
from lattice.fragments import Kind, Role
from music import Analysis, Notes
from music.time import Floats

TUNEFUL: tuple[Kind, ...] = ("melody", "contour", "rhythm")
BACKING: tuple[Role, ...] = ("texture", "bass")  # a piano plays its own bass
# The parts that a kind of fragment is heard in, where that is not all of them.
HEARD_IN: dict[Kind, tuple[Role, ...]] = dict.fromkeys(TUNEFUL, ("lead",))
HEARD_IN |= {"harmony": BACKING, "bass": BACKING, "texture": BACKING, "drums": ("drums",)}


def added(passage: Passage, kind: Kind) -> list[bool]:
    """Which of a passage's parts the slot has a hand in. A written part is never one."""
    return [
        written is None and role in HEARD_IN.get(kind, (role,))
        for role, written in zip(passage.roles, passage.written, strict=True)
    ]


def flow_of(passage: Passage, kind: Kind) -> scoring.Flow:
    """The flow between the tune and the rest. With no tune, what is written leads, or the bass."""
    sides = (
        added(passage, kind) if kind in TUNEFUL else [],
        [role == "lead" for role in passage.roles],
        [written is not None for written in passage.written],
        [role == "bass" for role in passage.roles],
    )
    sounds = [len(part.notes) > 0 and not part.drums for part in passage.song.parts]
    leads = next((s for s in sides if any(map(all, zip(s, sounds, strict=False)))), sides[1])
    roles: list[Role] = [
        "drums" if role == "drums" else "lead" if lead else "texture"
        for role, lead in zip(passage.roles, leads, strict=True)
    ]
    return lead_flow(replace(passage, roles=tuple(roles)))


def rhythmic_fit(passage: Passage, kind: Kind) -> float:
    """From 0 to 1: the cosine between where the slot's notes start and where the rest's do.

    The beat counts as one of the rest. Dynamics start no notes, so theirs is how far loudness
    goes with the weight of each moment, from 0 for never, through a half for chance.
    """
    song = passage.song
    bars = [bar for bar in song.bars if bar.number]
    beat = pulse(sketch(replace(song, parts=()), Analysis(None, passage.key, ())))
    new, others = np.zeros_like(beat), beat.copy()
    for part, is_new in zip(song.parts, added(passage, kind), strict=True):
        played = hits(part.notes, bars, drum_weights(part.notes) if part.drums else None)
        side = new if is_new else others
        side += played if part.drums else np.sqrt(played)
    if kind != "dynamics":
        return _cosine(new, others)
    notes = Notes.join(part.notes for part in song.parts)
    count = hits(notes, bars)
    loudness = hits(notes, bars, notes.velocity)[count > 0] / count[count > 0]
    weight = (new + others)[count > 0]
    return (1 + _cosine(loudness - loudness.mean(), weight - weight.mean())) / 2


def _cosine(a: Floats, b: Floats) -> float:
    return float((a * b).sum() / max(np.linalg.norm(a) * np.linalg.norm(b), 1e-9))
