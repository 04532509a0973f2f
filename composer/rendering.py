"""From an arrangement to notes, and from those notes to their flow."""

from collections.abc import Callable
from dataclasses import replace

import scoring
from composer.arrangement import Arrangement, Source
from lattice.fragments import Fragments, Recomposition, recompose
from music import Song, Tempo


def render(arrangement: Arrangement, fragments_of: Callable[[Source], Fragments]) -> Recomposition:
    """Recompose the arrangement. `fragments_of` fetches a source and takes it apart."""
    (section,) = arrangement.sections
    taken_apart = {source: fragments_of(source) for source in set(section.slots.values())}
    chosen = {kind: getattr(taken_apart[source], kind) for kind, source in section.slots.items()}
    # A song that has no accompaniment, chosen as the texture, asks for none.
    bare = "texture" in chosen and chosen["texture"] is None
    mix = recompose(**chosen, first=section.first, plain=not bare)
    if arrangement.tempo:
        mix = replace(mix, song=replace(mix.song, tempos=(Tempo(0, arrangement.tempo),)))
    return mix


def lead_flow(song: Song, lead: int | None) -> scoring.Flow:
    """The flow between a song's lead part and all its others."""
    leading = [] if lead is None else [lead]
    others = [index for index in range(len(song.parts)) if index != lead]
    return scoring.flow(song.only(*leading), song.only(*others))
