"""Everything that plays under the lead: a texture or else plain chords, and the drums."""

import numpy as np

from lattice.fragments.accompaniment import accompany
from lattice.fragments.concessions import Concession
from lattice.fragments.drums import kicks, play_drums
from lattice.fragments.matching import LONGEST_LOOP
from lattice.fragments.order import Kind
from lattice.fragments.outline import Outline
from lattice.fragments.parts import Player, bass_player, chord_player, drum_players, texture_players
from lattice.fragments.plain import plain_bass, plain_chords, struck_again
from lattice.fragments.plan import stops
from lattice.fragments.segments import NO_BASS
from music import Notes
from music.time import Ints


def back(outline: Outline, lead: Notes, plain: bool) -> tuple[list[Player], list[Concession]]:
    """With `plain`, a harmony that has no texture is held over a bass."""
    brief, chords = outline.brief, outline.chords
    chosen, frame = brief.chosen, brief.frame
    kits, beat, concessions = [], np.zeros(0, dtype=np.int64), list[Concession]()
    if drums := chosen.drums:
        stop = _stop(outline, "drums", drums.hits.onset)
        hits, concessions = play_drums(drums, brief.warps["drums"], stop)
        kits, beat = drum_players(hits, np.unique(drums.hits.part), drums.frame), kicks(hits)

    if texture := chosen.texture:
        stop = _stop(outline, "texture", texture.figures.onset)
        played, given_up = accompany(texture, outline, lead, stop)
        return texture_players(played, texture) + kits, concessions + given_up
    if plain and chosen.harmony:
        bass = struck_again(plain_bass(chords, outline.bass, lead, outline.ending, frame), beat)
        held = plain_chords(chords.joined(frame), lead, frame)
        return [chord_player(held), bass_player(bass, bool(drums)), *kits], concessions
    given = chords[outline.bass != NO_BASS]
    bass = Notes(given.start, given.end - given.start, outline.bass[outline.bass != NO_BASS])
    return [bass_player(struck_again(bass, beat), bool(drums)), *kits], concessions


def _stop(outline: Outline, kind: Kind, onset: Ints) -> int | None:
    """When a donor must stop to end the piece, or None if it has an ending of its own."""
    brief = outline.brief
    warp, donor = brief.warps[kind], brief.warps[kind].donor
    at_home = warp.origins[-1] == brief.frame.origins[-1]
    last = donor.closes and warp.matched[-1] == len(donor.bars) - 1
    ends_itself = last and (donor.full_bars > LONGEST_LOOP or stops(donor, onset))
    return None if outline.ending is None or at_home or ends_itself else outline.ending.stop
