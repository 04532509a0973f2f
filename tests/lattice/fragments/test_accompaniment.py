import pytest

from lattice.fragments import Concession, decompose, recompose
from music import Part
from tests.support.scores import chord_symbols, line, quarters, score, symbols, written

TUNE = line("G5:4 | G5:4 | G5:4 | G5:4")
ALBERTI = Part("Piano", line("C4 G4 E4 G4 " * 2, 0.5))


def texture_of(*parts, chords="C"):
    return decompose(score(line("E6:4"), *parts, chords=symbols(chords))).texture


def sheet(chords, tune=TUNE, each=4, ending=False, **details):
    fragments = decompose(score(tune, chords=symbols(chords, each), **details))
    slots = {kind: getattr(fragments, kind) for kind in ("melody", "rhythm", "harmony")}
    return slots | {"ending": ending}


def test_a_harmony_moves_to_the_melodys_key():
    melody = sheet("E♭ E♭ E♭ E♭", line("E♭5 G5 C6 B♭5", 4), key=(-3, "major"))["melody"]
    mix = recompose(melody=melody, harmony=sheet("C Am F/A G7")["harmony"], ending=False)
    assert chord_symbols(mix) == "E♭ Cm A♭/C B♭7"


def test_a_harmony_changes_mode_but_its_dominant_keeps_the_leading_tone():
    melody = sheet("Cm Cm Cm Cm", key=(-3, "minor"))["melody"]
    mix = recompose(melody=melody, harmony=sheet("C Am F G7")["harmony"], ending=False)
    assert chord_symbols(mix) == "Cm A♭ Fm G7"


def test_without_a_texture_a_harmony_is_held_over_a_bass():
    mix = recompose(**sheet("C F/A G C"))
    assert mix.roles == ("lead", "texture", "bass")
    assert [written(mix.song, part, bar=2) for part in (1, 2)] == ["C4+F4+A4", "A2"]


def test_plain_chords_can_be_turned_off():
    assert recompose(**sheet("C F G C"), plain=False).roles == ("lead",)


def test_without_a_harmony_a_texture_plays_the_chords_that_the_tune_implies():
    tune = decompose(score(line("C5 E5 G5 E5 | F5 A5 C6 A5 | G5 B5 D6 B5 | C6:4")))
    mix = recompose(melody=tune.melody, texture=texture_of(ALBERTI))
    assert chord_symbols(mix) == "C F G C"


@pytest.mark.parametrize("chords", ["C Am F C", "C E7 A7 C", "C Bdim7 Csus4 C"])
def test_an_alberti_bass_stays_low_high_middle_high_on_any_chord(chords):
    song = recompose(**sheet(chords), texture=texture_of(ALBERTI)).song
    for chord in song.chords:
        low, high, middle, again = song.parts[1].notes.cut(chord.start, chord.end).pitch[:4]
        assert low < middle < high == again
        assert {low % 12, middle % 12, high % 12} <= set(chord.pitch_classes)


def test_an_accompaniment_stays_under_a_low_tune():
    song = recompose(**sheet("C G G C", TUNE.transposed(-24)), texture=texture_of(ALBERTI)).song
    assert song.parts[1].notes.pitch.max() <= 55
    assert len(song.parts[1].notes) == 32


def test_a_held_chord_is_struck_again_when_the_harmony_changes():
    pad = Part("Strings", line("C3+G3+E4:4"), program=48)
    song = recompose(**sheet("C D♭ " * 4, each=2), texture=texture_of(pad)).song
    assert quarters(song.parts[1].notes.onset[:6]) == [0, 0, 0, 2, 2, 2]


def test_a_texture_keeps_its_instruments_and_its_bass_plays_the_roots():
    guitar = Part("Guitar", line("- G3+C4+E4 - G3+C4+E4"), program=27)
    bass = Part("Bass", line("C2 C2 C2 C2"), program=33)
    mix = recompose(**sheet("C Am F G"), texture=texture_of(guitar, bass))
    assert mix.roles == ("lead", "texture", "bass")
    assert [(part.name, part.program) for part in mix.song.parts[1:]] == [
        ("Guitar", 27),
        ("Bass", 33),
    ]
    assert (mix.song.parts[2].notes.pitch[::4] % 12).tolist() == [0, 9, 5, 7]


@pytest.mark.parametrize("ending", [False, True])
def test_a_bass_line_that_dips_to_its_fifth_still_starts_on_each_root(ending):
    bass = Part("Bass", line("C3:2 G2:2"), program=33)
    song = recompose(**sheet("C F G C", ending=ending), texture=texture_of(bass)).song
    assert [written(song, 1, bar)[0] for bar in (1, 2, 3, 4)] == list("CFGC")


def with_bass(notes, own_chords, chords):
    donor = score(TUNE, Part("Cello", line(notes, 4)), chords=symbols(own_chords))
    return recompose(**sheet(chords), bass=decompose(donor).bass, texture=texture_of(ALBERTI))


def test_a_given_bass_sets_the_inversions():
    song = with_bass("E3 D3 B2 C3", "C G G C", "C G G C").song
    assert (song.parts[1].notes.pitch[::8] % 12).tolist() == [4, 2, 11, 0]


def test_a_given_bass_outside_the_chord_is_moved_and_reported():
    mix = with_bass("C3 F3 G3 C3", "C F G C", "C Em G C")
    assert written(mix.song, 1, bar=2).startswith("E")
    assert mix.concessions == (Concession(2, "1 bass note was moved to fit the chord", "bass"),)


def test_a_chord_is_added_where_the_texture_would_be_silent():
    gapped = Part("Piano", line("C4 G4 E4 G4 -:4 " + "C4 G4 E4 G4 " * 2))
    mix = recompose(**sheet("C Em G C"), texture=texture_of(gapped, chords="C C C C"))
    assert (
        Concession(2, "1 chord was added where the accompaniment rests", "texture")
        in mix.concessions
    )
    assert {note[0] for note in written(mix.song, 1, bar=2).split("+")} == {"E", "G", "B"}


def test_a_power_chord_too_low_for_its_guitar_rises_as_a_whole():
    guitar = Part("Guitar", line("E2+B2+E3:4"), program=30)
    bass = Part("Bass", line("E2:4"), program=34)
    song = recompose(**sheet("C D C C"), texture=texture_of(guitar, bass, chords="Em")).song
    assert written(song, 1, bar=2) == "D3+A3+D4"


def test_a_bass_that_starts_an_octave_up_is_not_doubled():
    bass = Part("Bass", line("C3:3 C2"), program=33)
    song = recompose(**sheet("C F G C"), texture=texture_of(bass)).song
    assert quarters(song.parts[1].notes.onset) == [0, 3, 4, 7, 8, 11, 12, 15]


def test_the_bass_does_not_double_a_leading_tone_in_the_tune():
    song = recompose(
        **sheet("C G7 C F C", line("C5 B4 C5 C5 C5", 4)), texture=texture_of(ALBERTI)
    ).song
    assert not written(song, 1, bar=2).startswith("B")


@pytest.mark.parametrize(("last_chord", "last_notes"), [("C", 2), ("G", 4)])
def test_a_texture_that_ends_away_from_home_gives_way_to_a_final_chord(last_chord, last_notes):
    figure = Part("Piano", line("G3 G4 G3 G4 " * 2 + "G3:4 G4:4", 0.5))
    donor = score(line("C6 E6 G6 E6 C6:4"), figure, chords=symbols(f"C {last_chord}"))
    tune = sheet("C F G C", line("E5 F5 D5 C5", 4), ending=True)
    song = recompose(**tune, texture=decompose(donor).texture).song
    assert len(song.parts[1].notes.cut(song.bars[-1].start, song.end)) == last_notes


def test_a_key_that_is_never_released_stops_being_voiced():
    stuck = decompose(score(line("E6:400"), Part("Organ", line("C3:400")))).texture
    mix = recompose(**sheet("F G " * 50, line("G5:4 " * 100)), texture=stuck)
    added = [each.bar for each in mix.concessions if "added" in each.text]
    assert added == list(range(33, 101))


@pytest.mark.parametrize("ending", ["D5:3.5 C5:8.5", "D5:4 C5:8"])
def test_the_final_chord_is_held_under_a_last_note_that_is_pushed_or_tied(ending):
    loop = decompose(score(TUNE, ALBERTI, chords=symbols("C C C C")), bars=(1, 1)).texture
    tune = sheet("C G C C", line(f"E5:4 {ending}"), ending=True)
    notes = recompose(**tune, texture=loop).song.parts[1].notes
    assert quarters(notes.onset[-4:]) == [8] * 4
    assert quarters(notes.end[-4:]) == [16] * 4


def test_parts_have_names_of_their_own_that_hold_whichever_of_them_play():
    early = Part("Guitar", line("C3+G3+E4:4"), program=27)
    late = [Part(name, line("-:4 C3+G3:4"), program=48) for name in ("Guitar", "Melody", "Drums")]
    texture = texture_of(early, *late, chords="C C")

    def names(bars):
        return [
            part.name for part in recompose(**sheet("F F"), texture=texture, bars=bars).song.parts
        ]

    assert names(2) == ["Melody", "Guitar", "Guitar 2", "Melody 2", "Pitched drums"]
    assert names(1) == ["Melody", "Guitar"]
