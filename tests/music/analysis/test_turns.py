"""A tune that passes between parts, and one inside a piano part."""

import numpy as np
import pytest

from composer.pairing import backing_of, melody_of
from lattice.fragments import KINDS, decompose, recompose
from music import QUARTER, Notes, Part, Song, analyse, storage
from music.analysis.cases import for_piano
from music.analysis.line import top_line
from music.starters import STARTERS
from tests.support.scores import line

ODE = "E5 E5 F5 G5 | G5 F5 E5 D5 | C5 C5 D5 E5 | "
VERSE = ODE + "E5:1.5 D5:0.5 D5:2 | " + ODE + "D5:1.5 C5:0.5 C5:2"
CHORDS = Part("", line("C3+E3+G3:4 B2+D3+G3:4 C3+E3+G3:4 B2+D3+G3:4 " * 4))
BASS = Part("", line("C2:2 G2:2 G2:2 D2:2 " * 8))
TUNE = line(f"{VERSE} {VERSE}")


def duet(cut, names=("", "")):
    first, second = TUNE[TUNE.onset < cut * QUARTER], TUNE[TUNE.onset >= cut * QUARTER]
    return Song((CHORDS, Part(names[0], first, 73), Part(names[1], second, 40), BASS))


@pytest.mark.parametrize("cut", [16, 32, 31, 34])
def test_the_melody_is_whole_wherever_it_is_handed_over(cut):
    song = duet(cut)
    analysis = analyse(song)
    assert melody_of(song, analysis.lead, analysis.turns).parts[0].notes == TUNE
    assert backing_of(song, analysis.lead, analysis.turns).parts == (CHORDS, BASS)


def test_fragments_give_the_whole_tune_to_the_lead_and_lose_no_note():
    song = duet(32)
    fragments = decompose(song)
    mix = recompose(**{kind: getattr(fragments, kind) for kind in KINDS}, plain=False).song
    assert mix.parts[0].notes.pitch.tolist() == TUNE.pitch.tolist()
    assert mix.pitched.pitch.tolist() == song.pitched.pitch.tolist()
    assert len(decompose(song, bars=(7, 10)).melody.notes) == len(
        TUNE.cut(24 * QUARTER, 40 * QUARTER)
    )


def test_a_part_named_as_the_melody_keeps_it():
    assert analyse(duet(32, ("Melody", "Violin"))).turns == ()
    assert analyse(duet(32, ("Melody", "Melody 2"))).turns != ()


def test_chords_that_play_on_while_the_tune_rests_do_not_take_it():
    assert analyse(Song((CHORDS, Part("", line(VERSE)), BASS))).turns == ()


def test_turns_are_stored():
    analysis = analyse(song := duet(32))
    assert analysis.turns
    assert storage.unpack(storage.pack(song, analysis))[1] == analysis


@pytest.mark.parametrize("slug", ["slow-tide", "greensleeves", "bwv269"])
def test_a_tune_is_picked_out_of_a_piano_part(slug):
    notes, tune, _ = for_piano(STARTERS[slug].load())
    assert np.mean(top_line(notes, accompanies_itself=True) == tune) > 0.97


def test_a_pianists_left_hand_is_not_the_tune_in_a_band_either():
    tune = line("E5:2 D5 C5 | D5 -:3 | F5:2 E5 D5 | C5 -:3")
    piano = Notes.join([tune, line("C3 G3 E3 G3 " * 8, 0.5)])
    assert piano[top_line(piano, accompanies_itself=False)] == tune


def pedalled(pedal):
    """Broken chords, each note let go at once."""
    notes = line("C3 G3 E4 G3 A2 E3 C4 E3 F2 C3 A3 C3 G2 D3 B3 D3")
    backing = Part("Piano", notes.replace(duration=QUARTER // 8), pedal=pedal)
    return Song((Part("Melody", line("E5:2 D5:2 C5:2 B4:2 A4:2 G4:2 B4:2 C5:2")), backing))


BAR_BY_BAR = tuple((4 * bar * QUARTER + 100, 4 * (bar + 1) * QUARTER) for bar in range(4))


@pytest.mark.parametrize("pedal", [BAR_BY_BAR, ((0, 16 * QUARTER),)], ids=["changed", "stuck"])
def test_pedalled_notes_count_in_the_chords(pedal):
    analysis = analyse(pedalled(pedal))
    assert [(chord.start // QUARTER, chord.root) for chord in analysis.chords] == [
        (0, 0),
        (4, 9),
        (8, 5),
        (12, 7),
    ]


def test_a_pedalled_texture_is_held_in_a_mix():
    fragments = decompose(song := pedalled(BAR_BY_BAR))
    mix = recompose(harmony=fragments.harmony, texture=fragments.texture, ending=False).song
    assert mix.parts[0].notes.end.tolist() == song.parts[1].sustained.end.tolist()
