"""Roles, freezing and claims, which all take effect on sockets that are already open."""

import pytest

from tests.support.person import Person, place, put, tempo

BASS = "sections/a/slots/bass"


def appoint(owner, room, person, standing):
    you = person.api("GET", f"/rooms/{room}")["you"]
    owner.api("PUT", f"/rooms/{room}/members/{you}", json={"standing": standing})


def claim(person, room, where, claimed=True):
    body = {"place": where, "claimed": claimed}
    return person.http.put(f"/api/rooms/{room}/claims", json=body)


def test_a_role_changes_at_once(teacher, room, guest):
    with guest.socket(room) as socket:
        assert socket.edit(tempo(80)) is None
        appoint(teacher, room, guest, "listener")
        socket.expect("changed")
        assert "You are a listener" in socket.edit(tempo(90))
        assert "You are a listener" in socket.undo()
        appoint(teacher, room, guest, "editor")
        assert socket.undo() is None


def test_a_listener_cannot_become_an_editor_by_leaving_or_signing_up(teacher, owner, room, guest):
    appoint(teacher, room, guest, "listener")
    guest.api("DELETE", f"/rooms/{room}/members/{guest.api('GET', f'/rooms/{room}')['you']}")
    guest.join(teacher.share(room)).sign_up(owner.invite("colleague"), "Guest")
    assert guest.api("GET", f"/rooms/{room}")["standing"] == "listener"


def test_a_host_can_hand_the_room_over(teacher, room, guest):
    appoint(teacher, room, guest, "owner")
    standings = [each.api("GET", f"/rooms/{room}")["standing"] for each in (teacher, guest)]
    assert standings == ["editor", "owner"]


def test_only_the_host_edits_a_frozen_room(teacher, room, guest):
    with teacher.socket(room) as host, guest.socket(room) as theirs:
        teacher.api("PATCH", f"/rooms/{room}", json={"frozen": True})
        assert "frozen" in theirs.edit(tempo(80))
        assert host.edit(tempo(90)) is None
        teacher.api("PATCH", f"/rooms/{room}", json={"frozen": False})
        assert theirs.edit(tempo(80)) is None


def test_the_link_does_not_let_a_removed_person_back(teacher, room, guest):
    teacher.api("DELETE", f"/rooms/{room}/members/{guest.api('GET', f'/rooms/{room}')['you']}")
    assert guest.join(teacher.share(room)).api("GET", "/rooms") == []


@pytest.mark.parametrize("way", ["fill", "remove the section", "restore", "undo"])
def test_nobody_else_changes_a_claimed_slot_in_any_way(teacher, room, guest, way):
    piece = teacher.starter("k545")
    with teacher.socket(room) as host, guest.socket(room) as holder:
        host.edit(put("sections/b", {"name": "Chorus", "position": 1}))
        host.edit(place("bass", piece, [1, 2]))
        assert claim(guest, room, BASS).is_success
        attempt = {
            "fill": lambda: host.edit(place("bass", piece, [1, 4])),
            "remove the section": lambda: host.edit(put("sections/a", None)),
            "restore": lambda: host.change(type="restore", seq=2),
            "undo": host.undo,
        }[way]
        assert attempt() == "Guest has claimed the bass in Verse."
        assert holder.edit(place("drums", None), tempo(90)) is None
        assert claim(teacher, room, BASS, claimed=False).is_success
        assert attempt() is None
    if way == "undo":  # it was passed over, and the next went on to the edit before
        assert list(teacher.arrangement(room)["sections"]) == ["a"]


def test_a_claim_on_the_harmony_covers_typed_chords(teacher, room, guest):
    claim(guest, room, "sections/a/slots/harmony")
    with teacher.socket(room) as host, guest.socket(room) as holder:
        assert "has claimed the harmony" in host.edit(put("sections/a/chords/1", "Am"))
        assert holder.edit(put("sections/a/chords/1", "Am")) is None


def test_a_claim_is_one_persons_and_ends_with_their_right_to_edit(site, teacher, room, guest):
    rival = Person(site).join(teacher.share(room), "Rival")
    claim(guest, room, BASS)
    assert "Guest has already claimed" in claim(rival, room, BASS).text
    assert claim(rival, room, BASS, claimed=False).status_code == 403
    appoint(teacher, room, guest, "listener")
    assert claim(rival, room, BASS).is_success
