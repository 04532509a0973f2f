from dataclasses import replace

import pytest

from lattice.fragments import KINDS, decompose, recompose
from music import Key, KeySignature, Part, Song, analyse
from music.ranges import playable
from tests.support.scores import chord_symbols, line, score, slots, symbols, written

C_MINOR, A_MAJOR = Key(-3, "minor"), Key(3)
MAJOR = decompose(
    score(
        line("E5 B5 A5:2 | A5 F5 E5:2 | G5 A5 B5:2 | C6:4"),
        Part("Piano", line("C3 G3 E3 G3 | A2 F3 C3 F3 | B2 G3 D3 G3 | C3+E3:4")),
        chords=symbols("C F G C"),
    )
)


def whole(fragments, **options):
    return recompose(**slots(fragments, " ".join(KINDS)), **options)


def bars(mix, part):
    return " | ".join(written(mix.song, part, bar.number) for bar in mix.song.bars)


def test_a_song_moves_to_another_key_by_the_shortest_way():
    mix = whole(MAJOR, key=Key(-2))
    assert (chord_symbols(mix), mix.song.keys[0].fifths) == ("B♭ E♭ F B♭", -2)
    assert mix.song.pitched.pitch.tolist() == (whole(MAJOR).song.pitched.pitch - 2).tolist()
    assert written(mix.song, 0, bar=2) == "G5 E♭5 D5"


def test_in_the_minor_every_part_keeps_its_degrees_and_the_dominant_its_leading_tone():
    mix = whole(MAJOR, key=C_MINOR)
    assert chord_symbols(mix) == "Cm Fm G Cm"
    assert bars(mix, 0) == "E♭5 B♭5 A♭5 | A♭5 F5 E♭5 | G5 A5 B5 | C6"
    assert bars(mix, 1) == "C3 G3 E♭3 G3 | A♭2 F3 C3 F3 | B2 G3 D3 G3 | C3+E♭3"
    assert mix.concessions == ()


def test_a_bass_changes_mode_too():
    mix = recompose(**slots(MAJOR, "harmony bass"), key=C_MINOR)
    assert bars(mix, 1) == "C3 | A♭2 | B2 | C3"


def test_in_the_major_a_flat_seventh_chord_stays_and_so_does_the_tune_over_it():
    song = score(line("C5:4 | G5:4 | F5:4 | G♯5:4"), key=(0, "minor"), chords=symbols("Am G F E"))
    own = decompose(song, replace(analyse(song), key=Key(0, "minor")))
    mix = recompose(**slots(own, "melody rhythm harmony"), key=A_MAJOR)
    assert (chord_symbols(mix), bars(mix, 0)) == ("A G F♯m E", "C♯5 | G5 | F♯5 | G♯5")


@pytest.mark.parametrize("tonic", range(12))
def test_no_key_takes_a_band_out_of_its_range(starter, tonic):
    song = whole(starter("garage-door"), key=Key.on(tonic, "minor")).song
    for part in (part for part in song.parts if not part.drums):
        low, high = playable(part.program)
        assert low <= part.notes.pitch.min() <= part.notes.pitch.max() <= high


def flute_tune(text, key):
    own = decompose(Song((Part("Melody", line(text), 73),), keys=(KeySignature(0, 0, "major"),)))
    return recompose(**slots(own, "melody rhythm"), key=key)


def test_a_tune_that_a_key_takes_too_low_goes_up_an_octave_whole():
    mix = flute_tune("C4 E4 G4 C5", A_MAJOR)
    assert (bars(mix, 0), mix.song.parts[0].program) == ("A4 C♯5 E5 A5", 73)


def test_a_tune_too_wide_for_its_instrument_passes_to_a_piano():
    mix = flute_tune("C4 E5 G6 C7", A_MAJOR)
    assert (bars(mix, 0), mix.song.parts[0].program) == ("A3 C♯5 E6 A6", 0)
    assert [(each.bar, each.kind) for each in mix.concessions] == [(1, "melody")]
