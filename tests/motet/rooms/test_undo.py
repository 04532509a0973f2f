from tests.support.person import place, tempo


def arrangement(person, room):
    return person.api("GET", f"/rooms/{room}/log")["arrangement"]


def test_undo_steps_back_through_your_own_edits_only(teacher, room, guest):
    opened = arrangement(teacher, room)
    with teacher.socket(room) as mine, guest.socket(room) as theirs:
        mine.edit(place("rhythm", None))
        mine.edit(place("texture", None))
        theirs.edit(tempo(70))
        assert (mine.undo(), mine.undo()) == (None, None)
        assert mine.undo() == "You have nothing to undo."
    assert arrangement(teacher, room) == opened | {"tempo": 70}


def test_undo_passes_over_what_someone_else_has_changed(teacher, room, guest):
    opened = arrangement(teacher, room)
    with teacher.socket(room) as mine, guest.socket(room) as theirs:
        mine.edit(place("rhythm", None))
        mine.edit(tempo(60))
        theirs.edit(tempo(70))
        assert "Someone has changed that" in mine.undo()
        assert mine.undo() is None
    assert arrangement(teacher, room) == opened | {"tempo": 70}
