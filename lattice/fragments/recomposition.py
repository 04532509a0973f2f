"""Make one song from the fragments of several."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lattice.fragments.alone import pulse, signatures, tap
from lattice.fragments.backing import back
from lattice.fragments.brief import Brief
from lattice.fragments.concessions import Concession
from lattice.fragments.dynamics import Loudness
from lattice.fragments.kinds import (
    Bass,
    Contour,
    Drums,
    Dynamics,
    Form,
    Fragments,
    Harmony,
    Melody,
    Rhythm,
    Texture,
)
from lattice.fragments.layout import lay_out
from lattice.fragments.order import Kind, ranked
from lattice.fragments.outline import Outline
from lattice.fragments.parts import (
    MELODY_VELOCITY,
    NEW_NOTE_VELOCITY,
    Player,
    Role,
    finish,
    in_range,
    lead_player,
)
from lattice.fragments.style import Style
from lattice.fragments.timing import pickup_of
from music import Key, KeySignature, Notes, Song
from music.ranges import fold_into_range

ROLE_SOURCES: dict[Role, Kind] = {"bass": "texture", "texture": "texture", "drums": "drums"}


@dataclass(frozen=True)
class Recomposition:
    """`roles` has one entry for each of the song's parts. A lead is the first.

    No two parts share a name, and a part's name depends only on the fragment that it comes from.
    """

    song: Song
    roles: tuple[Role, ...]
    key: Key
    concessions: tuple[Concession, ...]
    bars: int  # full bars, though the last be silent; a pickup is not counted

    @property
    def has_lead(self) -> bool:
        return "lead" in self.roles


def recompose(
    *,
    melody: Melody | None = None,
    contour: Contour | None = None,
    rhythm: Rhythm | None = None,
    harmony: Harmony | None = None,
    bass: Bass | None = None,
    texture: Texture | None = None,
    drums: Drums | None = None,
    dynamics: Dynamics | None = None,
    form: Form | None = None,
    priority: Sequence[Kind] = (),
    fixed_chords: bool = False,
    key: Key | None = None,
    metre: tuple[int, int] | None = None,
    bars: int | None = None,
    ending: bool = True,
    style: Style | None = None,
    plain: bool = True,
) -> Recomposition:
    """A song with the given fragments, any of which may be missing.

    The first of melody, contour, harmony, bass, rhythm, texture and drums gives the key and the
    length, unless `key`, a `form` or `bars` says otherwise. `priority` lists kinds in the order in
    which they win a conflict. Without `ending`, the song runs on at its last bar line. A harmony
    that has no texture to play it is sounded as held chords over a bass, unless `plain` is false.
    With `fixed_chords` the harmony never gives way, though nothing need give way to it either.
    Raises `ValueError` for a kind, a metre or a number of bars that cannot be.
    """
    ranking = ranked(priority)
    base = melody or contour or harmony or bass or rhythm or texture or drums or form or dynamics
    if base is None:
        return Recomposition(Song(), (), key or Key(0), (), bars or 0)
    chosen = Fragments(
        base.frame, melody, contour, rhythm, harmony, bass, texture, drums, dynamics, form
    )
    squeeze = ranking.index("melody") < ranking.index("rhythm")
    plan, chosen = lay_out(chosen, key, metre, bars, ending, squeeze)
    outline = Outline.of(Brief(chosen, plan, ranking, style or Style.plain(), fixed_chords))
    pitched = bool(melody or contour or harmony or bass or texture)
    lead = _lead(outline, pitched)
    backing, given_up = back(outline, lead.part.notes, plain)
    players, strayed = _finished([lead, *backing], outline)

    frame, parts = plan.frame, tuple(player.part for player in players)
    song = Song(
        parts=parts,
        metres=frame.metres,
        tempos=frame.tempos,
        keys=(KeySignature(0, frame.key.fifths, frame.key.mode),),
        chords=outline.chords.chords() if pitched else (),
        until=frame.end,
        pickup=pickup_of(frame, min((int(p.notes.onset[0]) for p in parts), default=frame.end)),
    )
    concessions = sorted(outline.concessions + plan.repeats() + given_up + strayed)
    roles = tuple(player.role for player in players)
    return Recomposition(song, roles, frame.key, tuple(concessions), frame.full_bars)


def _lead(outline: Outline, pitched: bool) -> Player:
    """The tune. Where no fragment has pitches, something simple lets the others be heard."""
    chosen, frame, line = outline.brief.chosen, outline.brief.frame, outline.line
    if source := chosen.melody or chosen.contour or chosen.rhythm:
        velocity = np.where(line.new, NEW_NOTE_VELOCITY, MELODY_VELOCITY)
        pitch = line.pitch if pitched else tap(line.onset, frame)
        notes = Notes(line.onset, line.end - line.onset, pitch, velocity, line.spelling)
        program = source.frame.lead_program
        # A made-up tune has no register of its own, so it takes its instrument's.
        return lead_player(notes if chosen.melody else fold_into_range(notes, program), program)
    if pitched or chosen.drums:
        return lead_player(Notes())
    return lead_player(signatures(frame) if chosen.form else pulse(frame))


def _finished(players: list[Player], outline: Outline) -> tuple[list[Player], list[Concession]]:
    brief, finished, concessions = outline.brief, [], []
    dynamics = brief.chosen.dynamics
    loudness = dynamics and Loudness.of(dynamics, brief.warps["dynamics"])
    for player in (each for each in players if len(each.part.notes)):
        # A song that is put back together is left as it was, whatever it asks of its players.
        if not (brief.is_round_trip and _is_own(player, brief)):
            player, strayed = in_range(player, brief.frame)
            concessions += strayed
        player = finish(player, outline.chords, brief.frame)
        if loudness:
            kind = ROLE_SOURCES.get(player.role, "melody" if brief.chosen.melody else "rhythm")
            notes, at_home = player.part.notes, brief.together("dynamics", kind)
            if player.part.drums:
                velocity = loudness.of_drums(notes, at_home)
            else:
                velocity = loudness.of_part(notes, player.source, at_home)
            player = player.playing(notes.replace(velocity=velocity))
        finished.append(player)
    return finished, concessions


def _is_own(player: Player, brief: Brief) -> bool:
    """Whether a part plays its song's very notes, given that every fragment is from that song."""
    if player.role == "lead":
        return bool(brief.chosen.melody)
    return bool(brief.chosen.texture and brief.chosen.harmony)
