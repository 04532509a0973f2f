from dataclasses import replace

import pytest

from music import QUARTER, Notes, Text, analyse
from music.analysis.form import find_form
from music.starters import STARTERS
from tests.support.scores import beat, line, score


def form_of(song):
    return find_form(song.parts[0].notes, analyse(song).chords, Notes(), song.bars, song.texts)


def plan(sections):
    return " ".join(f"{section.label}{section.bars}" for section in sections)


@pytest.mark.parametrize(
    ("slug", "letters"),
    [
        ("twinkle", "A4 B4 A4"),
        ("ode-to-joy", "A4 A4 B4 A4"),
        ("happy-birthday", "A4 B4"),
        ("auld-lang-syne", "A4 B4 A4 B4"),
    ],
)
def test_well_known_tunes_have_their_well_known_forms(slug, letters):
    assert plan(form_of(replace(STARTERS[slug].load(), texts=()))[0]) == letters


def test_phrases_end_where_the_tune_breathes():
    phrases = (f"{note} " * 8 + "C5:4 " for note in ("E5", "G5", "E5"))
    assert plan(form_of(score(line("".join(phrases))))[0]) == "A3 B3 A3"


def test_an_upbeat_belongs_to_the_phrase_that_it_leads_into():
    assert form_of(STARTERS["happy-birthday"].load())[1][2:] == (0, 0, 0, QUARTER, 0, 0, 0)


def test_in_a_long_song_phrases_that_always_go_together_are_one_section():
    verse, chorus = ("".join(f"{n}5 " * 12 + f"{n}5:4 " for n in notes) for notes in ("CD", "GA"))
    assert plan(form_of(score(line(verse + chorus + verse + verse)))[0]) == "A8 B8 A8 A8"


def test_a_songs_own_section_marks_stand():
    marks = [(0, "Verse"), (2, "Chorus"), (10, "verse")]
    texts = tuple(Text(4 * bar * QUARTER, "section", words) for bar, words in marks)
    sections, _ = form_of(replace(score(line("C5 " * 48)), texts=texts))
    assert (plan(sections), sections[1].phrases) == ("A2 B8 A2", (4, 4))


def test_drums_alone_fall_into_fours():
    bars = score(Notes(), beat(8)).bars
    assert plan(find_form(Notes(), (), beat(8).notes, bars)[0]) == "A4 A4"
