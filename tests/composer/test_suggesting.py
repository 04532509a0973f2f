from dataclasses import replace

import pytest

from composer import KINDS, Arrangement, Library, Section, Source, Written, lead_flow
from composer.sketches import Catalogue
from composer.suggesting import Candidate, suggest
from music import QUARTER, Chord, Notes, Part, Song
from music.starters import STARTERS
from tests.support.random_songs import random_song

BEAT = {str(at): (at, 0.25, 36, 100) for at in (0, 1.5, 3, 4, 5.5, 7, 8, 9.5, 11, 12, 13.5, 15)}
ARPEGGIOS = [69, 72, 76, 72, 65, 69, 72, 69, 64, 67, 72, 67, 62, 67, 71, 67]  # Am F C G


class Shelf:
    def __init__(self, songs):
        catalogue = Catalogue.of(songs)
        self.library = Library(catalogue.fragments_of)
        self.songs = {
            id: Candidate(sketch, [kind for kind in KINDS if getattr(fragments, kind)])
            for id, sketch in catalogue.sketches.items()
            for fragments in [catalogue.fragments_of(Source(song=id))]
        }

    def suggest(self, kind, slots=(), page=0, **fields):
        slots = {each: Source(song=song) for each, song in dict(slots).items()}
        section = Section(name="Verse", position=0, slots=slots, **fields)
        shelf = dict.fromkeys((source.song for source in slots.values()), 0)
        arrangement = Arrangement(shelf=shelf, sections={"a": section})
        return suggest(arrangement, "a", kind, self.songs, self.library, page)


@pytest.fixture(scope="module")
def starters():
    slugs = [
        "twinkle",
        "ode-to-joy",
        "night-bus",
        "open-windows",
        "mercado",
        "slow-tide",
        "greensleeves",
    ]
    return Shelf({slug: STARTERS[slug].load() for slug in slugs})


def sheet(*chords):
    """A lead sheet's chords, a bar each, under a tune that only holds their roots."""
    bar = 4 * QUARTER
    roots = Notes([bar * at for at in range(len(chords))], bar, [60 + root for root, _ in chords])
    laid = tuple(Chord(bar * at, bar * (at + 1), *chord) for at, chord in enumerate(chords))
    return Song((Part("Melody", roots),), chords=laid)


def kit(*beats):
    hits = Notes([round((4 * bar + at) * QUARTER) for bar in range(4) for at in beats], 100, 36)
    return Song((Part("Drums", hits, drums=True),))


def written(role, notes):
    return {"own": Written(name="Mine", role=role, notes=notes)}


@pytest.mark.parametrize("kind", KINDS)
def test_every_slot_gets_different_fits_in_the_order_of_their_scores(starters, kind):
    slots = dict.fromkeys(["melody", "rhythm", "harmony"], "open-windows") | {"texture": "mercado"}
    found = starters.suggest(kind, slots)
    assert found.basis == (kind if kind in ("drums", "dynamics") else "flow")
    assert (
        len({each.passage.song for each in found.best} - {found.now.passage.song})
        == len(found.best)
        > 2
    )
    scores = [each.score for each in found.best]
    if found.basis == "flow":
        assert scores == [lead_flow(each.passage).total for each in found.best]
    assert scores == sorted(scores, reverse=True)


def test_the_chords_for_a_written_tune_are_found_in_the_middle_of_a_song():
    c, f, g, am, dm = (0, "major"), (5, "major"), (7, "major"), (9, "minor"), (2, "minor")
    filler = [c, g, dm, c]
    songs = {f"other-{n}": sheet(*filler[n % 4 :], *filler[: n % 4], g, c) for n in range(30)}
    songs["wanted"] = sheet(*filler * 3, am, f, c, g, *filler)
    tune = {str(at): (at, 1, pitch, 90) for at, pitch in enumerate(ARPEGGIOS)}
    found = Shelf(songs).suggest("harmony", parts=written("lead", tune))
    assert found.basis == "flow"
    assert found.best[0].slots == {"harmony": Source(song="wanted", bars=(13, 16))}
    assert found.best[0].passage.song.parts[0].notes.pitch.tolist() == ARPEGGIOS


def test_drums_that_strike_with_a_written_bass_come_first():
    shelf = Shelf({"four": kit(0, 1, 2, 3), "tresillo": kit(0, 1.5, 3), "off": kit(0.25, 2.75)})
    bass = {id: (at, 1, 40, 90) for id, (at, *_) in BEAT.items()}
    found = shelf.suggest("drums", parts=written("bass", bass))
    assert [each.slots["drums"].song for each in found.best] == ["tresillo", "four", "off"]
    assert found.best[-1].fit == 0


@pytest.mark.parametrize(
    ("kind", "section", "basis"),
    [
        ("texture", {}, "empty"),
        ("bass", {"slots": {"drums": "mercado"}}, "drums alone"),
        ("melody", {"parts": written("drums", BEAT)}, "drums alone"),
        ("rhythm", {"slots": {"melody": "twinkle"}}, "too little"),
        ("bass", {"chords": {"1": "Am", "2": "F", "3": "C", "4": "G"}}, "flow"),
    ],
)
def test_it_says_when_flow_cannot_judge(starters, kind, section, basis):
    found = starters.suggest(kind, **section)
    assert found.basis == basis
    assert {(each.flow is None, each.fit is None) for each in found.best} == {
        (basis != "flow", basis == "flow")
    }


def test_a_melody_brings_its_rhythm_unless_another_has_been_chosen(starters):
    backed = {"melody": "twinkle", "harmony": "twinkle"}
    for rhythm, filled in (("twinkle", {"melody", "rhythm"}), ("mercado", {"melody"})):
        assert (
            starters.suggest("melody", backed | {"rhythm": rhythm}).best[0].slots.keys() == filled
        )


def test_a_song_is_offered_only_for_the_fragments_that_it_names(starters):
    shelf = Shelf({"saved": STARTERS["night-bus"].load()})
    shelf.songs["saved"] = shelf.songs["saved"]._replace(kinds=["melody"])
    assert shelf.suggest("drums").best == []
    assert shelf.suggest("melody").best[0].slots.keys() == {"melody"}


def test_later_pages_try_other_passages_until_there_are_none(starters):
    slots = {"melody": "twinkle", "rhythm": "twinkle"}
    first, second, last = (starters.suggest("harmony", slots, page) for page in (0, 1, 50))
    assert first.more
    assert second.best
    assert not [a for a in first.best for b in second.best if a.slots == b.slots]
    assert (last.best, last.more) == ([], False)


def test_typed_chords_leave_no_harmony_to_suggest(starters):
    with pytest.raises(ValueError, match="typed chords"):
        starters.suggest("harmony", chords={"1": "Am"})


@pytest.mark.parametrize("seed", range(9))
def test_any_library_can_be_searched_for_any_section(seed):
    songs = {str(n): random_song(10 * seed + n) for n in range(6)}
    shelf = Shelf({id: replace(song, title=id) for id, song in songs.items() if song.bars})
    slots = {kind: id for id, song in shelf.songs.items() for kind in song.kinds[int(id) :: 4]}
    for each in shelf.suggest(KINDS[seed], slots).best:
        assert (each.flow.total > -10) if each.flow else (0 <= each.fit <= 1)


def test_copies_of_one_song_do_not_crowd_out_the_others():
    songs = {f"copy-{n}": kit(0, 1, 2, 3) for n in range(20)} | {"other": kit(0, 1.5, 3)}
    found = Shelf(songs).suggest("drums")
    assert [each.slots["drums"].song for each in found.best] == ["copy-0", "other"]


def test_melodies_are_suggested_around_bars_that_are_written_over_but_not_under_them_all(starters):
    def asked(*instead):
        patch = Written(name="Mine", role="lead", notes={"0": (0, 4, 72, 80)}, instead=instead)
        slots = dict.fromkeys(["melody", "rhythm", "harmony"], "open-windows")
        return starters.suggest("melody", slots, parts={"own": patch})

    found = asked(1)
    assert (found.basis, len(found.best)) == ("flow", 6)
    with pytest.raises(ValueError, match="Mine is written over every bar"):
        asked(*range(1, 9))
