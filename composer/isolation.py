"""One fragment as a song of its own, to be heard alone or handed to someone else.

Taking that song apart gives the fragment back. Whatever else it needs in order to be a song is made
up, so it says nothing more of its source. The exception is a texture, which is played on its own
chords and bass.
"""

from dataclasses import dataclass, replace

import numpy as np

from lattice.fragments import BELOW, Dynamics, Fragments, Frame, Join, Kind, Role, recompose
from lattice.fragments.kinds import LEAD
from music import Analysis, Chord, KeySignature, Notes, Part, Song, Text

MIDDLE_C = 60


@dataclass(frozen=True)
class Isolated:
    song: Song
    analysis: Analysis
    roles: tuple[Role, ...]


def kinds_in(name: Kind | Join) -> list[Kind]:
    """A kind itself, or the fewest kinds that make up a join."""
    match name:
        case "lead" | "chords" | "accompaniment" | "song":
            return [kind for lower in BELOW[name] for kind in kinds_in(lower)]
    return [name]


def isolate(fragments: Fragments, name: Kind | Join) -> Isolated:
    """Raises ValueError where the song has no such fragment."""
    if not any(getattr(fragments, kind) for kind in kinds_in(name)):
        raise ValueError(f"these bars have no {name}")
    frame = fragments.frame
    chords: tuple[Chord, ...] = ()
    if name == "dynamics" and fragments.dynamics:
        song, roles = _drone(fragments.dynamics)
    else:
        kinds = kinds_in("accompaniment" if name == "texture" else name)
        # A tune that is made up for a contour would leave it in order to end at home.
        mix = recompose(**{k: getattr(fragments, k) for k in kinds}, ending=name != "contour")
        song, roles = mix.song, mix.roles
        chords = song.chords if "harmony" in kinds else ()
    song = replace(song, chords=chords, pickup=frame.pickup, until=frame.end)
    if name == "form":
        song = replace(song, texts=_section_marks(frame))
    if name == "bass":  # a bass is found by its chords, so each note is given one
        line = song.pitched
        rows = np.column_stack([line.onset, line.end, line.pitch % 12]).tolist()
        chords = tuple(Chord(onset, end, root, "major") for onset, end, root in rows)
    lead = roles.index("lead") if "lead" in roles else None
    return Isolated(song, Analysis(lead, frame.key, chords), roles)


def _section_marks(frame: Frame) -> tuple[Text, ...]:
    return tuple(
        Text(frame.bars[last - section.bars + 1].start, "section", section.label)
        for section, last in zip(frame.sections, frame.section_ends.tolist(), strict=True)
    )


def _drone(dynamics: Dynamics) -> tuple[Song, tuple[Role, ...]]:
    """Every note at its own time and loudness, but on the home note, its fifth or an octave.

    `recompose` would play the levels on a plain pulse, which loses the accents between beats.
    """
    frame, touches = dynamics.frame, dynamics.touches
    velocity = np.array(dynamics.levels)[frame.bar_at(touches.onset)] + touches.deviation
    rung = np.minimum(touches.rank, 5)
    pitch = MIDDLE_C + frame.key.tonic - 12 * (touches.part != LEAD) + rung // 2 * 12 + rung % 2 * 7
    parts, roles = [], list[Role]()
    for part in np.unique(touches.part).tolist():
        own = touches.part == part
        onset = touches.onset[own]
        stops = np.union1d(onset, frame.beats)
        duration = stops[np.searchsorted(stops, onset, side="right")] - onset
        parts.append(Part("Piano", Notes(onset, duration, pitch[own], velocity[own])))
        roles.append("lead" if part == LEAD else "texture")
    signature = KeySignature(0, frame.key.fifths, frame.key.mode)
    return Song(tuple(parts), frame.metres, frame.tempos, (signature,)), tuple(roles)
