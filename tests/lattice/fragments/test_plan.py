"""Form, length, metre, and the matching of phrases."""

from dataclasses import replace

import pytest

from lattice.fragments import Section, decompose, recompose
from music import Part, Tempo
from tests.support.scores import chord_symbols, line, quarters, score, slots, symbols, written

LEAD_SHEET = "melody rhythm harmony"


def bars(mix, part=0):
    return [written(mix.song, part, number) for number in range(1, mix.bars + 1)]


def test_a_form_sets_a_tune_to_its_plan(starter):
    own = bars(recompose(**slots(starter("twinkle"), LEAD_SHEET)))
    form = starter("ode-to-joy").form
    assert [section.label for section in form.sections] == list("AABA")
    assert bars(recompose(**slots(starter("twinkle"), LEAD_SHEET), form=form)) == own[:4] + own


def test_a_section_that_comes_again_brings_its_borrowed_chords(starter):
    mix = recompose(
        **slots(starter("happy-birthday"), "melody rhythm"),
        harmony=starter("canon").harmony,
        form=starter("twinkle").form,
        priority=["harmony"],
        ending=False,
    )
    chords = bars(mix, part=1)
    assert chords[:4] == chords[8:] != chords[4:8]


def test_a_form_says_when_there_is_no_new_music_for_a_section(starter):
    mix = recompose(melody=starter("twinkle", (1, 4)).melody, form=starter("twinkle").form)
    assert [(each.bar, each.kind) for each in mix.concessions] == [(5, "form")]


def test_a_form_alone_sounds_each_letter_its_own_way_and_rests_at_phrase_ends(starter):
    heard = bars(recompose(form=starter("twinkle").form))
    assert heard[:4] == heard[8:] != heard[4:8]
    assert [len(bar.split()) for bar in heard] == [4, 4, 4, 1] * 3


def test_a_looped_tune_leads_back_in_with_its_upbeat(starter):
    own = slots(starter("happy-birthday"), LEAD_SHEET)
    once, twice = bars(recompose(**own)), bars(recompose(**own, bars=16))
    assert twice == [*once[:7], "C5 G4 G4", *once]


def test_a_cut_tune_drops_the_upbeat_to_a_phrase_that_does_not_come(starter):
    assert bars(recompose(**slots(starter("happy-birthday"), LEAD_SHEET), bars=4))[-1] == "C5"


def test_silent_last_bars_are_counted():
    own = decompose(score(line("C5:4"), chords=symbols("C C C")))
    mix = recompose(melody=own.melody)
    assert mix.bars == len(mix.song.bars) == 3


def test_a_metre_is_forced_on_every_part(starter):
    mix = recompose(**slots(starter("twinkle"), LEAD_SHEET), metre=(3, 4))
    assert [str(metre) for metre in mix.song.metres] == ["3/4"]
    assert quarters(mix.song.parts[0].notes.onset[:5]) == [0, 1, 2, 2.5, 3]


def test_a_loop_of_chords_starts_again_with_each_phrase():
    phrase = "C5 D5 E5 G5 " * 4 + "G5:4 "
    tune = decompose(score(line(phrase * 2)))
    assert tune.form.sections == (Section("A", (5,)),) * 2
    loop = decompose(score(line("C6:16"), chords=symbols("C Am F G"))).harmony
    mix = recompose(melody=tune.melody, harmony=loop, priority=["harmony"], ending=False)
    assert chord_symbols(mix) == "C Am C F G C Am C F G"


def test_a_rhythms_silent_introduction_is_passed_over():
    rhythm = decompose(score(line("-:16 " + "C5:3 C5 " * 4))).rhythm
    tune = decompose(score(line("E5 F5 G5 A5 " * 4))).melody
    mix = recompose(melody=tune, rhythm=rhythm, priority=["rhythm"], ending=False)
    assert quarters(mix.song.parts[0].notes.onset) == [0, 3, 4, 7, 8, 11, 12, 15]


@pytest.mark.parametrize(("ending", "notes"), [(True, 1), (False, 4)])
def test_without_an_ending_the_backing_plays_to_the_bar_line(ending, notes):
    figure = Part("Piano", line("C3 G3 E3 G3 " * 3 + "C3:4"))
    own = decompose(score(line("E5:4 G5:4 E5:4 C5:4"), figure, chords=symbols("C C C C")))
    mix = recompose(**slots(own, f"{LEAD_SHEET} texture"), ending=ending)
    assert len(bars(mix, part=1)[-1].split()) == notes


@pytest.mark.parametrize(
    ("tune", "rhythm", "heard"), [(100, 120, 120), (80, 160, 120), (60, 240, 120)]
)
def test_the_rhythm_sets_the_tempo_unless_the_tune_would_race(tune, rhythm, heard):
    one, other = (
        decompose(replace(score(line("C5:4")), tempos=(Tempo(0, qpm),))) for qpm in (tune, rhythm)
    )
    assert recompose(melody=one.melody, rhythm=other.rhythm).song.tempos == (Tempo(0, heard),)
