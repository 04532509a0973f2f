import random

import pytest
from pydantic import TypeAdapter

import composer
import music
from tests.support.person import Person, place, shelve, tempo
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
        log = watching.expect("log", seq=before["seq"] + 2)
        after = watching.expect("mix", seq=log["seq"])
        assert editing.expect("mix", seq=log["seq"]) == after
    assert log["entries"][-1]["words"] == "took the texture from Little Waltz"
    assert after["mix"]["song"]["parts"] != before["mix"]["song"]["parts"]
    assert after["mix"]["flow"]["total"] != before["mix"]["flow"]["total"]
    assert len(after["mix"]["flow"]["bars"]) == len(after["mix"]["song"]["bars"])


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
        words = [entry["words"] for entry in socket.expect("log")["entries"]]
        assert words == ["set the tempo to 80", "set the tempo to 90"]
        assert socket.expect("mix", seq=start + 2)["mix"]["song"]["tempos"] == [[0, 90]]


def test_after_a_burst_the_scores_only_move_forward_and_end_on_the_last_edit(teacher, room, guest):
    start = log_of(teacher, room)["seq"]
    with teacher.socket(room) as editing, guest.socket(room) as watching:
        watching.sync()
        watching.expect("mix", seq=start)
        for qpm in range(61, 101):
            editing.send(type="edit", id=f"burst-{qpm}", edit=tempo(qpm))
        assert watching.expect("mix", seq=start + 40)["mix"]["song"]["tempos"] == [[0, 100]]
        earlier = [message for message in watching.unread if message["type"] == "mix"]
    assert [m["seq"] for m in earlier] == sorted(m["seq"] for m in earlier)
    for message in (m for m in earlier if m["seq"] > start):
        assert message["mix"]["song"]["tempos"] == [[0, 60 + message["seq"] - start]]


def test_racing_editors_end_on_a_replay_of_the_log(site, teacher):
    rng = random.Random(2)
    room = teacher.open_room(recipe=None)
    link, piece = teacher.share(room), teacher.starter("k545")
    people = [Person(site).join(link) for _ in range(3)]
    sockets = [person.socket(room) for person in people]
    sent = {"shelve": shelve(piece)}
    sockets[0].edit(sent["shelve"], id="shelve")
    for number in range(24):
        who, op_id = rng.randrange(3), f"op-{number}"
        sent[op_id] = place(rng.choice(composer.KINDS), piece, [1, rng.randint(2, 12)])
        sockets[who].send(type="edit", id=op_id, edit=sent[op_id])
        if rng.random() < 0.4:  # the line drops before the receipt, so it is sent again
            sockets[who].connection.close()
            sockets[who] = people[who].socket(room)
            for earlier in list(sent):
                sockets[who].send(type="edit", id=earlier, edit=sent[earlier])
    for socket in sockets:
        with socket:
            assert socket.edit(sent["shelve"])  # refused, once all before it are answered
    log = log_of(teacher, room)
    assert sorted(entry["id"] for entry in log["entries"]) == sorted(sent)
    replayed = composer.Arrangement()
    for entry in log["entries"]:
        replayed = TypeAdapter(composer.Edit).validate_python(sent[entry["id"]]).apply(replayed)
    assert replayed.model_dump(mode="json") == log["arrangement"]


def test_acknowledged_edits_outlive_the_server(own_site):
    person = Person(own_site.wait_for_starters())
    room = person.open_room()
    start = log_of(person, room)["seq"]
    with person.socket(room) as socket:
        for qpm in (70, 80, 90):
            socket.edit(tempo(qpm), id=f"to-{qpm}")
        own_site.kill()
    own_site.start()
    with person.socket(room) as socket:
        socket.edit(tempo(90), id="to-90")
        socket.sync()
        assert socket.expect("mix", seq=start + 3)["mix"]["song"]["tempos"] == [[0, 90]]
    assert log_of(person, room)["seq"] == start + 3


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
        ("kazoo", None, "kind"),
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
        change = {"type": "edit", "id": "by-http", "edit": tempo(66)}
        assert teacher.api("POST", f"/rooms/{room}/log", json=change) == socket.expect("log")
