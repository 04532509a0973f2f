from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.person import Person, shelve, tempo
from tests.support.songs import waltz_file


def test_a_link_admits_a_guest_under_their_name(site, teacher, room):
    Person(site).join(teacher.share(room), "  Zoë \x07 B ")
    members = teacher.api("GET", f"/rooms/{room}")["members"]
    assert {member["name"] for member in members} == {"Teacher", "Zoë B"}


def test_a_guest_needs_a_name(teacher, room, visitor):
    assert visitor.join(teacher.share(room), " ").api("GET", "/rooms") == []


def test_a_revoked_link_stays_dead_and_guests_may_be_kept(teacher, room, guest, visitor):
    link = teacher.share(room)
    teacher.api("PATCH", f"/rooms/{room}", json={"shared": False, "keep_guests": True})
    assert teacher.share(room) != link
    assert visitor.http.get(link).status_code == 404
    assert guest.api("GET", f"/rooms/{room}")["link"] is None


def test_people_see_each_other_come_and_go(teacher, room, guest):
    ids = [person.api("GET", f"/rooms/{room}")["you"] for person in (teacher, guest)]
    with teacher.socket(room) as first:
        first.expect("presence", person=ids[0])
        with guest.socket(room) as second:
            assert second.expect("presence", person=ids[0])["here"]
            arrived = first.expect("presence", person=ids[1], here=True)
        assert first.expect("presence", here=False)["connection"] == arrived["connection"]


def test_people_see_what_each_other_are_touching(teacher, room, guest):
    with teacher.socket(room) as first:
        first.send(type="touch", at="sections/a/slots/bass")
        first.expect("presence", at="sections/a/slots/bass")
        with guest.socket(room) as second:
            second.expect("presence", at="sections/a/slots/bass")
            second.send(type="touch", at="sections/a/lyrics/2")
            assert first.expect("presence", at="sections/a/lyrics/2")["here"]


def test_only_the_host_gives_cues_and_latecomers_are_told_how_late(teacher, room, guest):
    with teacher.socket(room) as host:
        host.send(type="cue", id="go", playing=True, position=4, delay=0.5)
        assert host.expect("cue")["delay"] == 0.5
        with guest.socket(room) as late:
            late.sync()
            assert late.expect("cue", id="go", playing=True, position=4)["delay"] < 0.5
            assert "Only the room's host" in late.change(type="cue", playing=False)


def test_a_listening_link_gives_the_song_and_no_more_until_it_is_revoked(teacher, room, visitor):
    path = f"/rooms/{room}"
    link = teacher.api("PATCH", path, json={"listen_shared": True})["listen_link"]
    download = f"/api{link}download?format=midi"
    page = visitor.http.get(link)
    assert "Happy Birthday" in page.text
    assert room not in page.text
    assert visitor.http.get(download).content.startswith(b"MThd")
    assert visitor.http.get(link.replace("hear", "join")).status_code == 404
    teacher.api("PATCH", path, json={"listen_shared": False})
    assert teacher.api("PATCH", path, json={"listen_shared": True})["listen_link"] != link
    assert [visitor.http.get(url).status_code for url in (link, download, f"{link}print/")] == [
        404
    ] * 3


def test_removing_someone_closes_their_socket(teacher, room, guest):
    with guest.socket(room) as socket:
        assert socket.edit(tempo(90)) is None
        teacher.api("DELETE", f"/rooms/{room}/members/{guest.api('GET', f'/rooms/{room}')['you']}")
        with pytest.raises(ConnectionClosed):
            socket.expect("changed")


def test_signing_out_ends_a_sockets_rights(teacher, room):
    with teacher.socket(room) as socket:
        assert socket.edit(tempo(90)) is None
        teacher.http.post("/account/logout/")
        with pytest.raises(ConnectionClosed):
            socket.edit(tempo(91))


def test_someone_cut_off_in_a_busy_room_is_seen_to_leave(site, teacher, room, guest):
    with teacher.socket(room) as staying, guest.socket(room) as leaving:
        assert leaving.edit(tempo(90)) is None
        for qpm in range(91, 111):
            leaving.send(type="edit", id=f"burst-{qpm}", changes=[tempo(qpm)])
        with suppress(ConnectionClosed):
            leaving.send(type="sync", padding="x" * 2_000_000)  # too large, so the server hangs up
        assert staying.expect("presence", here=False)
    assert "Traceback" not in site.output


def test_a_socket_is_shut_to_those_outside_the_room(room, outsider, visitor):
    for person in (outsider, visitor):
        with person.socket(room) as socket, pytest.raises(ConnectionClosed) as closed:
            socket.expect("presence")
        assert closed.value.rcvd.code == 4404


def test_a_socket_opens_only_from_the_sites_own_pages(site, teacher, room):
    with teacher.socket(room, origin=site.url) as socket:
        assert socket.edit(tempo(90)) is None
    with pytest.raises(InvalidStatus):
        teacher.socket(room, origin="http://127.0.0.1:1")


def test_nobody_can_shelve_another_persons_song(teacher, room, guest):
    piece = teacher.upload("waltz.musicxml", waltz_file())
    with guest.socket(room) as theirs, teacher.socket(room) as mine:
        assert theirs.edit(shelve(piece)) == "That song is not in your library."
        assert theirs.edit(shelve({"song": "not-an-id"})) == "That song is not in your library."
        assert guest.http.get(f"/api/rooms/{room}/shelf/{piece['song']}").status_code == 404
        assert mine.edit(shelve(piece)) is None
        assert guest.api("GET", f"/rooms/{room}/shelf/{piece['song']}")["title"] == "Little Waltz"


def test_a_title_stays_text_in_a_page_and_a_file_name(teacher):
    room = teacher.open_room(title='</script><b>"Öde"\r\n/ x')
    assert "</script><b>" not in teacher.http.get(f"/rooms/{room}/").text
    download = teacher.http.get(f"/api/rooms/{room}/download", params={"format": "midi"})
    assert download.headers["content-disposition"].endswith("-%C3%96de-%20-%20x.mid")
