from lattice.fragments import Concession, decompose, recompose
from music import Part, Song
from tests.support.scores import line, quarters, score, symbols, written

SCALE = decompose(score(line("C5 D5 E5 F5 | G5 F5 E5 D5 | C5:4"), chords=symbols("C G C")))


def in_rhythm(text, melody=SCALE, metre=(4, 4), **options):
    rhythm = decompose(score(line(text.replace("x", "C5")), metre=metre)).rhythm
    return recompose(melody=melody.melody, harmony=melody.harmony, rhythm=rhythm, **options)


def test_a_melody_alone_plays_in_even_notes_within_its_beats():
    melody = decompose(score(line("C5:0.75 D5:0.25 E5:3"))).melody
    notes = recompose(melody=melody).song.parts[0].notes
    assert quarters(notes.onset) == [0, 0.5, 1]
    assert quarters(notes.end) == [0.5, 1, 4]


def test_a_rhythm_alone_is_tapped():
    mix = recompose(rhythm=SCALE.rhythm)
    assert written(mix.song, 0, bar=1) == "C4 G4 G4 G4"
    assert mix.song.chords == ()


def test_a_melody_takes_on_a_dotted_rhythm():
    mix = in_rhythm("x:1.5 x:0.5 x:1.5 x:0.5 | x:1.5 x:0.5 x:1.5 x:0.5 | x:4")
    notes = mix.song.parts[0].notes
    assert quarters(notes.onset) == [0, 1.5, 2, 3.5, 4, 5.5, 6, 7.5, 8]
    assert written(mix.song, 0, bar=1) == "C5 D5 E5 F5"
    assert mix.concessions == ()


def test_a_short_rhythm_loops():
    long = decompose(score(line("C5:4 | E5:4 | G5:4 | C5:4")))
    notes = in_rhythm("x:3 x | x:4", long).song.parts[0].notes
    assert quarters(notes.onset) == [0, 3, 4, 8, 11, 12]


def test_three_beats_land_on_the_first_third_and_fourth_of_four():
    waltz = decompose(score(line("C5 E5 G5 | C6:3"), metre=(3, 4)))
    mix = in_rhythm("x:4 | x:4", waltz)
    assert str(mix.song.main_metre) == "4/4"
    assert quarters(mix.song.parts[0].notes.onset) == [0, 2, 3, 4]


def test_with_the_melody_first_its_spare_notes_are_squeezed_in_and_reported():
    mix = in_rhythm("x:2 x:2 | x x x x | x:4")
    assert written(mix.song, 0, bar=1) == "C5 D5 E5 F5"
    assert mix.concessions == (Concession(1, "2 melody notes were squeezed in", "rhythm"),)


def test_with_the_rhythm_first_they_are_left_out_and_reported():
    mix = in_rhythm("x:2 x:2 | x x x x | x:4", priority=["rhythm"])
    assert written(mix.song, 0, bar=1) == "C5 E5"
    assert mix.concessions == (
        Concession(1, "2 melody notes were left out to fit the rhythm", "melody"),
    )


def test_spare_slots_get_chord_tones_and_passing_notes_that_move_by_step():
    slow = decompose(score(line("C5:2 G5:2 | D5:2 G5:2 | E5:4"), chords=symbols("C G C")))
    song = in_rhythm("x:0.5 " * 16 + "x:4", slow).song
    notes = song.parts[0].notes
    assert quarters(notes.onset) == [half / 2 for half in range(17)]
    assert notes.pitch[::4].tolist() == [72, 79, 74, 79, 76]
    chords = [song.chords[index // 8] for index in range(17)]
    passing = [i for i in range(17) if notes.pitch[i] % 12 not in chords[i].pitch_classes]
    assert passing
    for index in passing:
        assert {abs(notes.pitch[index] - notes.pitch[index + side]) for side in (-1, 1)} <= {1, 2}


def test_a_pickup_stays_before_its_bar_line_though_slots_lie_free_after_it():
    saints = decompose(score(line("- C5 E5 F5 | G5:4"), pickup=3))
    song = in_rhythm("x:0.5 " * 8, saints).song
    assert written(song, 0, bar=0) == "C5 E5 F5"
    assert written(song, 0, bar=1).startswith("G5")


def test_with_the_rhythm_first_a_tune_rests_where_the_rhythm_does():
    mix = in_rhythm("x x x x | -:4 | x:4", priority=["rhythm"])
    assert written(mix.song, 0, bar=2) == ""
    assert (
        Concession(2, "4 melody notes were left out to fit the rhythm", "melody") in mix.concessions
    )


def test_new_notes_stay_within_the_melodys_instrument():
    flute = Part("Melody", line("C4 C4 C4 C4", 2), program=73)
    low = decompose(Song((flute,), chords=symbols("F G")))
    lead = in_rhythm("x:0.5 " * 16, low).song.parts[0]
    assert (lead.program, lead.notes.pitch.min(), len(lead.notes)) == (73, 60, 16)
