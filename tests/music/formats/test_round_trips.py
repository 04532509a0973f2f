from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings

import music
from music import QUARTER
from music.starters import STARTERS
from tests.support.files import rows, song_of, songs

ANY_TIMES = [1, QUARTER // 480, QUARTER // 4, QUARTER // 7]
WRITTEN_TIMES = [QUARTER // count for count in (1, 2, 3, 4, 5, 6, 8)]
quick = settings(
    max_examples=60, derandomize=True, deadline=None, database=None, phases=[Phase.generate]
)


def again(song, format):
    return music.read_bytes(music.encode(song, format))


def sounds(song):
    return [
        (part.name, part.program, part.drums, part.notes.replace(spelling=0, fermata=False))
        for part in song.parts
    ]


def marks(song):
    return song.title, song.metres, song.tempos


@quick
@given(songs(ANY_TIMES))
def test_midi_keeps_every_note_and_mark(song):
    read = again(song, "midi")
    assert sounds(read) == sounds(song)
    assert (marks(read), read.keys) == (marks(song), song.keys)


@quick
@given(songs(ANY_TIMES))
def test_muspy_json_keeps_the_whole_song(song):
    assert replace(again(song, "json"), pickup=0) == song


@quick
@given(songs(WRITTEN_TIMES))
def test_musicxml_keeps_every_written_note_and_mark(song):
    read = again(song, "musicxml")
    assert [rows(part.notes) for part in read.parts] == [rows(part.notes) for part in song.parts]
    assert [part[:3] for part in sounds(read)] == [part[:3] for part in sounds(song)]
    assert marks(read) == marks(song)
    assert [replace(chord, end=QUARTER) for chord in read.chords] == list(song.chords)


@quick
@given(songs([1, QUARTER // 480]))
def test_musicxml_keeps_the_timing_of_played_notes(song):
    song = replace(song, parts=tuple(replace(part, drums=False) for part in song.parts))
    read = again(song, "musicxml")
    assert [rows(part.notes) for part in read.parts] == [rows(part.notes) for part in song.parts]


def test_musicxml_keeps_notes_too_fast_to_print_apart_and_an_early_upbeat():
    run = [(4 + step * 1.5 / 17, 1.5 / 17, 72) for step in range(17)]
    song = song_of((2.95, 1, 60), *run, pickup=QUARTER)
    assert rows(again(song, "musicxml").pitched) == rows(song.pitched)


def test_another_programs_attacks_and_releases_leave_its_notes_as_printed():
    data = music.encode(song_of((0.03, 0.91, 60)), "musicxml").replace(b">Motet<", b">Finale<")
    assert rows(music.read_bytes(data).pitched) == [(0, 1, 60)]


@pytest.mark.parametrize("format", ["midi", "musicxml", "json"])
def test_the_pedal_and_each_syllable_read_back(format):
    song = song_of((0, 1, 60), (1, 2, 64), (3, 5, 67))
    pedal = ((0, QUARTER), (QUARTER, 4 * QUARTER), (9 * QUARTER // 2, 8 * QUARTER))
    words = [(0, "Hap-"), (QUARTER, "py"), (3 * QUARTER, "days")]
    texts = tuple(music.Text(start, "lyric", syllable) for start, syllable in words)
    song = replace(song, parts=(replace(song.parts[0], pedal=pedal),), texts=texts)
    read = again(song, format)
    assert (read.parts[0].pedal, read.texts) == (pedal, texts)
    assert rows(read.pitched) == rows(song.pitched)


@pytest.mark.parametrize("slug", ["happy-birthday", "k545", "bwv269", "mercado", "greensleeves"])
def test_musicxml_keeps_a_real_piece_with_its_spelling_and_upbeat(slug):
    song = STARTERS[slug].load()
    assert again(song, "musicxml") == song


@pytest.mark.parametrize("ending", [".mid", ".MIDI", ".musicxml", ".xml", ".mxl", ".json"])
def test_a_song_is_written_in_the_format_that_its_ending_names(tmp_path, ending):
    song = STARTERS["happy-birthday"].load()
    music.write(song, tmp_path / f"song{ending}")
    assert rows(music.read(tmp_path / f"song{ending}").pitched) == rows(song.pitched)


def test_an_unknown_ending_is_refused(tmp_path):
    with pytest.raises(music.WriteError, match=r"End it in \.mid"):
        music.write(song_of((0, 1, 60)), tmp_path / "song.mp3")


def test_musicxml_keeps_the_lowest_and_highest_pitches():
    song = song_of(*((index, 1, pitch) for index, pitch in enumerate([0, 5, 11, 12, 127])))
    assert rows(again(song, "musicxml").pitched) == rows(song.pitched)


def test_midi_keeps_more_parts_than_it_has_channels():
    part = song_of((0, 1, 60)).parts[0]
    song = music.Song(tuple(replace(part, program=program) for program in range(40)))
    assert sounds(again(song, "midi")) == sounds(song)


def test_muspy_and_motet_read_each_others_json(tmp_path):
    import muspy

    song = STARTERS["night-bus"].load()
    music.write(song, tmp_path / "ours.json")
    theirs = muspy.load_json(tmp_path / "ours.json")
    theirs.validate()
    theirs.save_json(tmp_path / "theirs.json")
    assert music.read(tmp_path / "theirs.json") == song


@pytest.mark.parametrize("name", ["song.json", "song.json.gz"])
def test_muspy_may_write_nulls_and_compress(tmp_path, name):
    import muspy

    played = muspy.Note(time=7, duration=14, pitch=60)
    played.velocity = None
    theirs = muspy.Music(resolution=7, tracks=[muspy.Track(notes=[played])])
    theirs.save_json(tmp_path / name, skip_missing=False)
    assert rows(music.read(tmp_path / name).pitched) == [(1, 2, 60)]
