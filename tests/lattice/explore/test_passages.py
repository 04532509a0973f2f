from dataclasses import replace

import numpy as np
import pytest

from lattice import explore
from lattice.rules import collect, slice_song
from music import QUARTER, Key
from music.starters import STARTERS
from tests.lattice.names.samples import (
    C_MAJOR,
    G7_OVER_B,
    chorale_songs,
    some_chorales,
    song_of,
    starters,
    written,
)

PARALLELS = "SB.relative_given_SB.diff.mod12.back1"
CROSSED = "C5 E4 G4 C3"


def test_marked_notes_are_at_the_pitch_of_the_source():
    song = song_of([C_MAJOR] * 5 + [G7_OVER_B] + [C_MAJOR] * 10, up=2)
    music = collect([slice_song(song, "in-d", Key(2))])
    (found,) = explore.passages(music, "B.mod12_given_S.back1", "11").items
    assert (found.piece, found.key, found.caption) == ("in-d", "D major", "C5 → B")
    assert (found.marked, found.given) == (((5 * QUARTER, 49),), ((4 * QUARTER, 74),))
    assert (found.first_bar, found.bar, found.last_bar) == (1, 2, 3)


@pytest.mark.parametrize("id", ["SAB.figured-bass", PARALLELS, "S.steps_given_S.steps.back2"])
@pytest.mark.parametrize("real", ["chorales", "starters"])
def test_every_marked_note_is_in_its_song_and_inside_the_bars(id, real):
    music = some_chorales() if real == "chorales" else starters(3)
    cells = [bar.label.key for bar in explore.histogram(music, id, explore.ALL, most=5).bars]
    found = [p for cell in cells for p in explore.passages(music, id, cell, count=50).items]
    assert len(found) > 50
    for passage in found:
        song = (
            chorale_songs()[passage.piece] if real == "chorales" else STARTERS[passage.piece].load()
        )
        start, end = song.span(passage.first_bar, passage.last_bar)
        notes = zip(song.pitched.onset.tolist(), song.pitched.pitch.tolist(), strict=True)
        assert {*passage.marked, *passage.given} <= {n for n in notes if start <= n[0] < end}


def test_pieces_take_turns_and_pages_do_not_overlap():
    music = written([C_MAJOR] * 12, [C_MAJOR] * 4, [C_MAJOR] * 8)
    pages = [explore.passages(music, "S", "72", start=start, count=4) for start in (0, 4, 8)]
    assert [page.total for page in pages] == [6, 6, 6]
    found = [(p.piece, p.bar) for page in pages for p in page.items]
    assert sorted(found) == [("0", 1), ("0", 2), ("0", 3), ("1", 1), ("2", 1), ("2", 2)]
    assert [sorted(piece for piece, _ in turn) for turn in (found[:3], found[3:5])] == [
        ["0", "1", "2"],
        ["0", "2"],
    ]


def test_examples_come_from_inside_pieces_all_over_the_collection():
    music = some_chorales()
    found = explore.passages(music, "SATB.pitch-class-set", "0.4.7").items
    assert min(passage.bar for passage in found) > 1
    assert {passage.piece for passage in found} - {piece.key for piece in music.pieces[:20]}


def test_a_phrases_first_chord_is_not_the_first_example():
    music = written([G7_OVER_B] * 8 + [C_MAJOR, *[G7_OVER_B] * 3] * 2)
    paused = replace(music, fermata=(np.arange(len(music)) == 7).astype(int))
    assert [p.bar for p in explore.passages(paused, "S", "72").items] == [4, 3]


def test_a_cell_that_never_occurs_has_no_passages():
    found = explore.passages(some_chorales(), "S", "20")
    assert (found.total, found.about) == (0, "It never happens in this music.")


def test_a_page_has_a_limit():
    with pytest.raises(ValueError, match="1 to 50"):
        explore.passages(some_chorales(), "S", "72", count=10**6)


@pytest.mark.parametrize(("crossings", "exceptions"), [(5, 5), (6, 0)])
def test_exceptions_are_the_rarest_twentieth(crossings, exceptions):
    music = written(
        [CROSSED, C_MAJOR, C_MAJOR, C_MAJOR] * crossings, [C_MAJOR] * (100 - 4 * crossings)
    )
    assert explore.exceptions(music, "SATB.order").total == exceptions


def test_the_exceptions_after_a_fifth_are_parallel_fifths():
    tidy = ["G4 C4", "A4 A3"] * 30
    (found,) = explore.exceptions(written(tidy, ["G4 C4", "A4 D4"]), PARALLELS, "7").items
    assert (found.piece, found.caption) == ("1", "P5 → parallel")
    assert found.marked == ((0, 60), (0, 67), (QUARTER, 62), (QUARTER, 69))
