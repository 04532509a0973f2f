from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from hypothesis import given, settings
from lxml import etree

from music import QUARTER, Notes, Part, Song
from music.notation import engrave, engrave_systems
from music.notation.svg import inline
from music.starters import STARTERS
from tests.support.files import rows, song_of, songs


def drawn(song, **options):
    return etree.fromstring(engrave(song, **options))


def notes_in(svg):
    return {
        (float(note.get("data-onset")), int(note.get("data-pitch")))
        for note in svg.xpath("//*[@data-pitch]")
    }


def texts(svg, kind):
    return ["".join(group.itertext()) for group in svg.xpath(f"//*[contains(@class, '{kind}')]")]


def test_every_note_is_drawn_and_says_when_it_sounds():
    song = STARTERS["k545"].load()
    assert notes_in(drawn(song)) == {(onset, pitch) for onset, _, pitch in rows(song.pitched)}


def test_a_later_page_continues_the_bar_numbers():
    page = STARTERS["maple-leaf-rag"].load().excerpt(17, 32)
    numbers = [int(text) for text in texts(drawn(page, first_bar=17), "mNum")]
    assert numbers[0] == 17
    assert all(17 < number <= 32 for number in numbers[1:])


def test_chord_symbols_are_plain_text():
    assert texts(drawn(STARTERS["mirror-ball"].load()), "harm")[:4] == ["Fm", "D♭", "A♭", "E♭"]


def test_loose_playing_is_drawn_as_plain_notes():
    svg = drawn(song_of((0.02, 0.9, 60), (0.97, 0.88, 62), (2.04, 0.85, 64), (3.01, 0.93, 65)))
    assert len(notes_in(svg)) == 4
    assert not svg.xpath("//*[@class='rest' or @class='tie' or @class='tuplet' or @class='flag']")


def test_a_narrow_page_is_taller():
    song = STARTERS["twinkle"].load()
    assert int(drawn(song, width=400).get("height")) > int(drawn(song, width=1200).get("height"))


def test_a_parts_name_cannot_add_markup():
    part = replace(song_of((0, 1, 60)).parts[0], name="<script>&")
    svg = drawn(Song((part, part)))
    assert texts(svg, "label")[0] == "<script>&"
    assert not svg.xpath("//*[local-name()='script' or local-name()='style' or @style]")


def test_a_random_id_is_not_taken_for_a_note():
    drawing = '<g id="n4071" class="stem"><path/></g>'
    page = f'<svg><svg class="definition-scale" viewBox="0 0 9 9">{drawing}</svg></svg>'
    assert '<g class="stem">' in inline([page], [], 100)


def test_an_empty_song_is_an_empty_staff():
    assert len(drawn(Song()).xpath("//*[@class='staff']")) == 1


def test_any_thread_can_engrave():
    song = song_of((0, 1, 60))
    with ThreadPoolExecutor(2) as pool:
        assert [notes_in(svg) for svg in pool.map(drawn, [song] * 2)] == [{(0, 60)}] * 2


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(songs([1, QUARTER // 4, QUARTER // 3, QUARTER // 5]))
def test_every_part_of_any_song_is_drawn(song):
    assert set(drawn(song).xpath("//@data-part")) == {str(n) for n in range(len(song.parts))}


def test_on_paper_a_resting_staff_is_left_out():
    beats = [QUARTER * beat for beat in range(96)]
    parts = Part("Tune", Notes(beats, QUARTER, 72)), Part("Late", Notes(beats[-4:], QUARTER, 60))
    first, *_, last = engrave_systems(Song(parts), 900)
    staves = [svg.count('class="staff"') / svg.count('class="measure"') for svg in (first, last)]
    assert staves == [1, 2]
