"""From a song's lead to its settings."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lattice.rules.collection import Collection, Piece
from lattice.rules.harmonising.costs import BARRED, RANGES, note_costs
from lattice.rules.harmonising.hymnal import hymnal
from lattice.rules.harmonising.passing import voices_of
from lattice.rules.harmonising.search import Mind, search
from lattice.rules.harmonising.skeleton import Skeleton, skeleton
from lattice.rules.voices import CHOIR
from music import Chord, Key, Notes, Part, Song
from music.analysis.key import find_key
from music.analysis.lead import find_lead, pitched_parts, top_line
from music.pitch import UNSPELLED

NAMES = dict(zip("SATB", (name.title() for name in CHOIR), strict=True))
MOST_CHORDS = 2_000
MOST_SETTINGS = 12
SPARE = 2  # settings written in case some come out alike
WHIM = 2.0  # bits: how far each later setting leans to bass notes of its own


def voice_for(line: Notes, voices: str = "SATB") -> str:
    """The voice that leaves room for the others: a low line has them above it."""
    height = line.pitch.mean()
    return "S" if height >= 62 else "T" if height >= 54 and "T" in voices else voices[-1]


def harmonise(
    song: Song,
    key: Key | None = None,
    *,
    count: int = 3,
    voice: str | None = None,
    chords: Sequence[Chord] = (),
    within: tuple[int, int] | None = None,
    seed: int = 0,
    mind: Mind | None = None,
) -> list[Song]:
    """Up to `count` different settings of a song's lead, with a part for each voice.

    The lead is `voice`, note for note. The others keep to any `chords`, and to the lowest and
    highest pitch of `within`. The rules are those of Bach's chorales, unless a `mind` is given.
    """
    if (lead := find_lead(song)) is None:
        raise ValueError("this song has no melody to harmonise")
    if not 1 <= count <= MOST_SETTINGS:
        raise ValueError(f"ask for 1 to {MOST_SETTINGS} settings, not {count}")
    mind, key, notes = mind or hymnal(), key or find_key(song), song.parts[lead].notes
    voices = mind.space.voices
    if len(voices) < 2:
        raise ValueError("these rules are about a single line, so they cannot harmonise one")
    tune = notes[top_line(notes, accompanies_itself=pitched_parts(song) == [lead])]
    voice = voice or voice_for(tune, voices)
    (axis,) = mind.space.axes(voice)
    line = tune.replace(duration=np.minimum(tune.duration, np.diff(tune.onset, append=song.end)))
    plan = skeleton(line, song, chords)
    if len(plan) > MOST_CHORDS:
        raise ValueError(f"a setting has at most {MOST_CHORDS:,} chords, not {len(plan):,}")

    music = _as_taught(plan, key, voices, voice)
    random, costs = np.random.default_rng(seed), {}
    for name, span in zip(voices, mind.space.ranges, strict=True):
        if name != voice:
            pitches = np.array(span) - music.pieces[0].shift
            cost = note_costs(plan, key, voices, voice, name, pitches)
            cost += 3 * BARRED * (pitches != pitches.clip(*within or (0, 127)))
            costs[name] = np.tile(cost, (count + SPARE, 1, 1))
    # The lowest new voice does most to choose the chords, so that is where settings are parted.
    lowest = list(costs)[-1]
    whims = WHIM * random.gumbel(size=(count + SPARE, len(plan), 12))
    whims[0] *= bool(seed)
    costs[lowest] -= whims[:, :, np.arange(costs[lowest].shape[2]) % 12]

    found = {pitch.tobytes(): pitch for pitch in search(mind, music, plan, key, voice, costs)}
    settings = []
    for pitch in list(found.values())[:count]:
        lines = zip(voices, voices_of(plan, pitch, axis, tune, key), strict=True)
        parts = tuple(Part(NAMES[name], notes) for name, notes in lines)
        settings.append(replace(song, parts=parts, chords=()))
    return settings


def _as_taught(plan: Skeleton, key: Key, voices: str, voice: str) -> Collection:
    """The line as the rules know music: in C major or A minor, and in its voice's range."""
    shift = (6 - key.tonic + (9 if key.mode == "minor" else 0)) % 12 - 6
    moved = plan.main + shift
    moved += 12 * round(float(np.mean(RANGES[voice]) - moved.mean()) / 12)
    pitch = np.repeat(moved[:, None], len(voices), axis=1)
    return Collection(
        (Piece("line", "Line", key.mode, shift, len(plan)),),
        pitch=pitch,
        onset=plan.start[:, None] + 0 * pitch,
        spelling=np.full_like(pitch, UNSPELLED),
        tick=plan.start,
        duration=plan.end - plan.start,
        bar=np.cumsum(plan.beat == plan.beat.max()),
        beat=plan.beat,
        fermata=plan.pause.astype(np.int64),
        history=np.arange(len(plan)),
    )
