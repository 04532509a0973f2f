"""Harmonising a line: a second voice that anyone can sing, or three more from the learned rules."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

import numpy as np

from composer.art.scale import scale_under
from composer.partner.brief import Brief, Offer
from composer.partner.counterpoint import ABOVE, BELOW, PERFECT
from lattice.rules.harmonising import harmonise, voice_for
from music import Notes, Part
from music.ranges import playable

CHOIR, CHOIR_RANGE = 52, (40, 81)
THIRDS, SIXTHS = (3, 4), (8, 9)
# What each distance from the tune costs, from 0 to 12 semitones, where it is not the wanted one.
ROUGHNESS = np.array([5, 30, 10, 1.5, 1.5, 2.5, 6, 2.5, 1.5, 1.5, 8, 30, 4])
OUTSIDE_CHORD, PARALLELS, NEVER = 3.5, 10, 1000


def harmonies(brief: Brief, luck: Random) -> Iterator[Offer]:
    own = not len(brief.within(brief.own_line))
    line = brief.within(brief.lead_line if own else brief.own_line)
    if not len(line):
        raise ValueError("there is no tune in these bars to harmonise")
    bars, player = (brief.first, brief.last), brief.player
    low, high = playable(player.program)
    seconds = [
        ("A second voice, mostly a third below", BELOW, THIRDS),
        ("A second voice, mostly a third above", ABOVE, THIRDS),
        ("A second voice, mostly a sixth below", BELOW, SIXTHS),
        ("A second voice, mostly a sixth above", ABOVE, SIXTHS),
    ]

    def has_room(side: int, wanted: tuple[int, int]) -> bool:
        moved = line.pitch + side * wanted[1]
        return bool(((moved >= max(low, 43)) & (moved <= high)).mean() > 0.8)

    def second(title: str, side: int, wanted: tuple[int, int]) -> Offer:
        notes = second_voice(brief, line, side, wanted)
        part = replace(player, name=player.name if own else "Second voice", notes=notes)
        return Offer(title, (part,), bars, own)

    roomy = [each for each in seconds if has_room(*each[1:])]
    yield from (second(*each) for each in roomy[:2])
    alone = replace(brief.song, parts=(Part("Tune", line),), chords=())
    voice = voice_for(line)
    choirs = harmonise(
        alone,
        brief.key,
        voice=voice,
        chords=brief.chords,
        within=CHOIR_RANGE,
        seed=luck.getrandbits(31),
    )
    titles = "Four parts, like a choir", "Four parts, another way", "Four parts, a third way"
    for title, setting in zip(titles, choirs, strict=False):
        voices = (part for part in setting.parts if part.name[0] != voice)
        parts = (replace(part, notes=brief.within(part.notes), program=CHOIR) for part in voices)
        yield Offer(title, tuple(parts), bars, own=False)
    yield from (second(*each) for each in roomy[2:])


def second_voice(brief: Brief, line: Notes, side: int, wanted: tuple[int, int]) -> Notes:
    """Note against note: Viterbi's cheapest path through the notes within an octave."""
    (low, high), key, apart = playable(brief.player.program), brief.key, np.arange(13)
    pitch = line.pitch[:, None] + side * apart  # [note, distance]
    cost = np.tile(ROUGHNESS * ~np.isin(apart, wanted), (len(line), 1))
    cost += 2 * NEVER * ((pitch < low) | (pitch > high))
    for at, (onset, tune) in enumerate(zip(line.onset.tolist(), line.pitch.tolist(), strict=True)):
        chord = next((each for each in brief.chords if each.start <= onset < each.end), None)
        cost[at] += NEVER * ~np.isin(pitch[at] % 12, scale_under(key, chord))
        if chord and tune % 12 in chord.pitch_classes:  # a passing note may be shadowed by another
            on_beat = onset % brief.bars[0].metre.beat == 0
            cost[at] += (
                OUTSIDE_CHORD
                * (0.4 + 0.6 * on_beat)
                * ~np.isin(pitch[at] % 12, chord.pitch_classes)
            )
    hollow = np.diag(np.isin(apart % 12, PERFECT))
    best, links = cost[0], []
    for at in range(1, len(line)):
        moved = line.pitch[at] - line.pitch[at - 1]
        leap = abs(pitch[at] - pitch[at - 1, :, None])  # [from, to]
        total = (
            best[:, None]
            + 0.6 * np.maximum(leap - max(abs(moved), 2), 0)
            + PARALLELS * hollow * (moved != 0)
        )
        links.append(total.argmin(axis=0))
        best = total.min(axis=0) + cost[at]
    path = [int(best.argmin())]
    for link in reversed(links):
        path.append(int(link[path[-1]]))
    chosen = pitch[np.arange(len(line)), path[::-1]]
    softer = line.velocity * 7 // 8
    return line.replace(
        pitch=chosen, velocity=softer, spelling=list(map(key.spell, chosen.tolist()))
    )
