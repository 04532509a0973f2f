import scoring
from composer import KINDS, Arrangement, Section, Source, lead_flow, render
from lattice.fragments import decompose
from tests.support.songs import notes_of, waltz


def rendered(kinds, bars=None, **settings):
    section = Section(slots={kind: Source(song="waltz", bars=bars) for kind in kinds})
    arrangement = Arrangement(sections=(section,), **settings)
    return render(arrangement, lambda source: decompose(waltz(), bars=source.bars))


def test_all_of_one_songs_fragments_make_that_song():
    assert notes_of(rendered(KINDS).song) == notes_of(waltz())


def test_a_slot_takes_only_its_bars():
    assert notes_of(rendered(KINDS, bars=(3, 4)).song) == notes_of(waltz().excerpt(3, 4))


def test_the_arrangements_tempo_wins():
    assert [tempo.qpm for tempo in rendered(KINDS, tempo=77).song.tempos] == [77]


def test_an_empty_arrangement_is_silent_and_cannot_be_judged():
    song = rendered([]).song
    assert song.parts == ()
    assert lead_flow(song, None).total == scoring.FLOOR


def test_lead_flow_sets_the_lead_against_the_other_parts():
    song = waltz()
    assert lead_flow(song, 1) == scoring.flow(song.only(1), song.only(0))


def test_a_mix_with_one_side_says_what_to_add():
    song = waltz()
    assert "Add a melody" in lead_flow(song, None).reason
    assert "Add a harmony" in lead_flow(song.only(0), 0).reason
