import numpy as np
import pytest

import music
from music.starters import STARTERS

GROOVES = [slug for slug, starter in STARTERS.items() if starter.composer == "Motet"]


def test_the_home_pages_pieces_come_first():
    assert list(STARTERS)[:2] == ["happy-birthday", "k545"]


def test_the_library_is_large_and_varied():
    songs = [starter.load() for starter in STARTERS.values()]
    assert len(songs) >= 30
    assert len({STARTERS[slug].style for slug in GROOVES}) >= 12
    assert {"2/4", "3/4", "4/4", "6/8", "7/8", "12/8"} <= {str(song.main_metre) for song in songs}


def test_the_mountain_king_has_sections_that_grow_louder():
    song = STARTERS["mountain-king"].load()
    assert [text.words for text in song.texts] == ["A", "B", "A"]
    levels = [song.excerpt(bar, bar).pitched.velocity.mean() for bar in (1, 5, 9, 13)]
    assert np.diff(levels).min() > 10


@pytest.mark.parametrize("slug", STARTERS)
def test_a_starter_loads_with_named_parts_and_regular_bars(slug):
    song = STARTERS[slug].load()
    assert song.title == STARTERS[slug].title
    assert all(part.name and len(part.notes) for part in song.parts)
    assert len(song.bars) >= 8
    assert len(song.metres) == 1


@pytest.mark.parametrize("slug", GROOVES)
def test_a_groove_has_a_lead_chords_bass_and_drums_that_play_to_its_last_bar(slug):
    song = STARTERS[slug].load()
    *pitched, drums = song.parts
    assert drums.drums
    assert not any(part.drums for part in pitched)
    assert len(pitched) >= 3
    assert 32 <= pitched[-1].program < 40
    assert all(part.notes.end.max() > song.bars[-1].start for part in song.parts)
    assert music.analyse(song).lead == 0


@pytest.mark.parametrize("slug", GROOVES)
def test_a_grooves_backing_plays_its_chord_symbols(slug):
    song = STARTERS[slug].load()
    backing = song.parts[1].notes
    fitting = [
        np.isin(backing.cut(chord.start, chord.end).pitch % 12, chord.pitch_classes)
        for chord in song.chords
    ]
    assert np.concatenate(fitting).mean() > 0.9
