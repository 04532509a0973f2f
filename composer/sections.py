"""One section as notes: its fragments recomposed, and its written parts laid over them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from composer.arrangement import (
    FOR_KEY,
    FOR_LENGTH,
    FOR_METRE,
    MOST_BARS,
    Arrangement,
    Section,
    Source,
    Written,
)
from composer.progressions import lay_chords
from lattice.fragments import (
    Concession,
    Fragments,
    Frame,
    Kind,
    Recomposition,
    Role,
    Style,
    decompose,
    recompose,
)
from music import QUARTER, Analysis, Key, KeySignature, Metre, Notes, Part, Song, Tempo, analyse
from music.time import Ints, ticks

EMPTY_BARS = 4  # the length of a section that has nothing in it yet
GIVES: dict[Role, Kind] = {"lead": "melody", "bass": "bass", "texture": "texture", "drums": "drums"}


def _no_style(name: str) -> Style:
    raise LookupError(f"there is no style called {name}")


@dataclass(frozen=True)
class Library:
    """Fetches what an arrangement names. A name must always give the same thing."""

    fragments: Callable[[Source], Fragments]
    style: Callable[[str], Style] = _no_style


@dataclass(frozen=True)
class Passage(Recomposition):
    """A section played once."""

    written: tuple[str | None, ...]  # for each part, its id if someone wrote it

    @property
    def start(self) -> int:
        """The tick of bar 1, from which written notes count. A pickup comes before it."""
        return self.song.bars[0].end if self.song.pickup else 0


@dataclass(frozen=True)
class _Recipe:
    """All that a recomposition depends on, so that other edits find it already made."""

    slots: tuple[tuple[Kind, Source], ...]
    chords: tuple[tuple[int, str], ...]
    tune: Notes  # written parts that the fragments follow
    bass: Notes
    priority: tuple[Kind, ...]
    key: Key
    metre: Metre
    bars: int
    in_metre: bool  # whether the metre, and the bars, are imposed on the fragments
    to_length: bool
    ending: bool
    style: str | None


def render_section(
    arrangement: Arrangement, section_id: str, library: Library, ending: bool = False
) -> Passage:
    """The section as it sounds when more follows or, with `ending`, when it closes the song."""
    section = arrangement.sections[section_id]
    order = sorted(section.parts, key=lambda id: (section.parts[id].position, id))
    written = {id: notes_of(section.parts[id]) for id in order}
    recipe = _recipe(arrangement, section, written, library, ending)
    made = _recompose(recipe, library)

    bars = made.bars if made.song.parts and not recipe.to_length else recipe.bars
    song = made.song if made.song.parts else Song(metres=(recipe.metre,), chords=made.song.chords)
    start = song.bars[0].end if song.pickup else 0
    longest = max(metre.bar for metre in song.metres)
    end = replace(song, until=start + bars * longest).bars[bars - 1 + bool(start)].end

    # A written tune or bass takes the place of one that would only have been made up.
    taken = {part.role for part in section.parts.values() if part.notes and not part.instead}
    displaced = {"lead"} if len(recipe.tune) else set()
    displaced |= taken & {"bass"} - section.slots.keys()
    parts: list[tuple[Role, Part, str | None]] = [
        (role, part, None)
        for role, part in zip(made.roles, made.song.parts, strict=True)
        if role not in displaced
    ]
    concessions = list(made.concessions)
    for id, notes in written.items():
        own, heard = section.parts[id], notes.cut(0, end - start)
        if len(heard) < len(notes):
            text = f"{own.name} goes on after this bar. Make the section longer to hear it all"
            concessions.append(Concession(bars, text, GIVES[own.role]))
        heard = heard.replace(onset=heard.onset + start)
        if own.instead and (host := next((p for p in parts if p[::2] == (own.role, None)), None)):
            parts.remove(host)
            line = host[1].notes
            heard = Notes.join([line[~meant_for(own.instead, line.onset, song)], heard])
            text = f"The {GIVES[own.role]} gave way to {own.name}. Remove that part to hear it"
            concessions.append(Concession(min(*own.instead, bars), text, GIVES[own.role]))
        parts.append((own.role, Part(own.name, heard, own.program, own.role == "drums"), id))
    parts.sort(key=lambda entry: entry[0] != "lead")
    signature = KeySignature(0, recipe.key.fifths, recipe.key.mode)
    return Passage(
        song=replace(song, parts=tuple(p[1] for p in parts), keys=(signature,), until=end),
        roles=tuple(p[0] for p in parts),
        key=recipe.key,
        concessions=tuple(concessions),
        bars=bars,
        written=tuple(p[2] for p in parts),
    )


def notes_of(part: Written) -> Notes:
    onset, duration, pitch, velocity = np.array([*part.notes.values()]).reshape(-1, 4).T
    return Notes(ticks(onset), ticks(duration), pitch, velocity)


def meant_for(bars: Sequence[int], onsets: Ints, song: Song) -> NDArray[np.bool_]:
    """Which notes begin in those bars. One played just ahead of a bar line belongs after it."""
    passed = np.searchsorted([bar.end for bar in song.bars], onsets + QUARTER // 8)
    return np.isin(song.bars[0].number + passed, bars)


def song_key(arrangement: Arrangement, library: Library) -> Key:
    if arrangement.key:
        return arrangement.key.key
    frames = (_frame(arrangement.sections[id], FOR_KEY, library) for id in arrangement.order)
    return next((frame.key for frame in frames if frame), Key(0))


def section_key(arrangement: Arrangement, section: Section, library: Library) -> Key:
    if section.key:
        return section.key.key
    # A texture plays any chord, so it has no say in the mode.
    key, frame = song_key(arrangement, library), _frame(section, FOR_KEY[:-1], library)
    own = section.mode or (frame.key.mode if frame else key.mode)
    return key if arrangement.one_mode else Key(key.fifths, own)


def own_metre(section: Section, library: Library) -> tuple[Metre, bool]:
    """The time signature of most of its fragments' bars, and whether it is that of them all."""
    if frame := _frame(section, FOR_METRE, library):
        return frame.metre, len({str(metre) for metre in frame.metres}) == 1
    return Metre(0, 4, 4), True


def _frame(section: Section, kinds: tuple[Kind, ...], library: Library) -> Frame | None:
    source = next((section.slots[kind] for kind in kinds if kind in section.slots), None)
    return library.fragments(source).frame if source else None


def _recipe(
    arrangement: Arrangement,
    section: Section,
    written: dict[str, Notes],
    library: Library,
    ending: bool,
) -> _Recipe:
    slots = {k: s for k, s in section.slots.items() if k != "harmony" or not section.chords}
    metre, steady = (
        (Metre(0, *section.metre), True) if section.metre else own_metre(section, library)
    )
    measured = _frame(section, FOR_LENGTH, library)
    natural = measured.full_bars if measured else EMPTY_BARS
    # It grows to hold what is written in it.
    reach = [int(bar) for bar in section.chords]
    if steady:
        reach += [-(-int(n.onset[-1] + 1) // metre.bar) for n in written.values() if len(n)]
    bars = section.bars or min(max([natural, *reach]), MOST_BARS)

    def guide(role: Role, wanted: bool) -> Notes:
        found = (notes for id, notes in written.items() if section.parts[id].role == role)
        return Notes.join(found).cut(0, bars * metre.bar) if wanted else Notes()

    has_chords = bool(section.chords) or "harmony" in slots
    has_tune = bool(slots.keys() & {"melody", "contour", "rhythm"})
    tune = guide("lead", not has_tune and (has_chords or "texture" in slots))
    patched = any(part.role == "bass" and part.instead for part in section.parts.values())
    bass = guide("bass", not (has_chords or patched) and "bass" not in slots and "texture" in slots)
    followed = bool(section.chords or len(tune) or len(bass))
    return _Recipe(
        slots=tuple(sorted(slots.items())),
        chords=tuple(sorted((int(bar), text) for bar, text in section.chords.items())),
        tune=tune,
        bass=bass,
        priority=() if len(tune) else section.priority,  # by default, the tune wins
        key=section_key(arrangement, section, library),
        metre=metre,
        bars=bars,
        in_metre=followed or section.metre is not None,
        to_length=followed or section.bars is not None or bars != natural,
        ending=ending,
        style=arrangement.style,
    )


@lru_cache(maxsize=512)
def _recompose(recipe: _Recipe, library: Library) -> Recomposition:
    chosen: dict[str, Any] = {
        kind: getattr(library.fragments(source), kind) for kind, source in recipe.slots
    }
    blank = Song(metres=(recipe.metre,), until=recipe.bars * recipe.metre.bar)
    # What is written has no tempo of its own to impose.
    if paced := next(filter(None, map(chosen.get, FOR_METRE)), None):
        blank = replace(blank, tempos=(Tempo(0, paced.frame.qpm),))
    if chords := lay_chords(dict(recipe.chords), recipe.key, recipe.metre, recipe.bars):
        sheet = replace(blank, chords=chords)
        chosen["harmony"] = decompose(sheet, Analysis(None, recipe.key, chords)).harmony
    if len(recipe.tune):
        tune = replace(blank, parts=(Part("Tune", recipe.tune),))
        own = decompose(tune, Analysis(0, recipe.key, chords or analyse(tune).chords))
        chosen |= {"melody": own.melody, "rhythm": own.rhythm}
        if chords:
            chosen["harmony"] = own.harmony  # fragments of one song never bend each other
    if len(recipe.bass):
        line = replace(blank, parts=(Part("Bass", recipe.bass),))
        chosen["bass"] = decompose(line, Analysis(None, recipe.key, analyse(line).chords)).bass
    # A form reorders everything, and what people wrote has to stay where they put it.
    formless = bool(chords or len(recipe.tune)) and chosen.pop("form", None)
    made = recompose(
        **chosen,
        priority=recipe.priority,
        fixed_chords=bool(chords),
        key=recipe.key,
        metre=(recipe.metre.numerator, recipe.metre.denominator) if recipe.in_metre else None,
        bars=recipe.bars if recipe.to_length else None,
        ending=recipe.ending,
        style=library.style(recipe.style) if recipe.style else None,
        # A song that has no accompaniment, chosen as the texture, asks for none.
        plain=chosen.get("texture", True) is not None,
    )
    # A written tune is played as it stands, whatever became of the copy that led the backing.
    unheard = ("melody", "rhythm") if len(recipe.tune) else ()
    concessions = [each for each in made.concessions if each.kind not in unheard]
    if formless:
        concessions.insert(0, Concession(1, "The form gave way to what is written here", "form"))
    return replace(made, concessions=tuple(concessions))
