from tests.support.person import place, put, shelve, tempo

BEAT = put("sections/a/parts/x", {"name": "Beat", "role": "drums"})


def hit(onset):
    return put(f"sections/a/parts/x/notes/{onset}", [onset, 0.25, 36, 90])


def test_undo_and_redo_step_through_your_own_edits_only(teacher, room, guest):
    opened = teacher.arrangement(room)
    with teacher.socket(room) as mine, guest.socket(room) as theirs:
        mine.edit(place("rhythm", None))
        mine.edit(place("texture", None))
        theirs.edit(tempo(70))
        edited = teacher.arrangement(room)
        assert [mine.undo() for _ in range(3)] == [None, None, "You have nothing to undo."]
        assert teacher.arrangement(room) == opened | {"tempo": 70}
        assert theirs.redo() == "You have nothing to redo."
        assert [mine.redo() for _ in range(3)] == [None, None, "You have nothing to redo."]
        assert teacher.arrangement(room) == edited
        assert (mine.undo(), mine.undo()) == (None, None)
    assert teacher.arrangement(room) == opened | {"tempo": 70}


def test_a_new_edit_leaves_nothing_to_redo(teacher, room):
    with teacher.socket(room) as socket:
        socket.edit(tempo(70))
        socket.undo()
        socket.edit(put("swing", 50))
        assert socket.redo() == "You have nothing to redo."


def test_undo_passes_over_what_someone_else_has_changed(teacher, room, guest):
    opened = teacher.arrangement(room)
    with teacher.socket(room) as mine, guest.socket(room) as theirs:
        mine.edit(place("rhythm", None))
        mine.edit(tempo(60))
        theirs.edit(tempo(70))
        assert "Someone has changed that" in mine.undo()
        assert mine.undo() is None
    assert teacher.arrangement(room) == opened | {"tempo": 70}


def test_in_a_shared_part_undo_takes_only_your_notes_and_spares_the_part(teacher, room, guest):
    with teacher.socket(room) as mine, guest.socket(room) as theirs:
        mine.edit(BEAT)
        mine.edit(hit(0))
        theirs.edit(hit(1))
        assert mine.undo() is None
        assert "Someone has changed that" in mine.undo()
    assert list(teacher.arrangement(room)["sections"]["a"]["parts"]["x"]["notes"]) == ["1"]


def test_a_resent_undo_that_was_refused_takes_nothing_back(teacher, room):
    with teacher.socket(room) as socket:
        assert socket.change(type="undo", id="early")
        socket.edit(tempo(70))
        socket.change(type="undo", id="early")
    assert teacher.arrangement(room)["tempo"] == 70


def tune(**notes):
    return {"name": "Tune", "role": "lead", "notes": {n: [0, 1, p, 90] for n, p in notes.items()}}


def pitches(person, room):
    parts = person.arrangement(room)["sections"]["a"]["parts"]
    return {name: note[2] for part in parts.values() for name, note in part["notes"].items()}


def test_a_change_of_key_takes_even_claimed_notes_along_and_back(teacher, room, guest):
    guest.edit(room, put("sections/a/parts/x", tune(third=64, blue=63)))
    guest.api("PUT", f"/rooms/{room}/claims", json={"place": "sections/a/parts/x", "claimed": True})
    with teacher.socket(room) as socket:
        assert "Only a change of key" in socket.edit(put("sections/a/parts/x", None), carry=True)
        socket.edit(put("key", {"tonic": 2, "mode": "minor"}), put("one_mode", True), carry=True)
        assert socket.expect("edit")["entry"]["words"] == "set the key to D minor"
        assert pitches(teacher, room) == {"third": 65, "blue": 65}
        guest.edit(room, put("sections/a/parts/x/notes/later", [1, 1, 69, 90]))
        assert socket.undo() is None
    assert pitches(teacher, room) == {"third": 64, "blue": 63, "later": 67}


def test_the_key_stays_fixed_for_as_long_as_anyone_has_written_in_it(teacher, room, guest):
    opened = teacher.arrangement(room)
    with teacher.socket(room) as mine, guest.socket(room) as theirs:
        mine.edit(put("sections/a/parts/x", tune(mine=64)))
        mine.undo()
        assert teacher.arrangement(room) == opened
        mine.redo()
        theirs.edit(put("sections/a/parts/y", tune(theirs=67)))
        theirs.edit(
            shelve(guest.starter("ode-to-joy")), place("melody", guest.starter("ode-to-joy"))
        )
        assert mine.undo() is None
    assert pitches(teacher, room) == {"theirs": 67}
    assert teacher.arrangement(room)["key"] == {"tonic": 0, "mode": "major"}
