import pickle

import pytest

from music import QUARTER, Chord, Key, KeySignature, Metre, Notes, Part, Song, Tempo, storage


def song(**fields):
    """Twelve half notes, rising."""
    notes = Notes([2 * QUARTER * i for i in range(12)], 2 * QUARTER, range(60, 72))
    return Song((Part("Voice", notes),), **fields)


def test_notes_cannot_be_changed_even_in_a_copy():
    for notes in (song().pitched, pickle.loads(pickle.dumps(song().pitched))):
        with pytest.raises(ValueError, match="read-only"):
            notes.pitch[0] = 1


@pytest.mark.parametrize("row", [(-1, 1, 60), (0, 0, 60), (0, 1, 128)])
def test_impossible_notes_are_refused(row):
    with pytest.raises(ValueError, match="must"):
        Notes(*row)


def test_a_new_metre_starts_a_bar():
    bars = song(metres=(Metre(0, 4, 4), Metre(6 * QUARTER, 6, 8))).bars
    assert [bar.end // QUARTER for bar in bars] == [4, 6, 9, 12, 15, 18, 21, 24]
    assert bars[2].metre.beat == QUARTER * 3 // 2


def test_the_main_metre_is_the_one_that_lasts_longest():
    assert str(song(metres=(Metre(0, 1, 4), Metre(QUARTER, 3, 4))).main_metre) == "3/4"


def test_a_pickup_is_bar_zero_and_comes_with_bar_one():
    with_pickup = song(pickup=QUARTER)
    assert [bar.number for bar in with_pickup.bars] == [0, 1, 2, 3, 4, 5]
    assert with_pickup.span(1, 1) == (0, 8 * QUARTER)
    assert with_pickup.span(2, 2) == (8 * QUARTER, 12 * QUARTER)


def test_an_excerpt_keeps_the_tempo_and_chord_in_force():
    whole = song(
        tempos=(Tempo(0, 100), Tempo(QUARTER, 60)), chords=(Chord(0, 24 * QUARTER, 7, "dominant"),)
    )
    excerpt = whole.excerpt(2, 3)
    assert excerpt.pitched.pitch.tolist() == [62, 63, 64, 65]
    assert excerpt.chords == (Chord(0, 8 * QUARTER, 7, "dominant"),)
    assert excerpt.seconds == pytest.approx(8)


def test_bars_that_are_not_there_are_named():
    with pytest.raises(ValueError, match="no bars 5–9: the song ends at bar 6"):
        song().excerpt(5, 9)


@pytest.mark.parametrize(
    ("key", "chord", "symbol"),
    [
        (Key(-1), Chord(0, 1, 10, "dominant", bass=2), "B♭7/D"),
        (Key(5), Chord(0, 1, 10, "diminished"), "A♯dim"),
        (Key(0, "minor"), Chord(0, 1, 4, "major", bass=8), "E/G♯"),
    ],
)
def test_chords_are_spelled_for_their_key(key, chord, symbol):
    assert chord.symbol(key) == symbol


@pytest.mark.parametrize("semitones", range(-11, 12))
def test_a_transposed_song_is_spelled_in_its_new_key(semitones):
    flat_scale = Notes(
        range(7), 1, [66, 68, 70, 71, 73, 75, 77], spelling=[-6, -4, -2, -7, -5, -3, -1]
    )
    kit = Part("Kit", Notes(0, 1, 36), drums=True)
    song = Song((Part("Flute", flat_scale), kit), keys=(KeySignature(0, -6, "major"),))
    moved = song.transposed(semitones)
    notes, fifths = moved.parts[0].notes, moved.keys[0].fifths
    assert (notes.pitch - flat_scale.pitch).tolist() == [semitones] * 7
    assert sorted(notes.spelling.tolist()) == list(range(fifths - 1, fifths + 6))
    assert (7 * notes.spelling % 12 == notes.pitch % 12).all()
    assert abs(fifths) <= 6
    assert moved.parts[1] == kit


def test_the_pedal_holds_a_note_until_it_lifts_or_the_key_is_struck_again():
    notes = Notes([0, 10, 20, 40], 5, [60, 64, 60, 67])
    part = Part("Piano", notes, pedal=((2, 30), (45, 60)))
    assert part.sustained.end.tolist() == [20, 30, 30, 45]
    assert part.notes == notes


def test_the_pedal_is_cut_with_an_excerpt_and_kept_in_storage():
    bar = 4 * QUARTER
    part = Part("Piano", Notes([0, bar, 2 * bar], bar, 60), pedal=((0, 1), (bar - 1, 2 * bar + 1)))
    song = Song((part,), remarks=("1 grace note was left out.",))
    assert song.excerpt(2, 2).transposed(3).parts[0].pedal == ((0, bar),)
    stored, _ = storage.unpack(storage.pack(song))
    assert (stored, stored.remarks) == (song, song.remarks)
