"""From an arrangement to notes, and from those notes to their flow."""

from collections.abc import Callable
from dataclasses import replace

import scoring
from composer.arrangement import Arrangement, Source
from lattice.fragments import Fragments, Recomposition, recompose
from music import Song, Tempo
from scoring import reasons

NO_TUNE = "There is no tune yet. Add a melody or a rhythm for the backing to answer."
NO_BACKING = "Nothing answers the tune yet. Add a harmony, a bass or a texture with pitches."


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
    flow = scoring.flow(song.only(*leading), song.only(*others))
    if len(song.pitched) and flow.reason in (reasons.SILENT, reasons.DRUMS):
        return replace(flow, reason=NO_TUNE if lead is None else NO_BACKING)
    return flow
