"""A melody as one voice of a choir."""

from dataclasses import replace

import scoring
from composer.accompaniment.proposal import Proposal
from composer.pairing import tune_of
from lattice.rules.chorales import CHOIR_AAHS
from lattice.rules.harmonising import Mind, harmonise
from music import Key, Song
from music.analysis.chords import find_chords
from music.analysis.key import find_key


def four_parts(
    song: Song,
    key: Key | None = None,
    *,
    count: int = 3,
    voice: str | None = None,
    seed: int = 0,
    mind: Mind | None = None,
) -> list[Proposal]:
    """What `harmonise` writes for a song's lead, with the chords that it makes and its flow."""
    key, tune, found = key or find_key(song), tune_of(song), []
    for setting in harmonise(song, key, count=count, voice=voice, seed=seed, mind=mind):
        lead = [part.notes for part in setting.parts].index(tune)
        rest = setting.only(*(at for at in range(len(setting.parts)) if at != lead))
        sung = replace(
            setting,
            parts=tuple(replace(part, program=CHOIR_AAHS) for part in setting.parts),
            chords=find_chords(tune, rest.pitched, setting.bars, key),
        )
        found.append(Proposal(sung, lead, key, scoring.flow(setting.only(lead), rest)))
    return found
