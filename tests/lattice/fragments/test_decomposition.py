from dataclasses import replace

import pytest

import music
from lattice.fragments import KINDS, decompose
from music import Notes, Part, Song
from tests.support.scores import beat, line, quarters, score, symbols
from tests.support.songs import waltz

TUNE = line("E5 D5:0.5 C5:0.5 G5:2 | D5:4")


def kinds_of(song, **options):
    fragments = decompose(song, **options)
    return " ".join(kind for kind in KINDS if getattr(fragments, kind) is not None)


def test_a_melody_holds_pitches_and_beats_but_no_durations():
    melody = decompose(score(TUNE)).melody
    assert melody.notes.pitch.tolist() == [76, 74, 72, 79, 74]
    assert melody.notes.beat.tolist() == [0, 1, 1, 2, 4]
    assert melody.notes.on_beat.tolist() == [True, True, False, True, True]
    assert melody.notes == decompose(score(line("E5 D5:0.75 C5:0.25 G5 - | D5"))).melody.notes


def test_a_rhythm_holds_times_but_no_pitches():
    rhythm = decompose(score(TUNE)).rhythm
    assert quarters(rhythm.slots.onset) == [0, 1, 1.5, 2, 4]
    assert rhythm.slots == decompose(score(TUNE.replace(pitch=72))).rhythm.slots


def test_melody_and_harmony_count_from_the_tonic():
    in_c = decompose(score(TUNE, chords=symbols("C G")))
    in_d = decompose(score(TUNE.transposed(2), chords=symbols("D A"), key=(2, "major")))
    assert in_c.melody.notes == in_d.melody.notes
    assert in_c.harmony.segments == in_d.harmony.segments


def test_a_texture_is_the_same_figure_over_any_chord():
    def figures(notes, chords):
        song = score(TUNE, Part("Piano", line(notes)), chords=symbols(chords))
        return decompose(song).texture.figures

    alberti = figures("C3 G3 E3 G3 | G2 D3 B2 D3", "C G")
    assert alberti.rung.tolist() == [0, 2, 1, 2] * 2
    assert alberti == figures("A2 E3 C3 E3 | B2 G3 D3 G3", "Am G")


def test_the_bass_is_each_chords_lowest_tone():
    song = score(TUNE, Part("Piano", line("E3 D3 G3 C4 | G3 B2 D3 G3")), chords=symbols("C G"))
    assert decompose(song).bass.notes.pitch.tolist() == [52, 47]


def test_a_bass_line_stands_on_its_first_note_though_it_dips_below():
    song = score(TUNE, Part("Bass", line("C3 C3 G2 A2 | G2 G2 D2 G2")), chords=symbols("C G"))
    assert decompose(song).bass.notes.pitch.tolist() == [48, 43]


@pytest.mark.parametrize(
    ("song", "kinds"),
    [
        (waltz(), "melody contour rhythm harmony bass texture dynamics form"),
        (score(TUNE), "melody contour rhythm harmony dynamics form"),
        (score(TUNE, beat(2)), "melody contour rhythm harmony drums dynamics form"),
        (Song((beat(2),)), "drums form"),
        (Song(chords=symbols("C G")), "harmony form"),
        (Song((Part("Tacet", Notes()),)), ""),
        (Song(), ""),
    ],
)
def test_a_song_has_only_the_fragments_that_are_in_it(song, kinds):
    assert kinds_of(song) == kinds


def test_silent_bars_have_no_tune():
    assert kinds_of(score(line("-:4 | C5:4")), bars=(1, 1)) == ""


def test_a_corrected_lead_is_obeyed():
    analysis = replace(music.analyse(waltz()), lead=1)
    melody = decompose(waltz(), analysis).melody
    assert (melody.notes.pitch[:3] + analysis.key.tonic).tolist() == [43, 62, 62]


@pytest.mark.parametrize(
    ("bars", "message"),
    [
        ((5, 2), "bar 5 comes after bar 2"),
        ((1, 9), "no bars 1–9: the song ends at bar 8"),
        ((0, 3), "no bars 0–3"),
        ((-2, -1), "no bars -2–-1"),
    ],
)
def test_bars_that_the_song_lacks_are_refused(bars, message):
    with pytest.raises(ValueError, match=message):
        decompose(waltz(), bars=bars)


def test_bars_of_an_empty_song_are_refused():
    with pytest.raises(ValueError, match="the song has no bars"):
        decompose(Song(), bars=(1, 1))


@pytest.mark.parametrize("lead", [1, 2, -1])
def test_a_lead_that_is_not_a_pitched_part_is_refused(lead):
    song = score(TUNE, beat(2))
    with pytest.raises(ValueError, match=f"part {lead} cannot lead"):
        decompose(song, replace(music.analyse(song), lead=lead))
