import music
from tests.support.person import place, put, shelve, tempo
from tests.support.songs import waltz_file

HOOK = {"name": "Hook", "role": "texture", "notes": {"n": [0.5, 0.5, 72, 90]}}


def test_any_moment_sounds_as_it_did_and_can_be_restored_and_the_restore_undone(teacher, room):
    seq = teacher.edit(room, tempo(70))["seq"]
    then, sound = teacher.arrangement(room), teacher.api("GET", f"/rooms/{room}/mix")
    teacher.edit(room, put("sections/b", {"name": "Outro", "position": 1}), place("rhythm", None))
    now = teacher.arrangement(room)
    moment = teacher.api("GET", f"/rooms/{room}/history/{seq}")
    assert (moment["mix"], moment["entry"]["words"]) == (sound, "set the tempo to 70")
    with teacher.socket(room) as socket:
        assert socket.change(type="restore", seq=seq) is None
        assert teacher.arrangement(room) == then
        socket.undo()
        assert "only had" in socket.change(type="restore", seq=999)
    assert teacher.arrangement(room) == now


def test_a_named_version_keeps_its_notes(teacher, room):
    seq = teacher.edit(room, tempo(70))["seq"]
    sound, midi = (
        teacher.api("GET", f"/rooms/{room}/mix"),
        f"/api/rooms/{room}/download?format=midi",
    )
    file = teacher.http.get(midi).content
    teacher.api("PUT", f"/rooms/{room}/history/{seq}/name", json={"name": "Slow"})
    teacher.edit(room, place("texture", None))
    assert teacher.api("GET", f"/rooms/{room}")["versions"] == [{"seq": seq, "name": "Slow"}]
    assert teacher.api("GET", f"/rooms/{room}/history/{seq}")["mix"] == sound
    assert teacher.http.get(f"{midi}&seq={seq}").content == file


def test_a_fork_is_private_keeps_the_credits_and_outlives_its_sources(teacher, room, guest):
    piece = teacher.upload("waltz.musicxml", waltz_file())
    seq = teacher.edit(room, shelve(piece), place("texture", piece))["seq"]
    sound, credits = (teacher.api("GET", f"/rooms/{room}/{part}") for part in ("mix", "credits"))
    teacher.edit(room, put("sections/a/lyrics/1", "La la"))
    fork = guest.api("POST", f"/rooms/{room}/history/{seq}/fork", json={"title": "Mine"})["id"]
    teacher.api("DELETE", f"/library/{piece['id']}")
    teacher.api("DELETE", f"/rooms/{room}")
    assert teacher.http.get(f"/api/rooms/{fork}").status_code == 404
    assert guest.api("GET", f"/rooms/{fork}/mix") == sound
    assert guest.api("GET", f"/rooms/{fork}/credits") == credits
    assert guest.edit(fork, tempo(99))["seq"] == seq + 1


def test_credits_say_who_did_what_and_leave_out_what_was_undone(teacher, room, guest):
    guest.edit(room, put("sections/a/lyrics/1", "La la"))
    guest.edit(room, *(place(kind, guest.starter("k545"), [1, 2]) for kind in ("texture", "bass")))
    guest.edit(room, put("sections/a/parts/x", HOOK))
    guest.edit(room, put("sections/a/parts/y", HOOK | {"name": "Echo"}), machine=True)
    teacher.edit(room, put("sections/a/parts/z", HOOK | {"name": "Rude"}))
    guest.edit(room, put("sections/a/parts/z", None))
    with guest.socket(room) as socket:
        socket.edit(put("sections/a/chords/1", "Am"))
        socket.undo()
    credits = teacher.api("GET", f"/rooms/{room}/credits")
    assert {each["name"]: each["words"] for each in credits["people"]} == {
        "Teacher": "chose the melody, the rhythm, the harmony and the texture",
        "Guest": "wrote lyrics and Hook; chose the texture and the bass; arranged",
        "Motet's composer": "wrote Echo for Guest",
    }
    assert [each["words"] for each in credits["songs"]] == [
        "melody and harmony",
        "rhythm, bass and texture",
    ]
    file = teacher.http.get(f"/api/rooms/{room}/download", params={"format": "musicxml"})
    assert "Guest: wrote lyrics and Hook" in file.text


def test_midi_swings_and_notation_is_written_straight(teacher):
    room = teacher.open_room(recipe=None)
    teacher.edit(room, put("sections/a/parts/x", HOOK), put("swing", 100))

    def onset(format):
        file = teacher.http.get(f"/api/rooms/{room}/download", params={"format": format})
        return int(music.read_bytes(file.content).pitched.onset[0])

    assert (onset("midi"), onset("musicxml")) == (music.QUARTER * 2 // 3, music.QUARTER // 2)
