from tests.support.person import place, put, shelve, tempo
from tests.support.songs import waltz_file


def open_poll(person, room, *options):
    person.api("POST", f"/rooms/{room}/polls", json={"question": "Which?", "options": options})
    return f"/rooms/{room}/polls/{person.api('GET', f'/rooms/{room}')['polls'][-1]['id']}"


def test_a_comment_reaches_the_room_as_one_line(teacher, room, guest):
    with teacher.socket(room) as socket:
        socket.expect("presence")
        body = {"section": "a", "bar": 3, "words": "too\x07 busy\nhere"}
        guest.api("POST", f"/rooms/{room}/comments", json=body)
        socket.expect("changed")
    (comment,) = teacher.api("GET", f"/rooms/{room}")["comments"]
    assert (comment["author"]["name"], comment["bar"], comment["words"]) == (
        "Guest",
        3,
        "too busy here",
    )


def test_each_has_one_vote_and_only_a_leader_can_win(teacher, room, guest):
    poll = open_poll(teacher, room, *({"label": str(n), "changes": [tempo(n)]} for n in (70, 90)))
    for person, option in ((guest, 0), (guest, 1), (teacher, 1)):
        person.api("PUT", f"{poll}/vote", json={"option": option})
    (view,) = guest.api("GET", f"/rooms/{room}")["polls"]
    assert [len(option["voters"]) for option in view["options"]] == [0, 2]
    assert "more votes" in teacher.http.put(f"/api{poll}/winner", json={"option": 0}).text
    assert "no such alternative" in guest.http.put(f"/api{poll}/vote", json={"option": -1}).text
    teacher.api("PUT", f"{poll}/winner", json={"option": 1})
    assert teacher.arrangement(room)["tempo"] == 90
    assert "has closed" in guest.http.put(f"/api{poll}/vote", json={"option": 0}).text


def test_everyone_can_hear_an_alternative_that_only_its_proposer_has(teacher, room, guest):
    piece = teacher.upload("waltz.musicxml", waltz_file())
    waltz = {"label": "Waltz", "changes": [shelve(piece), place("texture", piece)]}
    assert "not in your library" in guest.http.post(f"/api/rooms/{room}/audition", json=waltz).text
    poll = open_poll(teacher, room, {"label": "As it is"}, waltz)
    heard = [guest.api("GET", f"{poll}/options/{option}") for option in (0, 1)]
    assert heard[0] == guest.api("GET", f"/rooms/{room}/mix") != heard[1]


def test_a_vote_between_versions_restores_the_winner(teacher, room):
    slow = teacher.edit(room, tempo(60))["seq"]
    then = teacher.arrangement(room)
    fast = teacher.edit(room, tempo(160), put("swing", 50))["seq"]
    poll = open_poll(teacher, room, {"label": "Slow", "seq": slow}, {"label": "Fast", "seq": fast})
    teacher.api("PUT", f"{poll}/winner", json={"option": 0})
    assert teacher.arrangement(room) == then
