from contextlib import ExitStack

import pytest

import music
from tests.support.person import Person, place, put, shelve, tempo
from tests.support.songs import waltz_file


def log_of(person, room):
    return person.api("GET", f"/rooms/{room}/log")


def test_an_edit_brings_everyone_the_same_new_notes_and_score(teacher, room, guest):
    piece = guest.upload("waltz.musicxml", waltz_file())
    with teacher.socket(room) as watching, guest.socket(room) as editing:
        watching.sync()
        before = watching.expect("mix")
        editing.edit(shelve(piece))
        editing.edit(place("texture", piece))
        entry = [watching.expect("edit") for _ in range(2)][-1]["entry"]
        after = watching.expect("mix", seq=before["seq"] + 2)
        assert editing.expect("mix", seq=entry["seq"]) == after
    assert entry["words"] == "took the texture of Verse from Little Waltz"
    assert after["mix"]["song"]["parts"] != before["mix"]["song"]["parts"]
    assert after["mix"]["flow"]["total"] != before["mix"]["flow"]["total"]
    assert len(after["mix"]["flow"]["bars"]) == len(after["mix"]["song"]["bars"])


def test_an_edit_says_how_it_moved_the_score(teacher, room):
    with teacher.socket(room) as socket:
        socket.sync()
        before = socket.expect("mix")
        socket.edit(place("rhythm", None))
        after = socket.expect("mix", seq=before["seq"] + 1)
    moved = after["mix"]["flow"]["total"] - before["mix"]["flow"]["total"]
    assert after["moved"] == log_of(teacher, room)["entries"][-1]["moved"] == pytest.approx(moved)
    assert moved != 0


def test_flow_is_told_between_any_two_tracks(teacher, room):
    mix = teacher.api("GET", f"/rooms/{room}/mix")
    a, b = (track["name"] for track in mix["tracks"])

    def ask(a, b):
        return teacher.http.get(f"/api/rooms/{room}/flow", params={"a": a, "b": b})

    assert ask(a, b).json()["total"] == pytest.approx(mix["flow"]["total"])
    assert ask(b, a).json()["lead_to_rest"] == pytest.approx(mix["flow"]["rest_to_lead"])
    assert "no longer has that part" in ask(a, "Kazoo").text


def test_an_audition_changes_nothing(teacher, room, guest):
    before = log_of(teacher, room)
    heard = guest.api("POST", f"/rooms/{room}/audition", json={"changes": [tempo(61)]})
    assert heard["song"]["tempos"] == [[0, 61]]
    assert log_of(teacher, room) == before


def test_a_written_part_can_be_the_source_of_another_section(teacher):
    room = teacher.open_room(recipe=None)
    notes = {str(i): [i, 1, pitch, 90] for i, pitch in enumerate([60, 64, 67, 65, 64, 62, 60, 60])}
    teacher.edit(room, put("sections/a/parts/x", {"name": "Hook", "role": "lead", "notes": notes}))
    card = teacher.api("POST", f"/rooms/{room}/shelf", json={"section": "a", "part": "x"})
    teacher.edit(
        room,
        put("sections/b", {"name": "Chorus", "position": 1}),
        *(place(kind, card, section="b") for kind in ("melody", "rhythm")),
    )
    parts = teacher.api("GET", f"/rooms/{room}/mix")["song"]["parts"]
    pitches = {part["name"]: [note[2] for note in part["notes"]] for part in parts}
    assert pitches["Melody"] == pitches["Hook"] == [note[2] for note in notes.values()]


def test_a_room_keeps_its_style_after_the_style_is_deleted(teacher, style):
    room = teacher.open_room(recipe={"melody": "", "rhythm": "k545"})
    plain = teacher.api("GET", f"/rooms/{room}/mix")["song"]
    kept = teacher.api("POST", f"/rooms/{room}/styles", json={"ref": style.split("/")[-1]})
    teacher.api("DELETE", style)
    teacher.edit(room, put("style", kept))
    assert teacher.api("GET", f"/rooms/{room}/mix")["song"] != plain
    assert log_of(teacher, room)["entries"][-1]["words"] == "chose the style Hymns"
    with teacher.socket(teacher.open_room()) as elsewhere:
        assert "not been brought into this room" in elsewhere.edit(put("style", kept))


def test_a_resent_edit_is_stored_once_and_overwrites_nothing(teacher, room):
    start = log_of(teacher, room)["seq"]
    with teacher.socket(room) as socket:
        assert socket.edit(tempo(80), id="first") is None
        socket.edit(tempo(90))
    with teacher.socket(room) as socket:
        assert socket.edit(tempo(80), id="first") is None
    log = log_of(teacher, room)
    assert (log["seq"], log["arrangement"]["tempo"]) == (start + 2, 90)


def test_a_sync_gives_what_was_missed(teacher, room, guest):
    start = log_of(guest, room)["seq"]
    with teacher.socket(room) as socket:
        socket.edit(tempo(80))
        socket.edit(tempo(90))
    with guest.socket(room) as socket:
        socket.sync(start)
        log = socket.expect("log")
        assert log["arrangement"]["tempo"] == 90
        assert [entry["words"] for entry in log["entries"][-2:]] == [
            "set the tempo to 80",
            "set the tempo to 90",
        ]
        assert socket.expect("mix", seq=start + 2)["mix"]["song"]["tempos"] == [[0, 90]]


def test_after_a_burst_the_scores_only_move_forward_and_end_on_the_last_edit(teacher, room, guest):
    start = log_of(teacher, room)["seq"]
    with teacher.socket(room) as editing, guest.socket(room) as watching:
        watching.sync()
        watching.expect("mix", seq=start)
        for qpm in range(61, 101):
            editing.send(type="edit", id=f"burst-{qpm}", changes=[tempo(qpm)])
        assert watching.expect("mix", seq=start + 40)["mix"]["song"]["tempos"] == [[0, 100]]
        earlier = [message for message in watching.unread if message["type"] == "mix"]
    assert [m["seq"] for m in earlier] == sorted(m["seq"] for m in earlier)
    for message in (m for m in earlier if m["seq"] > start):
        assert message["mix"]["song"]["tempos"] == [[0, 60 + message["seq"] - start]]


def test_acknowledged_edits_outlive_the_server(own_site):
    person = Person(own_site.wait_for_starters())
    room = person.open_room()
    start = log_of(person, room)["seq"]
    with person.socket(room) as socket:
        socket.edit(put("swing", 40))
        for qpm in range(200, 89, -1):  # past a snapshot, so that the log and it both count
            socket.edit(tempo(qpm), id=f"to-{qpm}")
        own_site.kill()
    own_site.start()
    with person.socket(room) as socket:
        socket.edit(tempo(90), id="to-90")
        socket.sync()
        assert socket.expect("mix", seq=start + 112)["mix"]["song"]["tempos"] == [[0, 90]]
    log = log_of(person, room)
    assert (log["seq"], log["arrangement"]["swing"]) == (start + 112, 40)


def test_edits_that_arrive_together_are_each_judged_alone(teacher, room):
    other = teacher.open_room()
    starts = [log_of(teacher, each)["seq"] for each in (room, other)]
    sent = [(room, "twice", 70), (room, "twice", 70), (room, "bad", 7), (other, "twice", 80)] * 3
    with ExitStack() as stack:
        sockets = [stack.enter_context(teacher.socket(each)) for each, _, _ in sent]
        for socket, (_, name, qpm) in zip(sockets, sent, strict=True):
            socket.send(type="edit", id=name, changes=[tempo(qpm)])
        receipts = [socket.expect("receipt")["seq"] for socket in sockets]
    assert receipts == [starts[0] + 1, starts[0] + 1, None, starts[1] + 1] * 3
    assert [teacher.arrangement(each)["tempo"] for each in (room, other)] == [70, 80]


def test_a_download_is_the_mix_that_the_room_sees(teacher, room):
    with teacher.socket(room) as socket:
        socket.sync()
        shown = socket.expect("mix")["mix"]["song"]["parts"]
    for format in ("midi", "musicxml"):
        file = teacher.http.get(f"/api/rooms/{room}/download", params={"format": format})
        written = [part.notes.pitch.tolist() for part in music.read_bytes(file.content).parts]
        assert written == [[note[2] for note in part["notes"]] for part in shown]


@pytest.mark.parametrize(
    ("kind", "bars", "cause"),
    [
        ("melody", [1, 9], "has bars 1 to 8"),
        ("melody", [5, 2], "has bars 1 to 8"),
        ("texture", None, "has no texture"),
        ("kazoo", None, "kazoo"),
    ],
)
def test_an_impossible_edit_is_refused_by_name_and_changes_nothing(
    teacher, room, kind, bars, cause
):
    before = log_of(teacher, room)
    with teacher.socket(room) as socket:
        assert cause in socket.edit(place(kind, teacher.starter("happy-birthday"), bars))
    assert log_of(teacher, room) == before


def test_a_garbled_message_is_answered_and_the_socket_lives_on(teacher, room):
    with teacher.socket(room) as socket:
        for garbled in ("{", "[]", b"\xff", '{"type": "sync", "seq": 1e40, "mix": 0}'):
            socket.connection.send(garbled)
            assert socket.expect("receipt", id=None)["refused"]
        assert socket.edit(tempo(90)) is None


def test_the_api_makes_the_same_edits_as_the_socket(teacher, room, guest):
    with guest.socket(room) as socket:
        socket.sync()
        socket.expect("log")
        receipt, heard = teacher.edit(room, tempo(66)), socket.expect("edit")
    assert (heard["entry"]["seq"], heard["changes"]) == (receipt["seq"], [tempo(66)])
