from tests.support.person import tempo


def rooms_of(person):
    return {room["id"] for room in person.api("GET", "/rooms")}


def move(classroom, pupil, group):
    path = f"{classroom.path}/pupils/{pupil.id}/group"
    return classroom.teacher.api("PUT", path, json={"group": group and group["id"]})


def test_a_split_is_even_and_latecomers_fill_the_smallest_groups(classroom):
    ids = classroom.enrol(10)
    groups = classroom.split(4)
    assert [group["title"] for group in groups] == [f"Group {n}" for n in (1, 2, 3, 4)]
    assert sorted(pupil["id"] for group in groups for pupil in group["pupils"]) == ids
    assert [len(group["pupils"]) for group in groups] == [3, 3, 2, 2]
    classroom.enrol(12)
    assert [len(group["pupils"]) for group in classroom.split(0)] == [3, 3, 3, 3]


def test_a_pupil_is_in_their_own_groups_room_and_sees_no_other(classroom):
    ada, ben = classroom.pupils("Ada", "Ben")
    first, second = classroom.split(2, deal=False)
    move(classroom, ada, first)
    assert rooms_of(ada) == {first["room"]}
    assert rooms_of(ben) == set()
    move(classroom, ada, second)
    assert rooms_of(ada) == {second["room"]}
    seen = ada.api("GET", f"{classroom.path}/groups")
    assert [group["id"] for group in seen["groups"]] == [second["id"]]
    assert seen["ungrouped"] == []
    classroom.teacher.api("DELETE", f"{classroom.path}/people/{ada.id}")
    assert rooms_of(ada) == set()


def test_the_teacher_sees_who_is_there_and_what_they_did(classroom):
    ada, _ = classroom.pupils("Ada", "Ben")
    [group] = classroom.split(1)
    with ada.socket(group["room"]) as socket:
        socket.sync()
        socket.edit(tempo(99))
        [now] = classroom.teacher.api("GET", f"{classroom.path}/groups")["groups"]
    [change] = classroom.teacher.api("GET", f"{classroom.path}/groups/{group['id']}/activity")
    assert now["seq"] == group["seq"] + 1
    assert change["name"] == "Ada"
    assert "99" in change["words"]
    assert {pupil["name"]: pupil["here"] for pupil in now["pupils"]} == {"Ada": True, "Ben": False}


def test_a_pupil_who_left_the_room_gets_back_in_from_the_class_page(classroom):
    ada = classroom.join("Ada")
    [group], ben = classroom.split(1), classroom.join("Ben")
    ada.api("DELETE", f"/rooms/{group['room']}/members/{ada.id}")
    link = f"{classroom.path}/groups/{group['id']}/"
    assert ben.http.get(link).status_code == 404
    assert ada.http.get(link).url.path == f"/rooms/{group['room']}/"
    assert rooms_of(ada) == {group["room"]}


def test_ending_the_groups_keeps_their_music_and_clears_unused_rooms_away(classroom):
    ada = classroom.join("Ada")
    group, unused = classroom.split(2)
    ada.edit(group["room"], tempo(99))
    after = classroom.teacher.api("DELETE", f"{classroom.path}/groups")
    assert after["groups"] == []
    assert [pupil["name"] for pupil in after["ungrouped"]] == ["Ada"]
    assert rooms_of(ada) == {group["room"]}
    assert unused["room"] not in rooms_of(classroom.teacher)


def test_rooms_follow_the_teachers(classroom, colleague):
    [earlier] = classroom.split(1)
    person_id = classroom.add_teacher(colleague)
    body = {"count": 1, "deal": False}
    later = colleague.api("POST", f"{classroom.path}/groups", json=body)["groups"][1]
    both = {earlier["room"], later["room"]}
    assert both <= rooms_of(colleague) & rooms_of(classroom.teacher)
    classroom.teacher.api("DELETE", f"{classroom.path}/people/{person_id}")
    assert not both & rooms_of(colleague)
    assert both <= rooms_of(classroom.teacher)


def test_an_archived_classs_rooms_are_frozen_until_it_is_restored(classroom):
    ada = classroom.join("Ada")
    [group] = classroom.split(1)
    with ada.socket(group["room"]) as socket:
        classroom.archive()
        assert "frozen" in socket.edit(tempo(99))
        classroom.archive(False)
        assert socket.edit(tempo(99)) is None
