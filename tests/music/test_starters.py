import numpy as np
import pytest

from music import QUARTER
from music.starters import STARTERS

GROOVES = [slug for slug, starter in STARTERS.items() if starter.composer == "Motet"]


def test_the_home_pages_pieces_come_first():
    assert list(STARTERS)[:2] == ["happy-birthday", "k545"]


@pytest.mark.parametrize("slug", STARTERS)
def test_a_starter_loads_with_named_parts_and_regular_bars(slug):
    song = STARTERS[slug].load()
    assert song.title == STARTERS[slug].title
    assert all(part.name and len(part.notes) for part in song.parts)
    assert len(song.bars) >= 8
    assert len(song.metres) == 1


@pytest.mark.parametrize("slug", GROOVES)
def test_a_groove_is_eight_bars_for_lead_chords_bass_and_drums(slug):
    song = STARTERS[slug].load()
    assert [part.drums for part in song.parts] == [False, False, False, True]
    assert len(song.bars) == 8
    assert all(part.notes.end.max() > 28 * QUARTER for part in song.parts)
    assert 32 <= song.parts[2].program < 40


@pytest.mark.parametrize("slug", GROOVES)
def test_a_grooves_backing_plays_its_chord_symbols(slug):
    song = STARTERS[slug].load()
    backing = song.parts[1].notes
    fitting = [
        np.isin(backing.cut(chord.start, chord.end).pitch % 12, chord.pitch_classes)
        for chord in song.chords
    ]
    assert np.concatenate(fitting).mean() > 0.9
