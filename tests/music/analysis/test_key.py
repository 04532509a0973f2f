import pytest

from music import Key, KeySignature, Part, Song, analyse
from tests.support.scores import line

TUNES = {
    "major": line("C4 E4 G4 E4 | F4 A4 G4:2 | F4 E4 D4 B3 | C4:4"),
    "minor": line("C4 E♭4 G4 E♭4 | F4 A♭4 G4:2 | F4 E♭4 D4 B3 | C4:4"),
}


def key_of(notes, *signatures):
    return analyse(Song((Part("", notes),), keys=signatures)).key


@pytest.mark.parametrize("mode", TUNES)
@pytest.mark.parametrize("tonic", range(12))
def test_every_key_is_found_from_the_notes(tonic, mode):
    assert key_of(TUNES[mode].transposed(tonic)) == Key.on(tonic, mode)


def test_a_signature_gives_the_spelling():
    assert str(key_of(TUNES["major"].transposed(6), KeySignature(0, 6))) == "F♯ major"
    assert str(key_of(TUNES["major"].transposed(6), KeySignature(0, -6))) == "G♭ major"


def test_a_default_c_major_signature_does_not_outweigh_the_notes():
    assert str(key_of(TUNES["major"].transposed(4), KeySignature(0, 0, "major"))) == "E major"


def test_a_minor_tune_is_minor_though_its_signature_says_major():
    assert str(key_of(TUNES["minor"], KeySignature(0, -3, "major"))) == "C minor"


def test_silence_is_in_the_stated_key_or_c_major():
    assert analyse(Song(keys=(KeySignature(0, 2, "minor"),))).key == Key(2, "minor")
    assert analyse(Song()).key == Key(0)
